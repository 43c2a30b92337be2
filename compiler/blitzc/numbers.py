"""Blitz's arithmetic and conversions on constants. They give what a running program would."""

import ctypes
import math
import operator
import re
import struct
from collections.abc import Callable
from typing import Any

from blitzc.datatypes import DOUBLE, FLOAT, INT, Number

INT_PREFIX = re.compile(r"\s*([+-]?)0*(\d*)", re.ASCII)
FLOAT_PREFIX = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)([ed][+-]?\d+)?", re.ASCII | re.IGNORECASE)
# More digits than these are beyond every integer type, and the earlier ones add multiples of 2^64.
TELLING_DIGITS = 64
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


def wrap(value: int, kind: Number = INT) -> int:
    return (value - kind.lowest) % (1 << kind.bits) + kind.lowest


def clamp(value: float, kind: Number) -> int:
    return 0 if math.isnan(value) else round(max(kind.lowest, min(value, kind.highest)))


def single(value: float) -> float:
    return ctypes.c_float(value).value


def half_bits(value: float) -> bytes:
    try:
        return struct.pack("<e", float(value))
    except OverflowError:
        return struct.pack("<e", math.copysign(math.inf, value))


def nearest(value: float, kind: Number) -> float:
    """Round to a real type."""
    if kind is DOUBLE:
        return float(value)
    if isinstance(value, int) and (excess := value.bit_length() - 53) > 0:
        # Rounding first to a double could make a tie of what is none.
        value = (value >> excess | bool(value % (1 << excess))) << excess
    return single(value) if kind is FLOAT else float(struct.unpack("<e", half_bits(value))[0])


def fit(value: float, kind: Number) -> float:
    """Return what a type makes of the exact result of an operation."""
    return nearest(value, kind) if kind.is_real else wrap(int(value), kind)


def convert(value: float, source: Number, kind: Number) -> float:
    if source is FLOAT and kind is INT:  # as in Blitz3D
        return round(value) if INT.lowest <= value <= INT.highest else INT.lowest
    return clamp(value, kind) if source.is_real and not kind.is_real else fit(value, kind)


def integer_in(text: str) -> int:
    """Return the number that a text begins with, or one that wraps and clamps as it does."""
    match = INT_PREFIX.match(text)
    assert match
    sign, digits = match.groups()
    return int(f"{sign}{int(len(digits) > TELLING_DIGITS)}{digits[-TELLING_DIGITS:]}")


def from_string(text: str, kind: Number) -> float:
    if not kind.is_real:
        return wrap(integer_in(text), kind)
    match = FLOAT_PREFIX.match(text)
    return nearest(float(match[0].lower().replace("d", "e")), kind) if match else 0.0


def to_string(value: float, kind: Number) -> str:
    if not kind.is_real:
        return str(value)
    if math.isnan(value):
        return "NaN"
    sign = "-" if value < 0 else ""
    if math.isinf(value):
        return f"{sign}Infinity"
    digits, exponent = (exact_digits if kind is DOUBLE else six_digits)(abs(value))
    digits = digits.rstrip("0") or "0"
    if not -3 <= exponent < (16 if kind is DOUBLE else 8):
        return f"{sign}{digits[0]}.{digits[1:]}e{exponent:+04}"
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{digits}"
    digits = digits.ljust(exponent + 2, "0")
    return f"{sign}{digits[: exponent + 1]}.{digits[exponent + 1 :]}"


def six_digits(magnitude: float) -> tuple[str, int]:
    """Seventeen digits, then six with a half rounded up. Also return the power of ten."""
    mantissa, exponent = f"{magnitude:.16e}".split("e")
    rounded = str((int(mantissa.replace(".", "")[:7]) + 5) // 10)
    return rounded, int(exponent) + (len(rounded) > 6)


def exact_digits(magnitude: float) -> tuple[str, int]:
    """Fifteen digits, or up to seventeen if it takes them to read back the same double."""
    texts = (f"{magnitude:.{decimals}e}" for decimals in (14, 15, 16))
    mantissa, exponent = next(text for text in texts if float(text) == magnitude).split("e")
    return mantissa.replace(".", ""), int(exponent)


def divide(dividend: int, divisor: int) -> int:
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


def remainder(dividend: int, divisor: int) -> int:
    return dividend - divisor * divide(dividend, divisor)


def shift(name: str, value: int, count: int, bits: int) -> int:
    value, count = value % (1 << bits), count % bits
    if name == "Sar" and value >> bits - 1:
        value -= 1 << bits
    return value << count if name == "Shl" else value >> count


def on_bits(name: str, value: int, bits: int, count: int = 0) -> int:
    """Return the result of one of the bit functions, without a sign."""
    value %= 1 << bits
    match name:
        case "PopCount":
            return value.bit_count()
        case "LeadingZeros":
            return bits - value.bit_length()
        case "TrailingZeros":
            return (value & -value).bit_length() - 1 if value else bits
        case "ByteSwap":
            return int.from_bytes(value.to_bytes(bits // 8, "little"), "big")
    count = (count if name == "RotL" else -count) % bits
    return (value << count | value >> bits - count) % (1 << bits)


def float_remainder(dividend: float, divisor: float) -> float:
    return math.nan if math.isinf(dividend) else math.fmod(dividend, divisor)


def power(base: float, exponent: float) -> float:
    try:
        return base * base if exponent == 2 else math.pow(base, exponent)
    except (ValueError, OverflowError):
        if base < 0 and not exponent.is_integer():
            return math.nan
        return math.copysign(math.inf, base if exponent % 2 == 1 else 1)
