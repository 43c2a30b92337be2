"""Blitz's values and operators, written from the language's rules and apart from the compiler.

Python's int, float and str stand for Blitz3D's three types, and subclasses for the other numbers.
"""

import math
import operator
import re
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

import numpy as np

MAX_STRING = 300

Byte, UByte, Short, UShort, UInt, Long, ULong = (
    type(name, (int,), {}) for name in ("Byte", "UByte", "Short", "UShort", "UInt", "Long", "ULong")
)
Half, Double = (type(name, (float,), {}) for name in ("Half", "Double"))
RANGES = {
    Byte: np.iinfo(np.int8),
    UByte: np.iinfo(np.uint8),
    Short: np.iinfo(np.int16),
    UShort: np.iinfo(np.uint16),
    int: np.iinfo(np.int32),
    UInt: np.iinfo(np.uint32),
    Long: np.iinfo(np.int64),
    ULong: np.iinfo(np.uint64),
}
REALS = {Half: np.float16, float: np.float32, Double: np.float64}
NAMES = {kind: kind.__name__ for kind in (*RANGES, *REALS)} | {
    int: "Int",
    float: "Float",
    str: "Str",
}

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
    "Shl": lambda value, count: value << count % len(digits(value)),
    "Shr": lambda value, count: int(digits(value), 2) >> count % len(digits(value)),
    "Sar": lambda value, count: signed(digits(value)) >> count % len(digits(value)),
}
ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "Mod": math.fmod,
    "^": lambda base, exponent: base * base if exponent == 2 else math.pow(base, exponent),
}


class UnsuitableError(Exception):
    """The program runs too long, or does something whose result the language leaves open."""


def digits(value):
    """Return an integer's bits, as many as its type has."""
    return np.binary_repr(int(value), RANGES[type(value)].bits)


def signed(bits):
    return int(bits, 2) - int(bits[0]) * 2 ** len(bits)


def fit(value, kind=None):
    """Wrap an integer to a type's bits, and round a real to its precision."""
    kind = kind or (int if isinstance(value, bool) else type(value))
    if kind in RANGES:
        limits = RANGES[kind]
        return kind((int(value) - limits.min) % 2**limits.bits + limits.min)
    if kind is str:
        if len(value) > MAX_STRING:
            raise UnsuitableError
        return value
    least, most = {Half: (0, 65520), float: (1e-37, 1e38), Double: (1e-300, 1e300)}[kind]
    if value and not least < abs(value) < most:
        raise UnsuitableError
    if isinstance(value, int):  # which numpy then rounds once, as C does
        value = (np.int64 if value < 0 else np.uint64)(value)
    return kind(REALS[kind](value))


def saturate(value, kind):
    if isinstance(value, str):
        prefix = re.match(r" *[+-]?\d+", value)
        value = int(prefix[0]) if prefix else 0
    return kind(sorted([RANGES[kind].min, round(value), RANGES[kind].max])[1])


def show_float(value):
    return show(Context(prec=6, rounding=ROUND_HALF_UP).create_decimal(float(value)), 8)


def show_double(value):
    candidates = (Context(prec=count).create_decimal(float(value)) for count in (15, 16, 17))
    return show(next(each for each in candidates if float(each) == value), 16)


def show(decimal, most_places):
    if decimal == 0:
        return "0.0"
    rounded = decimal.normalize()
    exponent = rounded.adjusted()
    plain = -3 <= exponent < most_places
    whole, _, fraction = f"{rounded if plain else rounded.scaleb(-exponent):f}".partition(".")
    return f"{whole}.{fraction or 0}" if plain else f"{whole}.{fraction}e{exponent:+04}"


def convert(value, kind):
    if isinstance(value, str) and kind is not str:
        number = r"\d+" if kind in RANGES else r"(\d+\.?\d*|\.\d+)(e[+-]?\d+)?"
        prefix = re.match(rf" *[+-]?{number}", value)
        return fit((int if kind in RANGES else float)(prefix[0] if prefix else 0), kind)
    if type(value) is float and kind is int:
        return round(value) if abs(value) < 2**31 else -(2**31)
    if isinstance(value, float) and kind in RANGES:
        return saturate(value, kind)
    if isinstance(value, float) and kind is str:
        return show_double(value) if type(value) is Double else show_float(value)
    return fit(str(value) if kind is str else value, kind)


def promote(kind):
    return {Byte: int, UByte: int, Short: int, UShort: int, Half: float}.get(kind, kind)


def bit_kind(kind):
    return kind if kind in RANGES else int


def operand_kind(symbol, left, right):
    if symbol in BITWISE:
        left, right = bit_kind(left), bit_kind(right)
    kinds = {promote(left), promote(right), *[float] * (symbol == "^")}
    if kinds <= RANGES.keys():
        return max(kinds, key=lambda kind: (RANGES[kind].bits, RANGES[kind].min == 0))
    return next(kind for kind in (str, Double, float) if kind in kinds)


def apply(symbol, left, right, *, by_constant=False):
    """`by_constant` says that the right operand is a constant and the left one is not."""
    kind = operand_kind(symbol, type(left), type(right))
    if symbol in BITWISE:
        left, right = (convert(each, bit_kind(type(each))) for each in (left, right))
    left, right = convert(left, kind), convert(right, kind)
    if symbol in COMPARISONS:
        return int(COMPARISONS[symbol](left, right))
    if symbol in BITWISE:
        return fit(BITWISE[symbol](left, right), kind)
    if kind is int and symbol == "/" and by_constant and right > 0 and right.bit_count() == 1:
        return left // right
    if kind in RANGES and symbol in ("/", "Mod"):
        quotient = math.trunc(Fraction(left, right))
        return fit(quotient if symbol == "/" else left - quotient * right, kind)
    try:
        return fit(ARITHMETIC[symbol](left, right), kind)
    except OverflowError:
        raise UnsuitableError from None


def rotate_left(bits, count):
    return int(bits[count % len(bits) :] + bits[: count % len(bits)], 2)


# Name: whether the result has the operand's type, and the meaning, given its bits and a count.
BIT_FUNCTIONS = {
    "PopCount": (False, lambda bits: bits.count("1")),
    "LeadingZeros": (False, lambda bits: len(bits) - len(bits.lstrip("0"))),
    "TrailingZeros": (False, lambda bits: len(bits) - len(bits.rstrip("0"))),
    "ByteSwap": (True, lambda bits: int("".join(reversed(re.findall(".{8}", bits))), 2)),
    "RotL": (True, rotate_left),
    "RotR": (True, lambda bits, count: rotate_left(bits, -count)),
}


def sine(degrees):
    kind = type(degrees)
    return math.sin(fit(degrees * fit(math.pi / 180, kind), kind))


# These give a Double for a Double, and otherwise a float.
MATHS = {"Floor": np.floor, "Ceil": np.ceil, "Sqr": np.sqrt, "Sin": sine}

# Name: result, parameters, meaning.
COMMANDS = {
    "Len": (int, [str], len),
    "Asc": (int, [str], lambda text: ord(text[0]) if text else -1),
    "Instr": (int, [str, str], lambda text, part: text.find(part) + 1),
    "Trim": (str, [str], str.strip),
    "Lower": (str, [str], str.lower),
    "Replace": (str, [str] * 3, lambda text, old, new: text.replace(old, new) if old else text),
}
