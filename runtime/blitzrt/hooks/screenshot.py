"""Saves the picture that BLITZLLVM_SCREENSHOT asks for."""

import os
from pathlib import Path

import numpy as np

from blitzrt.errors import BlitzError
from blitzrt.formats import FormatError
from blitzrt.formats.pictures.saving import save_picture
from blitzrt.native import CData, ffi, lib


def save_screenshot(canvas: CData, gamma: CData) -> None:
    memory = ffi.buffer(lib.bb_canvas_read(canvas), canvas.width * canvas.height * 4)
    pixels = np.frombuffer(memory, np.uint8).reshape(canvas.height, canvas.width, 4).copy()
    pixels[..., 3] = 255
    if gamma:
        table = np.frombuffer(ffi.buffer(gamma, 256 * 3), np.uint8).reshape(256, 3)
        pixels[..., :3] = table[pixels[..., :3], range(3)]
    path = Path(os.fsdecode(ffi.string(lib.bb_settings.screenshot)))
    try:
        save_picture(pixels, path)
    except FormatError as error:
        raise BlitzError(f'cannot save the screenshot "{path}": {error}') from error
