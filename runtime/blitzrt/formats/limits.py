"""Limits that several formats share. docs/limits.md states them all."""

from blitzrt.formats import FormatError

MAX_FILE_BYTES = 2 << 30
MAX_ENTITIES = MAX_SURFACES = 250_000


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise FormatError(f"it has more than {limit:,} {things}")


class Tally:
    """A running total, for what a small file can ask for again and again."""

    def __init__(self, limit: int, things: str) -> None:
        self.limit, self.things = limit, things
        self.total = 0

    def add(self, count: int) -> None:
        self.total += count
        check_count(self.total, self.limit, self.things)
