"""Operators and casts, applied to constants."""

import operator
from collections.abc import Callable
from typing import Any

from blitzc import numbers
from blitzc.datatypes import FLOAT, INT, STRING, Type, Value
from blitzc.typed import Constant

Operation = Callable[..., Any]

CASTS: dict[tuple[Type, Type], Operation] = {
    (INT, FLOAT): numbers.single,
    (INT, STRING): str,
    (FLOAT, INT): numbers.float_to_int,
    (FLOAT, STRING): numbers.float_to_string,
    (STRING, INT): numbers.string_to_int,
    (STRING, FLOAT): numbers.string_to_float,
}
UNARY: dict[str, Operation] = {
    "-": operator.neg,
    "Abs": abs,
    "Sgn": lambda x: (x > 0) - (x < 0),
    "PowTwo": lambda x: x * x,
}
COMPARISONS: dict[str, Operation] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
BITWISE: dict[str, Operation] = {
    "And": operator.and_,
    "Or": operator.or_,
    "Lor": lambda a, b: int(bool(a or b)),
    "Xor": operator.xor,
    "Shl": lambda a, b: a << b % 32,
    "Shr": lambda a, b: a % (1 << 32) >> b % 32,
    "Sar": lambda a, b: a >> b % 32,
}
RING: dict[str, Operation] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
BINARY: dict[Type, dict[str, Operation]] = {
    INT: RING | BITWISE | {"/": numbers.divide, "Mod": lambda a, b: a - b * numbers.divide(a, b)},
    FLOAT: RING | {"/": operator.truediv, "Mod": numbers.float_remainder, "^": numbers.power},
    STRING: {"+": operator.add},
}


def narrowed(kind: Type, value: Any) -> Constant:
    if kind is INT:
        return Constant(kind, numbers.wrap(value))
    return Constant(kind, numbers.single(value) if kind is FLOAT else value)


def zero(kind: Type) -> Constant:
    zeros: dict[Type, Value] = {INT: 0, FLOAT: 0.0, STRING: ""}
    return Constant(kind, zeros.get(kind))


def cast(constant: Constant, kind: Type) -> Constant:
    return Constant(kind, CASTS[constant.type, kind](constant.value))


def unary(name: str, operand: Constant) -> Constant:
    return narrowed(operand.type, UNARY[name](operand.value))


def binary(name: str, left: Constant, right: Constant) -> Constant:
    return narrowed(left.type, BINARY[left.type][name](left.value, right.value))


def compare(name: str, left: Constant, right: Constant) -> Constant:
    return Constant(INT, int(COMPARISONS[name](left.value, right.value)))
