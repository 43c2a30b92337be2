"""The bit functions, and the forms of other commands for the wide types."""

import math

from blitzc import typed
from blitzc.datatypes import BYTE, DOUBLE, INT, Number
from blitzc.lowering import arithmetic, ir
from blitzc.lowering.builder import Builder
from blitzc.lowering.ir import Value
from blitzc.lowering.layout import ir_type
from blitzc.lowering.module import Signature

OF_ANGLES = {"Sin": "sin", "Cos": "cos", "Tan": "tan"}
GIVING_ANGLES = {"ASin": "asin", "ACos": "acos", "ATan": "atan", "ATan2": "atan2"}
ON_DOUBLES = {"Sqr": "sqrt", "Floor": "floor", "Ceil": "ceil", "Exp": "exp", "Log": "log"}
ON_DOUBLES |= {"Log10": "log10", "Min": "minnum", "Max": "maxnum"}
BITS_FOR_A_DIGIT = {"Hex": 4, "Bin": 1}


def intrinsic(builder: Builder, call: typed.Intrinsic, values: list[Value]) -> Value:
    name, kind, value = call.name, typed.number_of(call.arguments[0]), values[0]
    if name == "Clamp":
        low, high = values[1:]
        is_low = builder.compare(arithmetic.predicate(kind, "<"), value, low)
        capped = arithmetic.extreme(builder, kind, ">", high, value)
        return builder.compute(value.type, f"select {is_low}, {low}, {capped}")
    if kind is DOUBLE:
        return on_doubles(builder, name, values)
    if name in BITS_FOR_A_DIGIT:
        return builder.call("@bb_long_to_digits", value, ir.integer(BITS_FOR_A_DIGIT[name]))
    match name:
        case "Min" | "Max":
            return llvm(builder, kind, arithmetic.sign_letter(kind) + name.lower(), *values)
        case "ByteSwap":
            return value if kind.bits == BYTE.bits else llvm(builder, kind, "bswap", value)
        case "RotL" | "RotR":
            count = arithmetic.convert(builder, values[1], INT, kind)
            return llvm(builder, kind, "fshl" if name == "RotL" else "fshr", value, value, count)
        case "PopCount":
            count = llvm(builder, kind, "ctpop", value)
        case _:
            count = llvm(
                builder, kind, "ctlz" if name == "LeadingZeros" else "cttz", value, ir.FALSE
            )
    return arithmetic.convert(builder, count, kind, INT)


def on_doubles(builder: Builder, name: str, values: list[Value]) -> Value:
    if name in OF_ANGLES:
        radians = builder.binary("fmul", values[0], arithmetic.constant(math.radians(1), DOUBLE))
        return llvm(builder, DOUBLE, OF_ANGLES[name], radians)
    if name in GIVING_ANGLES:
        radians = llvm(builder, DOUBLE, GIVING_ANGLES[name], *values)
        return builder.binary("fmul", radians, arithmetic.constant(math.degrees(1), DOUBLE))
    return llvm(builder, DOUBLE, ON_DOUBLES[name], *values)


def llvm(builder: Builder, kind: Number, name: str, *arguments: Value) -> Value:
    symbol = f"@llvm.{name}.{'f' if kind.is_real else 'i'}{kind.bits}"
    builder.module.declare(symbol, Signature(ir_type(kind), [each.type for each in arguments]), "")
    return builder.call(symbol, *arguments)
