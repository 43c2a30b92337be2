"""The host's end of include/blitz/image.h."""

import numpy as np

from blitzrt.host import Host
from blitzrt.native import ffi, lib
from blitzrt.picture_files import load_bitmap


def read_image(_host: Host, file: bytes) -> int:
    bitmap = load_bitmap(file)
    if bitmap is None:
        return 0
    pixels = np.ascontiguousarray(bitmap.pixels)
    height, width, _ = pixels.shape
    image = lib.bb_image_new(width, height, 1)
    ffi.memmove(lib.bb_canvas_replace(image.frames[0]), pixels, pixels.nbytes)
    return int(image.handle)
