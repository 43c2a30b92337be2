"""Reads BMP files without a palette. Pillow is slower at them, and knows only a few bit masks."""

import struct

from blitzrt import kernels
from blitzrt.formats import FormatError
from blitzrt.formats.pictures.base import Bitmap, Picture

HEADER = struct.Struct("<10xI Iii2xHI20x 4I")
PLAIN, BIT_FIELDS, ALPHA_BIT_FIELDS = 0, 3, 6
SMALLEST_HEADER, SMALLEST_HEADER_WITH_ALPHA = 40, 56
PLAIN_MASKS = {
    16: [0x7C00, 0x3E0, 0x1F, 0],
    24: [0xFF0000, 0xFF00, 0xFF, 0],
    32: [0xFF0000, 0xFF00, 0xFF, 0],
}


def is_direct_bmp(data: bytes) -> bool:
    if not data.startswith(b"BM") or len(data) < HEADER.size:
        return False
    offset, header_size, _, _, bits, compression, *_ = HEADER.unpack_from(data)
    return (
        offset > header_size >= SMALLEST_HEADER
        and bits in PLAIN_MASKS
        and compression in (PLAIN, BIT_FIELDS, ALPHA_BIT_FIELDS)
    )


class DirectBmpPicture(Picture):
    def __init__(self, data: bytes) -> None:
        offset, header_size, width, height, bits, compression, *masks = HEADER.unpack_from(data)
        super().__init__(width, abs(height))
        if compression == BIT_FIELDS and header_size < SMALLEST_HEADER_WITH_ALPHA:
            masks[3] = 0
        self._masks = PLAIN_MASKS[bits] if compression == PLAIN else masks
        self._bottom_up = height > 0
        self._pixel_bytes = bits // 8
        self._pitch = (width * bits + 31) // 32 * 4
        self._rows = memoryview(data)[offset:]

    def decode(self) -> Bitmap:
        if len(self._rows) < self._pitch * (self.height - 1) + self.width * self._pixel_bytes:
            raise FormatError("the BMP file is cut short")
        pixels = kernels.unpack(
            self._rows,
            self.width,
            self.height,
            self._pixel_bytes,
            self._masks,
            self._pitch,
            bottom_up=self._bottom_up,
        )
        return Bitmap(pixels, self._masks[3] != 0)
