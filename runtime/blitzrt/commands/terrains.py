"""LoadTerrain."""

import os

import numpy as np

from blitzrt.errors import BlitzError
from blitzrt.formats import FormatError
from blitzrt.native import ffi, lib
from blitzrt.picture_files import open_picture_file


def load_terrain(file: bytes, parent: int) -> int:
    try:
        pixels = open_picture_file(file).picture.decode().pixels
    except FormatError as error:
        raise BlitzError(f'cannot load "{os.fsdecode(file)}": {error}') from error
    depth, width = pixels.shape[:2]
    if width != depth:
        raise BlitzError(f"a height map must be square, not {width} x {depth}")
    # The top of the picture is the far edge.
    heights = np.ascontiguousarray(np.maximum.reduce([pixels[::-1, :, c] for c in range(3)]))
    terrain = lib.bb_terrain_new(
        width, ffi.from_buffer("uint8_t[]", heights), parent, b"LoadTerrain"
    )
    return int(terrain)
