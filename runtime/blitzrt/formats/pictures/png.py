"""Reads the commonest PNG files, of 8-bit RGB or RGBA, in half of Pillow's time or less."""

import struct
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from isal import igzip_lib

from blitzrt.formats import FormatError
from blitzrt.formats.pictures.base import Bitmap, Picture, Scan, read_whole
from blitzrt.formats.pictures.general import open_generally
from blitzrt.formats.pictures.png_chunks import chunks, is_intact
from blitzrt.formats.span import Span, span_of
from blitzrt.kernels import PngFilters, Rows

START = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"
HEADER = struct.Struct(">16x2I5s")
# Bit depth, colour type, and the compression, filter and interlace methods.
RGB, RGBA = bytes([8, 2, 0, 0, 0]), bytes([8, 6, 0, 0, 0])
DEFLATE_BEST_RATIO = 1032
READ_BYTES = 1 << 18
DAMAGED = "the PNG file is damaged"


def is_plain_png(head: bytes, file: Span) -> bool:
    if not head.startswith(START) or head[HEADER.size - len(RGB) : HEADER.size] not in (RGB, RGBA):
        return False
    return next((kind for kind, _ in chunks(file) if kind in (b"tRNS", b"IDAT")), b"") == b"IDAT"


def deflated_pieces(file: Span) -> Iterator[bytes]:
    """Chunks may be tiny or huge, and these are neither."""
    parts: list[memoryview] = []
    size = 0
    for kind, chunk in chunks(file):
        for start in range(0, chunk.size if kind == b"IDAT" else 0, READ_BYTES):
            parts.append(chunk.part(start, READ_BYTES).read())
            size += len(parts[-1])
            if size >= READ_BYTES:
                yield b"".join(parts)
                parts, size = [], 0
    yield b"".join(parts)


class Inflater:
    def __init__(self, file: Span) -> None:
        self._pieces = deflated_pieces(file)
        self._stream = igzip_lib.IgzipDecompressor(igzip_lib.DECOMP_ZLIB)

    def read(self, size: int) -> bytes:
        """Return fewer bytes only at the end, whose checksum is then known to be right."""
        parts = []
        try:
            while size and not self._stream.eof:
                piece = next(self._pieces) if self._stream.needs_input else b""
                parts.append(self._stream.decompress(piece, size))
                size -= len(parts[-1])
        except (StopIteration, igzip_lib.IsalError) as error:  # type: ignore[misc]
            raise FormatError(DAMAGED) from error
        return b"".join(parts)


@contextmanager
def in_turn(before: threading.Event, own: threading.Event) -> Iterator[None]:
    """A strip's filters start from the last row of the strip before."""
    before.wait()
    try:
        yield
    except ValueError as error:
        raise FormatError(DAMAGED) from error
    finally:
        own.set()


class PlainPngPicture(Picture):
    is_slow = True

    def __init__(self, head: bytes, file: Span) -> None:
        width, height, kind = HEADER.unpack_from(head)
        super().__init__(width, height)
        self._file = file
        self._pixel_bytes = 4 if kind == RGBA else 3
        self._pitch = 1 + width * self._pixel_bytes

    def decode(self) -> Bitmap:
        scan = self.scan()
        try:
            return read_whole(scan)
        except FormatError:
            return open_generally(self._file.to_bytes()).decode()

    def scan(self) -> Scan:
        if self.height * self._pitch > DEFLATE_BEST_RATIO * self._file.size:
            raise FormatError("the PNG file is cut short")
        return Scan(self.width, self.height, self._pixel_bytes == 4, self._strips)

    def for_later(self) -> Picture | None:
        data = self._file.to_bytes()
        return PlainPngPicture(data, span_of(data)) if is_intact(data) else None

    def _strips(self, most_rows: int) -> Iterator[Rows]:
        inflater, done = Inflater(self._file), threading.Event()
        filters = PngFilters(self._pixel_bytes, np.zeros((self.width, 4), np.uint8))
        done.set()
        for top in range(0, self.height, most_rows):
            count = min(most_rows, self.height - top)
            if len(data := inflater.read(count * self._pitch)) < count * self._pitch:
                raise FormatError(DAMAGED)
            before, done = done, threading.Event()
            yield Rows(data, self.width, count, filters, in_turn(before, done))
        if inflater.read(1):
            raise FormatError(DAMAGED)
