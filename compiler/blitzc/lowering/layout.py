"""Where values live and what they are called."""

import os
from typing import NamedTuple

from blitznative.abi import POINTER_SIZE

from blitzc import typed
from blitzc.commands import Command
from blitzc.datatypes import (
    ADDRESS,
    DOUBLE,
    FLOAT,
    NUMBERS,
    STRING,
    VOID,
    Member,
    Number,
    Struct,
    Type,
    Vector,
)
from blitzc.lowering.ir import Value
from blitznative import constants

# A Half is kept as its bits, since few processors compute with one. What is not here is a pointer.
IR_TYPES: dict[Type, str] = {kind: f"i{kind.bits}" for kind in NUMBERS}
IR_TYPES |= {FLOAT: "float", DOUBLE: "double", VOID: "void"}
IR_TYPES[ADDRESS] = "{ i32, ptr }"  # a bank and an object, of which one at most is given
VALUE_KINDS: dict[Type, int] = {STRING: constants.BB_VALUE_STRING}
VALUE_KINDS |= {kind: getattr(constants, f"BB_VALUE_{kind.name.upper()}") for kind in NUMBERS}
# Spare elements on each side of a [] array, for the small overruns of old games.
VECTOR_SLACK = 4
PLACES = "_blitz_places"  # which no Blitz name can hide
# Those that gdb or LLDB would not take for a variable, and that Blitz does.
C_KEYWORDS = """alignof bool char class decltype double enum long nullptr operator restrict short
    signed sizeof struct template this typeid typeof union unsigned void
    volatile""".split()  # noqa: SIM905


def ir_type(kind: Type) -> str:
    return IR_TYPES.get(kind, "ptr")


def returned_types(function: typed.Function) -> list[str]:
    """A function returns the last values of its Out and InOut parameters after its result."""
    kinds = [function.result, *(parameter.type for parameter in function.outputs)]
    return [ir_type(kind) for kind in kinds if kind is not VOID]


def result_type(function: typed.Function) -> str:
    if not function.outputs:
        return ir_type(function.result)
    return f"{{{', '.join(returned_types(function))}}}"


def parameters_of(command: Command) -> list[Value]:
    return [Value(ir_type(each.type), f"%p{k}") for k, each in enumerate(command.parameters)]


def value_kind(kind: Type) -> int:
    return VALUE_KINDS.get(kind, constants.BB_VALUE_OBJECT)


def is_counted(kind: Type) -> bool:
    return kind is STRING or isinstance(kind, Struct)


def padded_length(vector: Vector) -> int:
    return vector.length + 2 * VECTOR_SLACK


def size_of(kind: Type) -> int:
    if isinstance(kind, Vector):
        return padded_length(kind) * size_of(kind.element)
    return kind.bits // 8 if isinstance(kind, Number) else POINTER_SIZE


def slack_size(kind: Type) -> int:
    """Return how far into its storage a value begins."""
    return VECTOR_SLACK * size_of(kind.element) if isinstance(kind, Vector) else 0


class Fields(NamedTuple):
    offsets: dict[Member, int]
    size: int


def lay_out(struct: Struct) -> Fields:
    offsets, end = {}, 0
    for member in struct.fields.values():
        kind = member.type
        end += -end % size_of(kind.element if isinstance(kind, Vector) else kind)
        offsets[member] = end
        end += size_of(kind)
    return Fields(offsets, end + -end % POINTER_SIZE)


def function_symbol(function: typed.Function) -> str:
    return f"@function.{function.unique_name}" if function.name else "@bb_main"


def line_symbol(function: typed.Function) -> str:
    """Holds the function's first line, so that its own code does not change when it moves."""
    return f"@line.{function.unique_name}"


def global_symbol(variable: typed.Variable) -> str:
    return f"@global.{variable.name}"


def type_symbol(struct: Type) -> str:
    assert isinstance(struct, Struct)
    return f"@type.{struct.name}"


def elements_symbol(array: typed.Array) -> str:
    return f"@array.{array.name}"


def block_symbol(array: typed.Array) -> str:
    return f"@array.{array.name}.block"


def length_symbol(array: typed.Array, dimension: int) -> str:
    return f"@array.{array.name}.length{dimension}"


def name_for_debugger(name: str) -> str:
    return f"_{name}" if name in C_KEYWORDS else name


def places_for_debugger(program: typed.Program) -> list[str]:
    """Return the symbols whose addresses a debug build lists in PLACES."""
    lengths = (length_symbol(each, k) for each in program.arrays for k in range(len(each.lengths)))
    return [
        *map(global_symbol, program.globals),
        *map(elements_symbol, program.arrays),
        *lengths,
        *map(type_symbol, program.structs),
    ]


def path_text(path: "str | os.PathLike[str]") -> str:
    """Return a path's bytes as the Latin-1 text that IR strings are made from."""
    return os.fsencode(path).decode("latin-1")
