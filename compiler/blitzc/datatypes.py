"""Blitz's types. Two types are the same if they are the same object, or equal vectors."""

from typing import NamedTuple, TypeAlias, TypeGuard, TypeVar

from blitzc.nodes import node


@node
class Basic:
    description: str
    sigil: str  # what follows a name of this type


@node
class Number(Basic):
    """All that sets one number type apart. Each stage works out the rest from this."""

    name: str
    aliases: list[str]
    suffixes: list[str]  # of its literals
    bits: int
    is_real: bool
    is_signed: bool
    lowest: int  # of an integer type
    highest: int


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
T = TypeVar("T", bound=Type)


class Member(NamedTuple):
    name: str
    type: Type


def number(names: str, bits: int, suffixes: str, sigil: str = "", description: str = "") -> Number:
    name, *aliases = names.split()
    is_signed = not suffixes.startswith("u")
    lowest = -(1 << bits - 1) if is_signed else 0
    return Number(
        description or f"a {name}",
        sigil or f":{name}",
        name,
        aliases,
        suffixes.split(),
        bits,
        is_real="fp" in suffixes,
        is_signed=is_signed,
        lowest=lowest,
        highest=lowest + (1 << bits) - 1,
    )


NUMBERS = (
    BYTE := number("Byte Int8", 8, "i8"),
    UBYTE := number("UByte UInt8", 8, "ui8"),
    SHORT := number("Short Int16", 16, "i16"),
    USHORT := number("UShort UInt16", 16, "ui16"),
    INT := number("Int Int32", 32, "i32", "%", "an int"),
    UINT := number("UInt UInt32", 32, "ui32"),
    LONG := number("Long Int64", 64, "i64", "%%"),
    ULONG := number("ULong UInt64", 64, "ui64"),
    HALF := number("Half Float16", 16, "h fp16"),
    FLOAT := number("Float Float32 Single Real Real32", 32, "f fp32", "#", "a float"),
    DOUBLE := number("Double Float64", 64, "d fp64", "##"),
)
STRING = Basic("a string", "$")
ADDRESS = Basic("a bank or an object", "*")  # only of a userlib function's parameter
ANY = Basic("a number or a string", "")  # only in the signature of an intrinsic
VOID = Basic("a command without a result", "")
NULL = Struct("Null", 0, {})
INVALID = Basic("a name whose declaration had an error", "")

SCALARS = {*NUMBERS, STRING}
BY_SIGIL = {scalar.sigil: scalar for scalar in (*NUMBERS, STRING)}
BY_NAME: dict[str, Basic] = {"string": STRING, "void": VOID}
BY_NAME |= {name.lower(): kind for kind in NUMBERS for name in (kind.name, *kind.aliases)}
# Those in which arithmetic is done. Of two operands, the later type wins.
ARITHMETIC = (INT, UINT, LONG, ULONG, FLOAT, DOUBLE)

# A constant's value: strings are Latin-1, and None is Null.
Value: TypeAlias = int | float | str | None


def is_integer(kind: Type) -> TypeGuard[Number]:
    return isinstance(kind, Number) and not kind.is_real


def is_real(kind: Type) -> TypeGuard[Number]:
    return isinstance(kind, Number) and kind.is_real


def promoted(kind: T) -> T | Number:
    """Arithmetic is at least 32 bits wide."""
    if isinstance(kind, Number) and kind.bits < INT.bits:
        return FLOAT if kind.is_real else INT
    return kind


def describe(kind: Type) -> str:
    if isinstance(kind, Vector):
        return f"a [{kind.length - 1}] array in which each is {describe(kind.element)}"
    if isinstance(kind, Struct):
        return "Null" if kind is NULL else f"an object of type {kind.name}"
    return kind.description


def spelling(kind: Type) -> str:
    """Return what follows a name of this type, which tells it from every other."""
    if isinstance(kind, Vector):
        return f"{spelling(kind.element)}[{kind.length}]"
    return f".{kind.name}" if isinstance(kind, Struct) else kind.sigil
