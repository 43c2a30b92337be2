"""Reads BMP files without a palette. Pillow is slower at them, and knows only a few bit masks."""

import struct

from blitzrt.formats.pictures.base import Picture
from blitzrt.formats.pictures.packed import PackedPicture
from blitzrt.formats.span import Span
from blitzrt.kernels import Packing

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


def open_direct_bmp(head: bytes, file: Span) -> Picture:
    offset, header_size, width, height, bits, compression, *masks = HEADER.unpack_from(head)
    if compression == BIT_FIELDS and header_size < SMALLEST_HEADER_WITH_ALPHA:
        masks[3] = 0
    masks = PLAIN_MASKS[bits] if compression == PLAIN else masks
    packing = Packing(bits // 8, masks, (width * bits + 31) // 32 * 4, bottom_up=height > 0)
    return PackedPicture("BMP", width, abs(height), file.part(offset), packing)
