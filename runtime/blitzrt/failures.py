"""Turns an exception of the host into a runtime error."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from blitzrt import parts
from blitzrt.errors import BlitzError
from blitzrt.native import ffi, lib


def explain(error: BaseException) -> str | None:
    """Return what to tell the user of an error, unless it is a fault in blitzc."""
    if isinstance(error, BlitzError):
        return str(error)
    if isinstance(error, ImportError):
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        return f"a part of this program's blitzc installation or bundle is missing ({cause})"
    if parts.gpu.cache_info().currsize and (words := parts.gpu().explain(error)):
        return words
    return "out of memory" if isinstance(error, MemoryError) else None


def fail(command: str | None, error: BaseException) -> NoReturn:
    """End the program with a message in place of a traceback."""
    if (text := explain(error)) is None:
        place = traceback.extract_tb(error.__traceback__)[-1]
        text = f"a fault in blitzc ({Path(place.filename).name}:{place.lineno}): {error!r}"
    message = f"{command}: {text}" if command else text
    lib.bb_fail(b"%s", ffi.from_buffer(os.fsencode(message) + b"\0"))
    raise AssertionError("bb_fail does not return")


@contextmanager
def failing_in_words(command: str | None = None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        fail(command, error)
