"""A call of a command that loads a file, which can be made again."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from blitzrt.errors import BlitzError
from blitzrt.formats import FormatError
from blitzrt.media_files import failures
from blitzrt.native import lib


class Load(NamedTuple):
    command: Callable[..., int]
    path: Path
    arguments: tuple[Any, ...]  # those after the file

    def again(self) -> int:
        """Return a new handle, or raise FormatError."""
        with at_once():
            try:
                handle = self.command(os.fsencode(self.path), *self.arguments)
            except BlitzError as error:
                raise FormatError(str(error)) from error
        if not handle:
            raise FormatError(failures[-1])
        return handle


@contextmanager
def at_once() -> Iterator[None]:
    was_on, lib.bb_settings.async_load = lib.bb_settings.async_load, False
    try:
        yield
    finally:
        lib.bb_settings.async_load = was_on
