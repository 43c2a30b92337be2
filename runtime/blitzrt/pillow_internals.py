"""All that we use of Pillow beyond its documented interface.

tests/dependencies/test_pillow.py says what each function assumes.
"""

from __future__ import annotations

import importlib
import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from PIL import Image, ImageFile

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

BLOCK_SIZE_LOCK = threading.Lock()


def open_as(format_name: str, module: str, data: bytes, block_size: int) -> ImageFile.ImageFile:
    """Unlike Image.open, this imports no other reader. The decoder gets `block_size` at a time."""
    importlib.import_module(module)
    image = Image.OPEN[format_name][0](io.BytesIO(data), "")
    image.decodermaxblock = block_size
    return image


def decode_into(image: Image.Image, memory: Any) -> bool:
    """Load an RGB or RGBA image, four bytes a pixel, and tell whether it went into `memory`."""
    core = importlib.import_module("PIL._imaging")
    lent = image.im = core.map_buffer(memory, image.size, "raw", 0, (image.mode, 0, 1))
    image.load()
    return image.im is lent


def writable_image(memory: Any, size: tuple[int, int]) -> Image.Image:
    """Return an RGBA image whose changes go into `memory`, and not into a copy."""
    image = Image.frombuffer("RGBA", size, memory, "raw", "RGBA", 0, 1)
    image.readonly = 0
    return image


def expand_tga_runs(image: ImageFile.ImageFile, data: bytes, depth: int) -> tuple[int, bytes]:
    """Return where the pixels of a run-length TGA file start, and those pixels without runs.

    Many tools let a run go on into the next row. Pillow takes that if there is only one row.
    """
    start, one_row = image.tile[0].offset, (image.width * image.height, 1)
    mode = {8: "L", 16: "LA", 24: "RGB", 32: "RGBA"}[depth]
    return start, Image.frombytes(mode, one_row, data[start:], "tga_rle", mode, 1, depth).tobytes()


@contextmanager
def larger_encoder_block(extra_bytes: int) -> Iterator[None]:
    with BLOCK_SIZE_LOCK:
        usual = ImageFile.MAXBLOCK
        ImageFile.MAXBLOCK += extra_bytes
        try:
            yield
        finally:
            ImageFile.MAXBLOCK = usual


def text_mask(font: FreeTypeFont, text: str) -> tuple[Image.Image, tuple[int, int]]:
    """Return unsmoothed text, and its top left corner as seen from the start of its baseline."""
    storage, corner = font.getmask2(text, "1", anchor="ls")
    return Image.Image()._new(storage), corner
