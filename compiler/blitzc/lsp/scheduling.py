"""Keeps the analyses up to date on other threads, so that the server answers meanwhile."""

import asyncio
import gc
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lsprotocol import types as lsp

from blitzc.lsp.documents import Document
from blitzc.lsp.problems import diagnostics_by_uri
from blitzc.lsp.programs import Programs

# In seconds. The first lets a request for completion, which follows an edit, go ahead of it.
AFTER_AN_EDIT = 0.005
UNTIL_SETTLED = 3.0
LEAST_BLOCKS = 5_000_000  # of memory, below which cycles are not worth collecting

Shown = dict[str, list[lsp.Diagnostic]]


class Scheduler:
    """An edit gets the quick analysis. Once typing stops, a whole one brings the lints that look at
    all of a program up to date, and what has changed on the disk."""

    def __init__(self, programs: Programs, publish: Callable[[Programs, Shown], None]) -> None:
        self.programs = programs
        self.documents: dict[Path, Document] = {}
        self._publish = publish
        self._turn = asyncio.Lock()
        self._quick, self._whole = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._waiting: dict[str, asyncio.Task[None]] = {}
        self._is_disk_changed = False
        self._most_blocks = LEAST_BLOCKS

    def edited(self) -> None:
        self._start("quick", self._catch_up())
        self._start("whole", self._settle(UNTIL_SETTLED))

    def disk_changed(self) -> None:
        self._is_disk_changed = True
        self._start("whole", self._settle(AFTER_AN_EDIT))

    async def current(self) -> Programs:
        """A request that is cancelled does not stop the work, which others need too."""
        return await asyncio.shield(self._update())

    async def read_disk(self) -> None:
        """Not every editor tells of files that other programs change."""
        async with self._turn:
            if not all(snapshot.is_as_saved() for snapshot in self.programs.snapshots):
                self._adopt(*await self._run(self._quick, self.programs.afresh))

    def _start(self, name: str, work: Coroutine[None, None, None]) -> None:
        if earlier := self._waiting.get(name):
            earlier.cancel()
        self._waiting[name] = asyncio.create_task(work)

    async def _catch_up(self) -> None:
        await asyncio.sleep(AFTER_AN_EDIT)
        await self.current()

    async def _update(self) -> Programs:
        async with self._turn:
            if self.documents != self.programs.documents:
                self._adopt(*await self._run(self._quick, self.programs.updated))
            return self.programs

    async def _settle(self, delay: float) -> None:
        await asyncio.sleep(delay)
        programs = await self.current()
        if self._is_disk_changed or not all(each.is_whole for each in programs.snapshots):
            result = await self._run(self._whole, programs.afresh)
            async with self._turn:  # an edit would have cancelled us
                self._is_disk_changed = False
                self._adopt(*result)

    async def _run(
        self, thread: ThreadPoolExecutor, analyse: Callable[[dict[Path, Document]], Programs]
    ) -> tuple[Programs, Shown]:
        documents = dict(self.documents)

        def work() -> tuple[Programs, Shown]:
            programs = analyse(documents)
            return programs, diagnostics_by_uri(programs)

        return await asyncio.wrap_future(thread.submit(work))

    def _adopt(self, programs: Programs, shown: Shown) -> None:
        self._publish(programs, shown)
        self.programs = programs
        self._whole.submit(self._collect_cycles)

    def _collect_cycles(self) -> None:
        """The collector is off, since each of its runs would walk all of the trees."""
        if sys.getallocatedblocks() > self._most_blocks:
            gc.collect()
            self._most_blocks = max(LEAST_BLOCKS, 2 * sys.getallocatedblocks())
