"""The structs and variables of include/blitz, as the build has translated them to IR's types."""

from struct import Struct

from blitznative.abi import STRUCTS, VARIABLES

from blitzc.lowering import ir
from blitzc.lowering.ir import Value

PACKING_CODES = {"i8": "b", "i16": "h", "i32": "i", "i64": "q"}


def type_of(name: str, field: str = "") -> str:
    """`name` is that of a struct or a variable."""
    if field:
        return STRUCTS[name][2][field][0]
    return STRUCTS[name][0] if name in STRUCTS else VARIABLES[name][0]


def size_of(name: str) -> int:
    return STRUCTS[name][1]


def offset_of(name: str, field: str) -> int:
    return STRUCTS[name][2][field][1]


def struct(name: str, /, **given: Value | int) -> Value:
    """Return a constant. The fields that are left out are zero, as in C."""
    members: dict[int, Value] = {}  # by offset, which the members of a union share
    for field, (kind, offset) in STRUCTS[name][2].items():
        if field in given:
            value = given.pop(field)
            members[offset] = ir.integer(value, kind) if isinstance(value, int) else value
        else:
            members.setdefault(offset, ir.zero(kind))
    assert not given, f"{name} has no {', '.join(given)}"
    return ir.structure(list(members.values()))


def array(name: str, items: list[Value], *, ends_with_zero: bool = False) -> Value:
    kind = type_of(name)
    return ir.array(kind, [*items, ir.zero(kind)] if ends_with_zero else items)


def packing(name: str) -> Struct:
    """For a struct of integers without gaps, of which there are too many to write as text."""
    packed = Struct("<" + "".join(PACKING_CODES[kind] for kind, _ in STRUCTS[name][2].values()))
    assert packed.size == size_of(name)
    return packed
