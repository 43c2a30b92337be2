"""Unpacks ZIP archives, which may come from anywhere."""

import os
import shutil
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from blitzrt.drafts import replacing
from blitzrt.encoding import path_for_program, with_slashes
from blitzrt.native import resolve_path

NAME_IS_UTF8 = 0x800
MAX_ENTRIES = 250_000
MAX_DEPTH = 100
# Whatever unpacks to more bytes than the first may be at most so many times its own size.
ALWAYS_UNPACKED, MAX_RATIO = 1 << 30, 100
# zipfile unpacks all that it has read of bzip2 or LZMA at once, and 4 KB can hold gigabytes.
CAREFUL_READ = 128

DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(OSError, EOFError, IndexError, OverflowError, RuntimeError, ValueError),
)
"""What zipfile raises for a bad archive, a wrong password or an unknown kind of compression."""


def unpack(archive: Path, folder: Path, password: bytes) -> Iterator[str]:
    """Unpack what can be, and yield what went wrong with the rest."""
    try:
        with zipfile.ZipFile(archive) as opened:
            check_limits(opened.infolist(), archive.stat().st_size)
            folder.mkdir(parents=True, exist_ok=True)
            root = Path(os.path.realpath(folder))
            for entry in opened.infolist():
                try:
                    unpack_entry(opened, entry, root, password)
                except DAMAGE as error:
                    yield f"{entry.filename!r} is left out: {cause_of(error)}"
    except DAMAGE as error:
        yield cause_of(error)


def check_limits(entries: list[zipfile.ZipInfo], packed_size: int) -> None:
    """zipfile gives no more of an entry than the size that it claims."""
    if len(entries) > MAX_ENTRIES:
        raise ValueError(f"it has more than {MAX_ENTRIES:,} entries")
    if sum(entry.file_size for entry in entries) > max(ALWAYS_UNPACKED, MAX_RATIO * packed_size):
        raise ValueError(
            f"it unpacks to over {ALWAYS_UNPACKED >> 30} GB, more than {MAX_RATIO} times its size"
        )


def cause_of(error: Exception) -> str:
    if isinstance(error, EOFError | IndexError):  # the latter in the header of an encrypted entry
        return "it is cut short"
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
    if path == root:
        raise ValueError("it has no name")
    if entry.file_size > shutil.disk_usage(root).free:
        raise ValueError("the disk has no room for it")
    with archive.open(entry, pwd=password) as content:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                shutil.copyfileobj(content, file)
            else:
                copy_carefully(content, file)


def copy_carefully(content: IO[bytes], file: IO[bytes]) -> None:
    vars(content)["MIN_READ_SIZE"] = CAREFUL_READ
    try:
        shutil.copyfileobj(content, file, CAREFUL_READ)
    except Exception as error:  # LZMA has its own kind, in a module that bundles leave out
        raise ValueError(cause_of(error)) from error


def name_of(entry: zipfile.ZipInfo) -> bytes:
    """As the program would write it. A name that is not marked as UTF-8 is in its encoding."""
    if entry.flag_bits & NAME_IS_UTF8:
        return with_slashes(path_for_program(entry.filename))
    return with_slashes(entry.orig_filename.partition("\0")[0].encode("cp437"))


def place_of(name: bytes, root: Path) -> Path:
    """Letter case is forgiven as everywhere, so that an update replaces the files that it means."""
    parts = [part for part in name.split(b"/") if part not in (b"", b".")]
    if len(parts) > MAX_DEPTH:
        raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
    # Windows drops the dots and blanks that end a name, and a colon names a drive or a stream.
    if not name.startswith(b"/") and all(p.rstrip(b". ") and b":" not in p for p in parts):
        written = b"/".join([path_for_program(root.as_posix()), *parts])
        path = Path(os.path.realpath(resolve_path(written)))
        if path.is_relative_to(root):
            return path
    raise ValueError("it would lie outside the folder")
