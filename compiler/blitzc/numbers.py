"""Blitz's arithmetic and conversions on constants. They give what a running program would."""

import ctypes
import math
import re

INT_MIN = -(1 << 31)

INT_PREFIX = re.compile(r"\s*([+-]?)(\d*)", re.ASCII)
FLOAT_PREFIX = re.compile(r"\s*[+-]?(\d+\.?\d*|\.\d+)([ed][+-]?\d+)?", re.ASCII | re.IGNORECASE)


def wrap(value: int) -> int:
    return (value - INT_MIN) % (1 << 32) + INT_MIN


def single(value: float) -> float:
    return ctypes.c_float(value).value


def float_to_int(value: float) -> int:
    return round(value) if INT_MIN <= value < -INT_MIN else INT_MIN


def string_to_int(text: str) -> int:
    match = INT_PREFIX.match(text)
    assert match
    # Earlier digits add multiples of 2^32.
    return wrap(int(f"{match[1]}0{match[2][-32:]}"))


def string_to_float(text: str) -> float:
    match = FLOAT_PREFIX.match(text)
    return single(float(match[0].lower().replace("d", "e"))) if match else 0.0


def float_to_string(value: float) -> str:
    if math.isnan(value):
        return "NaN"
    sign = "-" if value < 0 else ""
    if math.isinf(value):
        return f"{sign}Infinity"
    # Seventeen digits, then six with a half rounded up.
    mantissa, exponent_text = f"{abs(value):.16e}".split("e")
    rounded = str((int(mantissa.replace(".", "")[:7]) + 5) // 10)
    exponent = int(exponent_text) + (len(rounded) > 6)
    digits = rounded.rstrip("0") or "0"
    if not -3 <= exponent < 8:
        return f"{sign}{digits[0]}.{digits[1:]}e{exponent:+04}"
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{digits}"
    digits = digits.ljust(exponent + 2, "0")
    return f"{sign}{digits[: exponent + 1]}.{digits[exponent + 1 :]}"


def divide(dividend: int, divisor: int) -> int:
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


def float_remainder(dividend: float, divisor: float) -> float:
    return math.nan if math.isinf(dividend) else math.fmod(dividend, divisor)


def power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except (ValueError, OverflowError):
        if base < 0 and not exponent.is_integer():
            return math.nan
        return math.copysign(math.inf, base if exponent % 2 == 1 else 1)
