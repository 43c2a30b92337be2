"""Reads the plainest TGA files: true colour, without runs, and with no doubt about their alpha."""

import struct

from blitzrt.formats.pictures.base import Picture
from blitzrt.formats.pictures.packed import PackedPicture
from blitzrt.formats.span import Span
from blitzrt.kernels import Packing

HEADER = struct.Struct("<3B9x2H2B")
TRUE_COLOR = 2
TOP_DOWN = 0x20
# By the bits of a pixel, and those of them that the header counts as alpha.
MASKS = {(24, 0): (0xFF0000, 0xFF00, 0xFF, 0), (32, 8): (0xFF0000, 0xFF00, 0xFF, 0xFF000000)}


def open_plain_tga(head: bytes, file: Span) -> Picture | None:
    """None for a file of another kind."""
    if len(head) < HEADER.size:
        return None
    label_size, has_palette, kind, width, height, bits, descriptor = HEADER.unpack_from(head)
    masks = MASKS.get((bits, descriptor & ~TOP_DOWN))
    body, pitch = file.part(HEADER.size + label_size), width * bits // 8
    if has_palette or kind != TRUE_COLOR or not masks or not 0 < pitch * height <= body.size:
        return None
    packing = Packing(bits // 8, masks, pitch, bottom_up=not descriptor & TOP_DOWN)
    return PackedPicture("TGA", width, height, body, packing)
