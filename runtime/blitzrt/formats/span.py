"""A stretch of a file, which may stay on the disk until it is needed."""

import threading
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blitzrt.formats import FormatError


class OpenFile:
    """Any thread may read it."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._lock = threading.Lock()

    def read_into(self, target: memoryview, start: int) -> None:
        try:
            with self._lock:
                self._file.seek(start)
                count = self._file.readinto(target)  # type: ignore[attr-defined]
        except OSError as error:
            raise FormatError(error.strerror) from error
        if count != len(target):
            raise FormatError("the file changed while it was read")


class Span(NamedTuple):
    file: bytes | OpenFile
    start: int
    size: int

    def part(self, start: int, size: int | None = None) -> "Span":
        """Like a slice, it ends where this does at the latest."""
        start = min(start, self.size)
        left = self.size - start
        return Span(self.file, self.start + start, left if size is None else min(size, left))

    def read(self) -> memoryview:
        if not isinstance(self.file, OpenFile):
            return memoryview(self.file)[self.start : self.start + self.size]
        data = np.empty(self.size, np.uint8).data
        self.file.read_into(data, self.start)
        return data

    def to_bytes(self) -> bytes:
        is_whole = isinstance(self.file, bytes) and self.size == len(self.file)
        return bytes(self.file if is_whole else self.read())  # type: ignore[arg-type]

    def read_into(self, target: NDArray[np.uint8]) -> None:
        if isinstance(self.file, OpenFile) and target.flags.c_contiguous:
            self.file.read_into(target.data.cast("B"), self.start)
        else:
            target[...] = np.frombuffer(self.read(), np.uint8).reshape(target.shape)


def span_of(data: bytes | Span) -> Span:
    return data if isinstance(data, Span) else Span(data, 0, len(data))
