"""Reads the commonest PNG files, of 8-bit RGB or RGBA, in half of Pillow's time or less."""

import struct
from collections.abc import Iterator

import deflate

from blitzrt import kernels
from blitzrt.formats import FormatError
from blitzrt.formats.pictures.base import Bitmap, Picture
from blitzrt.formats.pictures.general import open_generally

START = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"
FIRST_CHUNK = 8
CHUNK_HEADER = struct.Struct(">I4s")
CHECKSUM_SIZE = 4
HEADER = struct.Struct(">16x2I5s")
# Bit depth, colour type, and the compression, filter and interlace methods.
RGB, RGBA = bytes([8, 2, 0, 0, 0]), bytes([8, 6, 0, 0, 0])
DEFLATE_BEST_RATIO = 1032


def chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    offset = FIRST_CHUNK
    while offset + CHUNK_HEADER.size <= len(data):
        length, kind = CHUNK_HEADER.unpack_from(data, offset)
        offset += CHUNK_HEADER.size
        yield kind, memoryview(data)[offset : offset + length]
        offset += length + CHECKSUM_SIZE


def is_plain_png(data: bytes) -> bool:
    if not data.startswith(START) or data[HEADER.size - len(RGB) : HEADER.size] not in (RGB, RGBA):
        return False
    return next((kind for kind, _ in chunks(data) if kind in (b"tRNS", b"IDAT")), b"") == b"IDAT"


class PlainPngPicture(Picture):
    def __init__(self, data: bytes) -> None:
        width, height, kind = HEADER.unpack_from(data)
        super().__init__(width, height)
        self._data = data
        self._has_alpha = kind == RGBA

    def decode(self) -> Bitmap:
        size = self.height * (1 + self.width * (4 if self._has_alpha else 3))
        if size > DEFLATE_BEST_RATIO * len(self._data):
            raise FormatError("the PNG file is cut short")
        try:
            rows = deflate.zlib_decompress(
                b"".join(part for kind, part in chunks(self._data) if kind == b"IDAT"), size
            )
            pixels = kernels.unfilter_png(rows, self.width, self.height, has_alpha=self._has_alpha)
        except (deflate.DeflateError, ValueError):
            return open_generally(self._data).decode()
        return Bitmap(pixels, self._has_alpha)
