"""Holds what a user's Python function returns against its declaration."""

import operator
import reprlib
from numbers import Real
from typing import Any

from blitzrt.encoding import encode
from blitzrt.errors import BlitzError
from blitzrt.userlibs.calls import Conversion

INTEGERS = {
    "%": ("an int", -(2**31), 2**31),
    ":UInt": ("a UInt", 0, 2**32),
    "%%": ("a Long", -(2**63), 2**63),
    ":ULong": ("a ULong", 0, 2**64),
}


def wrong(value: object, wanted: str) -> BlitzError:
    given = "None" if value is None else f"the {type(value).__name__} {reprlib.repr(value)}"
    return BlitzError(f"it is declared to give {wanted}, but returned {given}")


def as_integer(name: str, lowest: int, limit: int) -> Conversion:
    def convert(value: Any) -> int:
        if type(value) is not int:
            value = plain_integer(value, name)
        if lowest <= value < limit:
            return value  # type: ignore[no-any-return]
        raise wrong(value, f"{name}, from {lowest} to {limit - 1}")

    return convert


def plain_integer(value: Any, wanted: str) -> int:
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:  # one of numpy's
        value = value.item()
    try:
        return int(operator.index(value))
    except TypeError:
        raise wrong(value, wanted) from None


def as_float(value: Any) -> float:
    if type(value) is float:
        return value
    if isinstance(value, Real):
        return float(value)
    raise wrong(value, "a float")


def as_string(value: Any) -> bytes:
    if isinstance(value, str):
        return encode(value)
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value)
    raise wrong(value, "a string")


BY_SIGIL: dict[str, Conversion] = {sigil: as_integer(*each) for sigil, each in INTEGERS.items()}
BY_SIGIL |= {"": lambda _: None, "#": as_float, "##": as_float, "$": as_string}
