"""A cursor over the nested chunks of a binary file, which never reads past the end of one."""

import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.models.surfaces import Array

CUT_SHORT = "it is cut short, or a size in it is wrong"


class Chunk:
    __slots__ = ("at", "data", "end")

    def __init__(self, data: bytes, at: int, end: int) -> None:
        self.data = data
        self.at = at
        self.end = end

    @property
    def left(self) -> int:
        return self.end - self.at

    def skip(self, size: int) -> int:
        """Return where the skipped bytes start."""
        start = self.at
        if not 0 <= size <= self.end - start:
            raise FormatError(CUT_SHORT)
        self.at = start + size
        return start

    def chunks(self, header: struct.Struct, counted: int) -> Iterator[tuple[Any, "Chunk"]]:
        """Yield the tag and contents of each inner chunk, whose size includes `counted` bytes."""
        data, at, end, header_size = self.data, self.at, self.end, header.size
        while at + header_size <= end:
            tag, size = header.unpack_from(data, at)
            start = at + header_size
            at = start + size - counted
            if not start <= at <= end:
                raise FormatError(CUT_SHORT)
            yield tag, Chunk(data, start, at)

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack_from(layout, self.data, self.skip(struct.calcsize(layout)))

    def string(self) -> bytes:
        """Read up to a zero byte."""
        length = self.data.find(0, self.at, self.end) - self.at
        return self.data[self.skip(length) : self.skip(1)]

    def table(self, kind: str, columns: int, rows: int | None = None) -> Array:
        """Read rows of numbers, by default all that are left, without copying them."""
        row_size = columns * int(kind[-1])
        count = self.left // row_size if rows is None else rows
        start = self.skip(count * row_size)
        return np.ndarray((count, columns), kind, self.data, start)
