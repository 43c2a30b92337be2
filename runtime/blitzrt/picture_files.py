"""Finds and reads the picture files that a program names."""

import os
import re
import time
import zlib
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import is_gltf, starts_like_gltf
from blitzrt.formats.pictures import HEAD_BYTES, Picture, open_picture
from blitzrt.formats.span import span_of
from blitzrt.media_files import open_container, read_file, reading
from blitzrt.native import resolve_path

PICTURE_IN_MODEL = re.compile(rb"(.*)#(\d{1,9})", re.DOTALL)
# In nanoseconds, with room to spare. FAT counts in steps of two seconds.
FINE_TICK, COARSE_TICK = 50 * 10**6, 3 * 10**9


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
