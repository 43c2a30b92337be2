"""Operators and casts, applied to constants."""

import operator
from collections.abc import Callable
from typing import Any

from blitzc import numbers
from blitzc.datatypes import INT, STRING, Number, Type
from blitzc.typed import Constant, int_of

Operation = Callable[..., Any]

UNARY: dict[str, Operation] = {
    "-": operator.neg,
    "Abs": abs,
    "Sgn": lambda x: (x > 0) - (x < 0),
    "PowTwo": lambda x: x * x,
}
BITWISE: dict[str, Operation] = {
    "And": operator.and_,
    "Or": operator.or_,
    "Lor": lambda a, b: int(bool(a or b)),
    "Xor": operator.xor,
}
SHIFTS = ("Shl", "Shr", "Sar")
ON_BITS = {*BITWISE, *SHIFTS}
RING: dict[str, Operation] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
ON_INTEGERS: dict[str, Operation] = RING | BITWISE | {"/": numbers.divide, "Mod": numbers.remainder}
ON_REALS: dict[str, Operation] = RING | {
    "/": operator.truediv,
    "Mod": numbers.float_remainder,
    "^": numbers.power,
}


def narrowed(kind: Type, value: Any) -> Constant:
    return Constant(kind, numbers.fit(value, kind) if isinstance(kind, Number) else value)


def zero(kind: Type) -> Constant:
    if isinstance(kind, Number):
        return Constant(kind, 0.0 if kind.is_real else 0)
    return Constant(kind, "" if kind is STRING else None)


def cast(constant: Constant, kind: Type) -> Constant:
    match constant.value, constant.type, kind:
        case str(text), _, Number() as wanted:
            return Constant(kind, numbers.from_string(text, wanted))
        case int(value) | float(value), Number() as source, Number() as wanted:
            return Constant(kind, numbers.convert(value, source, wanted))
        case int(value) | float(value), Number() as source, _:
            return Constant(kind, numbers.to_string(value, source))
    raise AssertionError(constant)


def unary(name: str, operand: Constant) -> Constant:
    return narrowed(operand.type, UNARY[name](operand.value))


def binary(name: str, left: Constant, right: Constant) -> Constant:
    kind = left.type
    if name in SHIFTS and isinstance(kind, Number):
        return narrowed(kind, numbers.shift(name, int_of(left), int_of(right), kind.bits))
    operations = ON_INTEGERS if isinstance(left.value, int) else ON_REALS
    return narrowed(kind, operations[name](left.value, right.value))


def compare(name: str, left: Constant, right: Constant) -> Constant:
    return Constant(INT, int(numbers.COMPARISONS[name](left.value, right.value)))
