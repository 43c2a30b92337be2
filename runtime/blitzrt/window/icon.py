"""Reads the picture for a window's icon."""

import numpy as np
from PIL import Image

from blitzrt.kernels import Pixels
from blitzrt.media_files import noting_failure
from blitzrt.picture_files import open_picture_file

LARGEST_SIDE = 256


def read_icon(file: bytes) -> Pixels | None:
    with noting_failure(file):
        picture = Image.fromarray(open_picture_file(file).picture.decode().pixels)
        picture.thumbnail((LARGEST_SIDE, LARGEST_SIDE))
        # Desktops would stretch any other shape.
        side = max(picture.size)
        square = Image.new("RGBA", (side, side))
        square.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
        return np.asarray(square)
    return None
