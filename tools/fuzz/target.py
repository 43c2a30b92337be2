"""A target reads some bytes as blitzc or a program would, and uses the result.

It returns whether they were accepted. Any exception, sanitizer report or exit is a finding.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Run = Callable[[bytes], bool]


class Target(NamedTuple):
    seeds: Callable[[], list[bytes]]
    run: Run
    is_text: bool = False
    """A series then also mixes the seeds' words, and takes short seeds more often."""


def saved(data: bytes, name: str = "input") -> bytes:
    Path(name).write_bytes(data)
    return name.encode()
