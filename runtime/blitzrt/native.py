"""The C core and engine of the running program, seen through cffi."""

import os
from pathlib import Path
from typing import Any, TypeAlias

from blitznative.runtime_ffi import ffi

from blitzrt.errors import BlitzError
from blitzrt.platform import system

__all__ = [
    "KEPT_BY_THE_HOST",
    "CData",
    "bad_handle",
    "ffi",
    "lib",
    "load_failed",
    "new_string",
    "note",
    "resolve_path",
    "slip",
    "string_bytes",
    "text_of",
]

CData: TypeAlias = Any

lib = ffi.dlopen(system.PROGRAM)

KEPT_BY_THE_HOST = ffi.cast("void *", 1)
"""The object of a handle that C never looks behind; the handle table takes no NULL."""


def bad_handle(handle: int, kind: int) -> BlitzError:
    """Return the error that C gives for a handle that is no live one of that kind."""
    return BlitzError(os.fsdecode(ffi.string(lib.bb_handle_problem(handle, kind))))


def require_handle(handle: int, kind: int, pointer_type: str) -> CData:
    """Return the object of C's that a live handle of that kind stands for."""
    if not (found := lib.bb_handle_find(handle, kind)):
        raise bad_handle(handle, kind)
    return ffi.cast(pointer_type, found)


def load_failed(kind: int, file: bytes | str, cause: str) -> None:
    """Record why a command gives 0 for a handle, as bb_load_failed does."""
    lib.bb_load_failed(kind, os.fsencode(file), os.fsencode(cause))


def string_bytes(string: CData) -> bytes:
    return bytes(ffi.buffer(string.bytes, string.length))


def text_of(code_points: CData, count: int) -> str:
    return str(ffi.buffer(code_points, 4 * count), "utf-32-le", "replace")


def new_string(text: bytes) -> CData:
    """Return a BBString that the caller owns."""
    return lib.bb_string_new(text, len(text))


def resolve_path(path: bytes) -> Path:
    """Return the file that a program means by a Windows path."""
    written = ffi.gc(new_string(path), lib.bb_string_release)
    resolved = ffi.gc(lib.bb_path_resolve(written), lib.bb_string_release)
    return Path(os.fsdecode(ffi.string(resolved.bytes)))


def note(text: str) -> None:
    lib.bb_note(b"%s", ffi.from_buffer(os.fsencode(text) + b"\0"))


def slip(command: str, text: str) -> None:
    """Tell of a mistake that Blitz3D survives, as bb_slip_in does."""
    lib.bb_slip_in(command.encode(), b"%s", ffi.from_buffer(os.fsencode(text) + b"\0"))
