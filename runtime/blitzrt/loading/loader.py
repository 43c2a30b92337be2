"""The loads that are under way, each behind a pending handle."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from blitzrt.errors import BlitzError
from blitzrt.formats import FormatError
from blitzrt.loading.jobs import Job, Pool, Steps
from blitzrt.native import CData, lib

if TYPE_CHECKING:
    from blitzrt.formats.models.description import Node

SECONDS_PER_FRAME = 0.002
LOOK_AHEAD = 64
"""Jobs end in about the order in which they begin, so only the oldest loads are worth asking."""


@dataclass(eq=False)
class Load:
    handle: int
    steps: Steps[None]
    command: str
    file: bytes
    awaited: Job[Any] | None = None

    @property
    def can_step(self) -> bool:
        return not (self.awaited and self.awaited.is_under_way)


class Loader:
    def __init__(self, on_exit: ExitStack) -> None:
        self._pool = Pool(on_exit)
        self._loads: dict[int, Load] = {}
        """By handle, oldest first."""
        self._branching: dict[int, Load] = {}
        """Those whose next step gives the threads more to do."""
        self._failures: dict[int, str] = {}
        self.on_model_built: list[Callable[[Node, Mapping[Node, CData]], None]] = []

    @property
    def pool(self) -> Pool | None:
        """Where the jobs of a load that begins now belong."""
        return self._pool if lib.bb_settings.async_load else None

    def begin(
        self, handle: int, steps: Steps[None], command: str, file: bytes, *, branches: bool = False
    ) -> None:
        """Take a load's first step. With the switch off take them all, which may raise."""
        if not self.pool:
            for _ in steps:
                pass
            return
        load = self._loads[handle] = Load(handle, steps, command, file)
        lib.bb_loading_begin(handle)
        if self._step(load) and branches:
            self._branching[handle] = load

    def finish(self, handle: int) -> None:
        if load := self._loads.get(handle):
            self._complete(load)
        self._raise_failure(handle)

    def poll(self, handle: int) -> bool:
        self._branch()
        if self._pool.is_full:
            self.advance()
        while (load := self._loads.get(handle)) and load.can_step:
            self._step(load)
        self._raise_failure(handle)
        return handle not in self._loads

    def cancel(self, handle: int) -> None:
        self._failures.pop(handle, None)
        self._branching.pop(handle, None)
        if load := self._loads.pop(handle, None):
            load.steps.close()

    def advance(self) -> bool:
        """Return whether loads are left."""
        deadline = time.perf_counter() + SECONDS_PER_FRAME
        for load in self._steppable():
            self._step(load)
            if time.perf_counter() > deadline:
                break
        # The room may all be taken by results that wait for the oldest load to move on.
        oldest = next(iter(self._loads.values()), None)
        if oldest and oldest.awaited and self._pool.holds(oldest.awaited):
            self._pool.start(oldest.awaited)
        return oldest is not None

    def branch_all(self) -> None:
        for load in list(self._branching.values()):
            self._step(load)

    def settle(self) -> None:
        """Finish every load, for a command whose result depends on them all."""
        while self._loads:
            self._complete(next(iter(self._loads.values())))

    def _steppable(self) -> Iterator[Load]:
        while load := next(
            (x for x in islice(self._loads.values(), LOOK_AHEAD) if x.can_step), None
        ):
            yield load

    def _branch(self) -> None:
        while (load := next(iter(self._branching.values()), None)) and load.can_step:
            self._step(load)

    def _complete(self, load: Load) -> None:
        while load.handle in self._loads:
            self._step(load)
            self._branch()

    def _step(self, load: Load) -> bool:
        """Return whether there are more steps."""
        self._branching.pop(load.handle, None)
        lib.bb_handle_set_pending(load.handle, False)  # the step may use the handle
        try:
            load.awaited = next(load.steps)
        except StopIteration:
            del self._loads[load.handle]
            return False
        except FormatError as error:
            del self._loads[load.handle]
            name = os.fsdecode(load.file)
            self._failures[load.handle] = f'{load.command}: cannot load "{name}": {error}'
        lib.bb_handle_set_pending(load.handle, True)
        return load.handle in self._loads

    def _raise_failure(self, handle: int) -> None:
        if handle in self._failures:
            raise BlitzError(self._failures[handle])
