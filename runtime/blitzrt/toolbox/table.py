"""Numbers that stand where a DLL would give the addresses of its objects."""

from itertools import count
from typing import TypeVar

from blitzrt.errors import BlitzError

Thing = TypeVar("Thing")


class Table(dict[int, Thing]):
    def __init__(self, noun: str) -> None:
        self._noun, self._numbers = noun, count(1)

    def add(self, thing: Thing) -> int:
        self[number := next(self._numbers)] = thing
        return number

    def __missing__(self, number: int) -> Thing:
        raise BlitzError(f"{self._noun} {number} does not exist")
