"""Which type an operation has, and how a value becomes one of another type."""

from blitzc import numbers, typed
from blitzc.checker import folding
from blitzc.datatypes import (
    ADDRESS,
    ARITHMETIC,
    FLOAT,
    INT,
    INVALID,
    NULL,
    SCALARS,
    STRING,
    Number,
    Struct,
    Type,
    describe,
    is_integer,
    promoted,
)
from blitzc.diagnostics import CompileError


def convert(value: typed.Expression, kind: Type, position: int) -> typed.Expression:
    if value.type == kind:
        return value
    if value.type in SCALARS and kind in SCALARS:
        if isinstance(value, typed.Constant):
            return folding.cast(value, kind)
        return typed.Cast(kind, value)
    if value.type is NULL and isinstance(kind, Struct):
        return typed.Constant(kind, None)
    if kind is ADDRESS and isinstance(value.type, Struct):
        return typed.Cast(kind, value)
    if kind is ADDRESS and is_integer(value.type):
        if value.type.bits > INT.bits:
            message = f"expected {describe(kind)}, not {describe(value.type)}"
            raise CompileError(
                position, f"{message}; a parameter for an address is declared with '%%'"
            )
        return typed.Cast(kind, convert(value, INT, position))
    if kind is INVALID:
        raise CompileError(position)
    raise CompileError(position, f"expected {describe(kind)}, not {describe(value.type)}")


def clamp(value: typed.Expression, kind: Number, position: int) -> typed.Expression:
    match value:
        case typed.Constant(value=str(text)):
            return typed.Constant(kind, numbers.clamp(numbers.integer_in(text), kind))
        case typed.Constant(value=int(number) | float(number)):
            return typed.Constant(kind, numbers.clamp(number, kind))
    if value.type is kind or value.type not in SCALARS:
        return convert(value, kind, position)
    return typed.Clamp(kind, value)


def common_type(left: Type, right: Type) -> Type:
    if left is STRING or right is STRING:
        return STRING
    if left is right is INT:
        return INT
    kinds = promoted(left), promoted(right)
    return next((kind for kind in reversed(ARITHMETIC) if kind in kinds), INT)


def as_bits(kind: Type) -> Number:
    """Whatever works on bits takes a real or a string as an int."""
    return kind if is_integer(kind) else INT


def operand_type(operator: str, left: Type, right: Type) -> Type:
    if operator in folding.ON_BITS:
        return common_type(as_bits(left), as_bits(right))
    kind = common_type(left, right)
    return FLOAT if operator == "^" and is_integer(kind) else kind
