"""Reads the BMP files that name bit masks, of which Pillow knows only a few."""

import struct

from blitzrt import kernels
from blitzrt.formats import FormatError
from blitzrt.formats.pictures.base import Bitmap, Picture

HEADER = struct.Struct("<10xI Iii2xHI20x 4I")
BIT_FIELDS, ALPHA_BIT_FIELDS = 3, 6
SMALLEST_HEADER_WITH_ALPHA = 56


def names_bit_masks(data: bytes) -> bool:
    if not data.startswith(b"BM") or len(data) < HEADER.size:
        return False
    _, header_size, _, _, bits, compression, *_ = HEADER.unpack_from(data)
    return header_size >= 40 and bits in (16, 32) and compression in (BIT_FIELDS, ALPHA_BIT_FIELDS)


class MaskedBmpPicture(Picture):
    def __init__(self, data: bytes) -> None:
        offset, header_size, width, height, bits, compression, *masks = HEADER.unpack_from(data)
        super().__init__(width, abs(height))
        if header_size < SMALLEST_HEADER_WITH_ALPHA and compression != ALPHA_BIT_FIELDS:
            masks[3] = 0
        self._masks = masks
        self._bottom_up = height > 0
        self._pixel_bytes = bits // 8
        self._pitch = (width * bits + 31) // 32 * 4
        self._rows = memoryview(data)[offset:]
        if len(self._rows) < self._pitch * self.height:
            raise FormatError("the BMP file is cut short")

    def decode(self) -> Bitmap:
        pixels = kernels.unpack(
            self._rows, self.width, self.height, self._pixel_bytes, self._masks, self._pitch
        )
        return Bitmap(pixels[::-1].copy() if self._bottom_up else pixels, self._masks[3] != 0)
