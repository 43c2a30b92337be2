"""The values of numbers as they are written."""

import math
import re

from blitzc import numbers
from blitzc.datatypes import INT, NUMBERS, UINT, ULONG, Number
from blitzc.diagnostics import CompileError
from blitzc.lexer import Token

BY_SUFFIX = {suffix: kind for kind in NUMBERS for suffix in kind.suffixes}
PARTS = r"""(?x)
    (?: 0x (?P<hex> [\da-f]+ ) | 0b (?P<binary> [01]+ ) | (?P<decimal> \d*\.?\d* (?:e[-+]?\d+)? ) )
    \.? (?P<suffix> \w* )"""


def exact_value(text: str) -> int:
    """For `12`, `$FF` and `%101`."""
    base = {"$": 16, "%": 2}.get(text[0])
    return int(text[1:], base) if base else numbers.integer_in(text)


def integer_value(text: str) -> int:
    return numbers.wrap(exact_value(text))


def is_decimal(text: str) -> bool:
    return not text.lower().startswith(("0x", "0b"))


def typed_number(token: Token, *, is_negative: bool = False) -> tuple[float, Number | None]:
    """Return the value and the type. Without a suffix there is no type, and the value is exact."""
    _, text, position = token
    parts = re.fullmatch(PARTS, text.lower())
    assert parts
    decimal, suffix, sign = parts["decimal"], parts["suffix"], "-" * is_negative
    if decimal:
        whole = numbers.integer_in(sign + decimal)
    else:
        whole = int(parts["hex"], 16) if parts["hex"] else int(parts["binary"], 2)
    if not suffix:
        return whole, None
    kind = BY_SUFFIX.get(suffix) or (UINT if whole <= UINT.highest else ULONG)
    shown = f"'{sign}{text[:40]}'"
    if kind.is_real:
        exact = float(sign + decimal) if decimal else whole if whole < 1 << 1023 else math.inf
        if math.isinf(value := numbers.nearest(exact, kind)):
            raise CompileError(position, f"{shown} is too large for {kind.description}")
        return value, kind
    if not decimal:
        if whole.bit_length() > kind.bits:
            raise CompileError(
                position, f"{shown} has more than the {kind.bits} bits of {kind.description}"
            )
        return numbers.wrap(whole, kind), kind
    if not kind.lowest <= whole <= kind.highest:
        limits = f"{kind.lowest:,} to {kind.highest:,}"
        raise CompileError(
            position, f"{shown} is outside the range of {kind.description}, {limits}"
        )
    return whole, kind


def out_of_range(text: str, value: int) -> str:
    """Return the warning for an int that has become another value."""
    text = text.replace("$", "0x").replace("%", "0b")  # which take suffixes
    wider = "i64" if not is_decimal(text) or numbers.integer_in(text) < 1 << 63 else ".d"
    shown = text if len(text) <= 40 else f"{text[:40]}..."
    problem = f"{shown} is too large for {INT.description}, and becomes {value}"
    return f"{problem}; write {shown}{wider} to keep it"
