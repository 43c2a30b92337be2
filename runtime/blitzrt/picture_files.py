"""Finds and reads the picture files that a program names."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from blitzrt.formats import FormatError, MissingLibraryError
from blitzrt.formats.gltf.container import Container, is_gltf
from blitzrt.formats.limits import MAX_FILE_BYTES, check_count
from blitzrt.formats.pictures import Picture, open_picture
from blitzrt.native import lib, load_failed, note, resolve_path

PICTURE_IN_MODEL = re.compile(rb"(.*)#(\d{1,9})", re.DOTALL)


class PictureFile(NamedTuple):
    picture: Picture
    name: str
    """The absolute path, with the number of a picture inside a model."""


def note_failure(
    file: bytes | str, cause: str, verb: str = "load", *, always: bool = False
) -> None:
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


def open_picture_file(file: bytes, *, hdr: bool = False) -> PictureFile:
    """Read a file, or the picture `model.glb#2`, and check its header. Raises FormatError."""
    path, number = resolve_path(file), ""
    if (match := PICTURE_IN_MODEL.fullmatch(file)) and not os.path.lexists(path):
        path, number = resolve_path(match[1]), match[2].decode()
    data, name = read_file(path), path.name
    if is_gltf(data):
        data, name = open_container(data, path).image(int(number or 0))
    elif number:
        raise FormatError("only a glTF file holds numbered pictures")
    full_name = os.path.abspath(path) + (number and f"#{number}")  # noqa: PTH100 (keeps links)
    return PictureFile(open_picture(data, name, hdr=hdr), full_name)
