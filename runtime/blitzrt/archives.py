"""Unpacks ZIP archives, which may come from anywhere."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from blitzrt.drafts import replacing
from blitzrt.encoding import path_for_program, with_slashes
from blitzrt.native import resolve_path

NAME_IS_UTF8 = 0x800
# RuntimeError stands for a wrong password, or an unknown kind of compression.
FAILURES = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


def unpack(archive: Path, folder: Path, password: bytes) -> Iterator[str]:
    """Unpack what can be, and yield what went wrong with the rest."""
    try:
        with zipfile.ZipFile(archive) as opened:
            folder.mkdir(parents=True, exist_ok=True)
            root = Path(os.path.realpath(folder))
            for entry in opened.infolist():
                try:
                    unpack_entry(opened, entry, root, password)
                except FAILURES as error:
                    yield f"{entry.filename!r} is left out: {cause_of(error)}"
    except FAILURES as error:
        yield cause_of(error)


def cause_of(error: Exception) -> str:
    if "password" in str(error):
        return "the password is wrong"
    return getattr(error, "strerror", None) or str(error)


def unpack_entry(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, root: Path, password: bytes
) -> None:
    name = name_of(entry)
    path = place_of(name, root)
    if name.endswith(b"/"):
        path.mkdir(parents=True, exist_ok=True)
        return
    if entry.file_size > shutil.disk_usage(root).free:
        raise ValueError("the disk has no room for it")
    with archive.open(entry, pwd=password) as content:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            shutil.copyfileobj(content, file)


def name_of(entry: zipfile.ZipInfo) -> bytes:
    """As the program would write it. A name that is not marked as UTF-8 is in its encoding."""
    if entry.flag_bits & NAME_IS_UTF8:
        return with_slashes(path_for_program(entry.filename))
    return with_slashes(entry.orig_filename.partition("\0")[0].encode("cp437"))


def place_of(name: bytes, root: Path) -> Path:
    """Letter case is forgiven as everywhere, so that an update replaces the files that it means."""
    parts = [part for part in name.split(b"/") if part not in (b"", b".")]
    # Windows drops the dots and blanks that end a name, and a colon names a drive or a stream.
    if not name.startswith(b"/") and all(p.rstrip(b". ") and b":" not in p for p in parts):
        written = b"/".join([path_for_program(root.as_posix()), *parts])
        path = Path(os.path.realpath(resolve_path(written)))
        if path.is_relative_to(root):
            return path
    raise ValueError("it would lie outside the folder")
