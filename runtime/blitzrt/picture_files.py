"""Finds and reads the picture files that a program names."""

import os
import re
import time
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.gltf.container import Container, is_gltf, starts_like_gltf
from blitzrt.formats.limits import MAX_FILE_BYTES, check_count
from blitzrt.formats.pictures import HEAD_BYTES, Picture, open_picture
from blitzrt.formats.pictures.span import OpenFile, Span, span_of
from blitzrt.native import lib, load_failed, note, resolve_path

PICTURE_IN_MODEL = re.compile(rb"(.*)#(\d{1,9})", re.DOTALL)
# In nanoseconds, with room to spare. FAT counts in steps of two seconds.
FINE_TICK, COARSE_TICK = 50 * 10**6, 3 * 10**9

failures: deque[str] = deque([""], maxlen=1)
"""The cause of the latest."""


class PictureFile(NamedTuple):
    picture: Picture
    name: str
    """The absolute path, with the number of a picture inside a model."""


class FileVersion(NamedTuple):
    path: Path
    stamp: tuple[int, ...]
    checksum: int | None


class FileVersions:
    """Tells whether a file is the same as before, mostly without reading it.

    A file that was written just now can change again within one tick of its file system's clock,
    so its contents count too.
    """

    def __init__(self) -> None:
        self._of_fresh_files: dict[Path, tuple[FileVersion, bool]] = {}
        """Each with whether it could still change unseen."""

    def of(self, file: bytes) -> FileVersion | None:
        """None if it cannot be read, or is a model, whose pictures may be in other files."""
        path = resolve_path(file).absolute()
        with suppress(OSError, ValueError, FormatError):
            return None if path.suffix.lower() in (".glb", ".gltf") else self._of_path(path)
        return None

    def _of_path(self, path: Path) -> FileVersion:
        status = path.stat()
        times = (status.st_mtime_ns, status.st_ctime_ns)
        version = FileVersion(path, (status.st_ino, status.st_size, *times), None)
        tick = FINE_TICK if status.st_mtime_ns % 10**9 else COARSE_TICK
        is_fresh = abs(time.time_ns() - max(times)) < tick
        known, was_fresh = self._of_fresh_files.get(path, (version, False))
        if is_fresh or (was_fresh and known.stamp == version.stamp):
            version = version._replace(checksum=zlib.crc32(read_file(path)))
            self._of_fresh_files[path] = version, is_fresh
            return version
        return known if known.stamp == version.stamp else version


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


@contextmanager
def reading(path: Path) -> Iterator[Span]:
    """Raises FormatError."""
    try:
        size = require_file(path).stat().st_size
        check_count(size, MAX_FILE_BYTES, "bytes")
        file = path.open("rb")
    except OSError as error:
        raise FormatError(error.strerror) from error
    with file:
        yield Span(OpenFile(file), 0, size)


def read_file(path: Path) -> bytes:
    """Raises FormatError."""
    try:
        size = require_file(path).stat().st_size
        check_count(size, MAX_FILE_BYTES, "bytes")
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


def open_picture_file(
    file: bytes, *, hdr: bool = False, keep: ExitStack | None = None
) -> PictureFile:
    """Read a file, or the picture `model.glb#2`, and check its header. Raises FormatError.

    With `keep`, the file stays open for as long, and is read only as the picture is decoded.
    """
    path, number = resolve_path(file), ""
    if (match := PICTURE_IN_MODEL.fullmatch(file)) and not os.path.lexists(path):
        path, number = resolve_path(match[1]), match[2].decode()
    name = path.name
    data = keep.enter_context(reading(path)) if keep else span_of(read_file(path))
    if starts_like_gltf(data.part(0, HEAD_BYTES).to_bytes()) and is_gltf(data.to_bytes()):
        image, name = open_container(data.to_bytes(), path).image(int(number or 0))
        data = span_of(image)
    elif number:
        raise FormatError("only a glTF file holds numbered pictures")
    full_name = os.path.abspath(path) + (number and f"#{number}")  # noqa: PTH100 (keeps links)
    return PictureFile(open_picture(data, name, hdr=hdr), full_name)
