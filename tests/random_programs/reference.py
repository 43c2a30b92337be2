"""Blitz's values and operators, written from the language's rules and apart from the compiler.

Python's int, float and str stand for Blitz's three types.
"""

import math
import operator
import re
import struct
from decimal import ROUND_HALF_UP, Context

MAX_STRING = 300

COMPARISONS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
BITWISE = {
    "And": operator.and_,
    "Or": operator.or_,
    "Xor": operator.xor,
    "Shl": lambda value, count: value << count % 32,
    "Shr": lambda value, count: value % 2**32 >> count % 32,
    "Sar": lambda value, count: value >> count % 32,
}
ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "Mod": math.fmod,
    "^": math.pow,
}


class UnsuitableError(Exception):
    """The program runs too long, or does something whose result the language leaves open."""


def fit(value):
    """Wrap an int to 32 bits, and round a float to single precision."""
    if isinstance(value, int):
        return (value + 2**31) % 2**32 - 2**31
    if isinstance(value, str):
        if len(value) > MAX_STRING:
            raise UnsuitableError
        return value
    if value and not 1e-37 < abs(value) < 1e38:
        raise UnsuitableError
    return struct.unpack("f", struct.pack("f", value))[0]


def show_float(value):
    if value == 0:
        return "0.0"
    rounded = Context(prec=6, rounding=ROUND_HALF_UP).create_decimal(value).normalize()
    exponent = rounded.adjusted()
    plain = -3 <= exponent < 8
    whole, _, fraction = f"{rounded if plain else rounded.scaleb(-exponent):f}".partition(".")
    return f"{whole}.{fraction or 0}" if plain else f"{whole}.{fraction}e{exponent:+04}"


def convert(value, kind):
    if isinstance(value, str) and kind is not str:
        number = r"\d+" if kind is int else r"(\d+\.?\d*|\.\d+)(e[+-]?\d+)?"
        prefix = re.match(rf" *[+-]?{number}", value)
        return fit(kind(prefix[0] if prefix else 0))
    if isinstance(value, float) and kind is int:
        return round(value) if abs(value) < 2**31 else -(2**31)
    if isinstance(value, float) and kind is str:
        return show_float(value)
    return fit(kind(value))


def operand_kind(symbol, left, right):
    if symbol in BITWISE:
        return int
    return float if symbol == "^" else max(left, right, key=[int, float, str].index)


def apply(symbol, left, right, *, by_constant=False):
    """`by_constant` says that the right operand is a constant and the left one is not."""
    kind = operand_kind(symbol, type(left), type(right))
    left, right = convert(left, kind), convert(right, kind)
    if symbol in COMPARISONS:
        return int(COMPARISONS[symbol](left, right))
    if symbol in BITWISE:
        return fit(BITWISE[symbol](left, right))
    if kind is int and symbol in ("/", "Mod") and (left, right) == (-(2**31), -1):
        raise UnsuitableError
    if kind is int and symbol == "/" and by_constant and right > 0 and right.bit_count() == 1:
        return left // right
    return fit(kind(ARITHMETIC[symbol](left, right)))


# Name: result, parameters, meaning.
COMMANDS = {
    "Len": (int, [str], len),
    "Asc": (int, [str], lambda text: ord(text[0]) if text else -1),
    "Instr": (int, [str, str], lambda text, part: text.find(part) + 1),
    "Floor": (float, [float], lambda value: float(math.floor(value))),
    "Ceil": (float, [float], lambda value: float(math.ceil(value))),
    "Sin": (float, [float], lambda angle: math.sin(fit(angle * fit(math.pi / 180)))),
    "Trim": (str, [str], str.strip),
    "Lower": (str, [str], str.lower),
    "Replace": (str, [str] * 3, lambda text, old, new: text.replace(old, new) if old else text),
}
