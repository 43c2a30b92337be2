"""Blitz's types. Two types are the same if they are the same object, or equal vectors."""

from typing import NamedTuple, TypeAlias

from blitzc.nodes import node


@node
class Basic:
    description: str
    sigil: str = ""


@node
class Struct:
    """What a Type declares."""

    name: str
    position: int
    fields: "dict[str, Member]"


class Vector(NamedTuple):
    """The type of `v[length - 1]`."""

    element: "Type"
    length: int


Type: TypeAlias = Basic | Struct | Vector


class Member(NamedTuple):
    name: str
    type: Type


INT = Basic("an int", "%")
FLOAT = Basic("a float", "#")
STRING = Basic("a string", "$")
ADDRESS = Basic("a bank or an object", "*")  # only of a userlib function's parameter
VOID = Basic("a command without a result")
NULL = Struct("Null", 0, {})
INVALID = Basic("a name whose declaration had an error")

NUMBERS = (INT, FLOAT)
SCALARS = (INT, FLOAT, STRING)
BY_SIGIL = {scalar.sigil: scalar for scalar in SCALARS}

# A constant's value: strings are Latin-1, and None is Null.
Value: TypeAlias = int | float | str | None


def describe(kind: Type) -> str:
    if isinstance(kind, Vector):
        return f"a [{kind.length - 1}] array in which each is {describe(kind.element)}"
    if isinstance(kind, Struct):
        return "Null" if kind is NULL else f"an object of type {kind.name}"
    return kind.description
