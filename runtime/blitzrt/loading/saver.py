"""The saves that are under way."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from blitzrt.formats import FormatError
from blitzrt.loading.jobs import MOST_BYTES_WAITING
from blitzrt.loading.threads import start_threads
from blitzrt.native import CData, ffi, lib, note


class Save(NamedTuple):
    path: Path
    size: int
    future: Future[None]


def key_of(path: Path) -> str:
    """A file that is not there yet may be named in any letter case, and still be the same."""
    return os.path.realpath(path).lower()


class Saver:
    def __init__(self, on_exit: ExitStack) -> None:
        self._saves: dict[str, Save] = {}
        self._failure_count = 0
        self._path_wait = ffi.callback("bool(*)(const char *)", self._wait_for)
        on_exit.callback(self._finish_all)

    @cached_property
    def _threads(self) -> ThreadPoolExecutor:
        return start_threads("saver")

    def queue(self, path: Path, size: int, write: Callable[[], None]) -> None:
        """`write` holds `size` bytes of pixels. No other save of `path` is under way."""
        self._collect()
        while self._saves and size + sum(s.size for s in self._saves.values()) > MOST_BYTES_WAITING:
            self._finish(next(iter(self._saves)))
        self._saves[key_of(path)] = Save(path, size, self._threads.submit(write))
        lib.bb_path_wait = self._path_wait

    def pending_count(self) -> int:
        self._collect()
        return len(self._saves)

    def failure_count(self) -> int:
        self._collect()
        return self._failure_count

    def _wait_for(self, path: CData) -> bool:
        key = key_of(Path(os.fsdecode(ffi.string(path))))
        if is_pending := key in self._saves:
            self._finish(key)
        return is_pending

    def _collect(self) -> None:
        for key in [key for key, save in self._saves.items() if save.future.done()]:
            self._finish(key)

    def _finish_all(self) -> None:
        wait([save.future for save in self._saves.values()])
        self._collect()

    def _finish(self, key: str) -> None:
        save = self._saves.pop(key)
        if not self._saves:
            lib.bb_path_wait = ffi.NULL
        try:
            save.future.result()
        except FormatError as error:
            self._failure_count += 1
            note(f'cannot save "{save.path}": {error}')
