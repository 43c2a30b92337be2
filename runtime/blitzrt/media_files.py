"""Reads the media files that a program names, and tells why one could not be loaded or saved."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.gltf_container import Container
from blitzrt.formats.limits import MAX_FILE_BYTES, check_count
from blitzrt.formats.span import OpenFile, Span
from blitzrt.native import lib, load_failed, note, resolve_path

failures: deque[str] = deque([""], maxlen=1)
"""The cause of the latest."""


def note_failure(
    file: bytes | str, cause: str, verb: str = "load", *, always: bool = False
) -> None:
    failures.append(cause)
    if lib.bb_debug or always:
        note(f'cannot {verb} "{os.fsdecode(file)}": {cause}')


@contextmanager
def noting_failure(file: bytes | str, verb: str = "load", *, kind: int = 0) -> Iterator[None]:
    """Swallow a FormatError, of which a debug build makes a note.

    `kind` is that of the handle, if the program then gets a 0 in place of one.
    """
    try:
        yield
    except FormatError as error:
        if kind:
            load_failed(kind, file, str(error))
        note_failure(file, str(error), verb, always=isinstance(error, MissingLibraryError))


def require_file(path: Path) -> Path:
    """Raises FormatError. Only a regular file is to be opened: a pipe or device might never end."""
    if not os.path.isfile(path):  # noqa: PTH113 (takes any failure for a no)
        raise FormatError("it is not a file" if os.path.lexists(path) else "there is no such file")
    return path


def checked_size(path: Path) -> int:
    size = require_file(path).stat().st_size
    check_count(size, MAX_FILE_BYTES, "bytes")
    return size


@contextmanager
def reading(path: Path) -> Iterator[Span]:
    """Raises FormatError."""
    try:
        size = checked_size(path)
        file = path.open("rb")
    except OSError as error:
        raise FormatError(error.strerror) from error
    with file:
        yield Span(OpenFile(file), 0, size)


def read_file(path: Path) -> bytes:
    """Raises FormatError."""
    try:
        size = checked_size(path)
        # No more than that: some files of /proc pass for regular and empty, yet never end.
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise FormatError(error.strerror) from error


def open_container(data: bytes, path: Path) -> Container:
    """Return the glTF file `data`, which finds the files that it names beside `path`."""
    folder = os.fsencode(path.absolute().parent)

    def read_neighbour(name: str) -> bytes:
        try:
            return read_file(resolve_path(folder + b"/" + name.encode(errors="replace")))
        except FormatError as error:
            raise FormatError(f'it needs "{name}": {error}') from error

    return Container(data, read_neighbour)
