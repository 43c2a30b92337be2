"""Tells the user why a build is taking longer than usual."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

QUIET = ContextVar("quiet", default=False)

Advance = Callable[[int], object]
"""Is told the number of bytes that have just arrived."""


def note(message: str) -> None:
    if not QUIET.get():
        print(f"blitzc: note: {message}", file=sys.stderr, flush=True)


@contextmanager
def fetching(what: str, size: int) -> Iterator[Advance]:
    if QUIET.get() or not sys.stderr.isatty():
        note(f"fetching {what} ({max(size / 1e6, 0.1):.1f} MB), which later builds will reuse")
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(desc=f"Fetching {what}", total=size, unit="B", unit_scale=True) as bar:
        yield bar.update
