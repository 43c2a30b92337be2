"""Tells the user why a build is taking longer than usual."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

QUIET = ContextVar("quiet", default=False)


def note(message: str) -> None:
    if not QUIET.get():
        print(f"blitzc: note: {message}", file=sys.stderr, flush=True)


@contextmanager
def fetching(what: str, size: int) -> Iterator[Callable[[int], object]]:
    """Yield the function to call with the number of bytes that have just arrived."""
    if QUIET.get() or not sys.stderr.isatty():
        note(f"fetching {what} ({size / 1e6:.1f} MB), which later builds will reuse")
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(desc=f"Fetching {what}", total=size, unit="B", unit_scale=True) as bar:
        yield bar.update
