"""Work for the loader threads, with a bound on the results that wait to be taken.

Only the program's thread calls anything here.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

Result = TypeVar("Result")

MOST_BYTES_WAITING = 256 << 20


class Job(Generic[Result]):
    """`work` must touch neither the engine nor the device, and may be run more than once."""

    def __init__(self, work: Callable[[], Result], size: int, pool: Pool | None = None) -> None:
        self.work = work
        self.size = size
        """Roughly the bytes of the result."""
        self.pool = pool
        """None for a job that only ever runs where it is taken."""
        self.future: Future[Result] | None = None
        if pool:
            pool.add(self)

    @property
    def is_under_way(self) -> bool:
        """Whether taking it would mean waiting for a thread, or getting in ahead of one."""
        return not self.future.done() if self.future else bool(self.pool and self.pool.holds(self))

    def result(self) -> Result:
        """Wait for the work, or do it here if no thread has begun it."""
        if self.future and not self.future.cancel():
            return self.future.result()
        if self.pool:
            self.pool.withdraw(self)
        return self.work()

    def close(self) -> None:
        """Give up the result, and make room for others."""
        if self.pool:
            self.pool.release(self)


Steps: TypeAlias = Generator[Job[Any] | None, None, Result]
"""Yields a job before it needs the result, and None where a frame may come in between."""


def finish(steps: Steps[Result]) -> Result:
    """Take all the steps here and now."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result


class Pool:
    def __init__(self, on_exit: ExitStack) -> None:
        self._on_exit = on_exit
        self._backlog: dict[Job[Any], None] = {}
        """The jobs for whose results there is no room yet, oldest first."""
        self._bytes_waiting = 0

    @cached_property
    def _threads(self) -> ThreadPoolExecutor:
        from blitzrt.loading.threads import start_threads

        threads = start_threads("loader")
        self._on_exit.callback(threads.shutdown, wait=False, cancel_futures=True)
        return threads

    @property
    def is_full(self) -> bool:
        return bool(self._backlog)

    def holds(self, job: Job[Any]) -> bool:
        return job in self._backlog

    def add(self, job: Job[Any]) -> None:
        self._backlog[job] = None
        self._fill()

    def start(self, job: Job[Any]) -> None:
        """Hand a job of the backlog to the threads, whether there is room or not."""
        del self._backlog[job]
        self._bytes_waiting += job.size
        job.future = self._threads.submit(job.work)

    def withdraw(self, job: Job[Any]) -> None:
        self._backlog.pop(job, None)

    def release(self, job: Job[Any]) -> None:
        self.withdraw(job)
        if job.future:
            job.future.cancel()
            job.future = None
            self._bytes_waiting -= job.size
        self._fill()

    def _fill(self) -> None:
        while self._backlog:
            job = next(iter(self._backlog))
            if self._bytes_waiting and self._bytes_waiting + job.size > MOST_BYTES_WAITING:
                break
            self.start(job)
