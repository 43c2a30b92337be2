"""The instructions for each operation on numbers, worked out from the description of their type."""

import struct

from blitzc import numbers
from blitzc.checker.folding import SHIFTS
from blitzc.datatypes import DOUBLE, FLOAT, HALF, INT, LONG, ULONG, Number
from blitzc.lowering import ir
from blitzc.lowering.builder import Builder
from blitzc.lowering.ir import Value
from blitzc.lowering.layout import ir_type

INTEGER_OPERATIONS = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "And": "and",
    "Or": "or",
    "Lor": "or",
    "Xor": "xor",
    "Shl": "shl",
    "Shr": "lshr",
    "Sar": "ashr",
}
DIVISIONS = {"/": "div", "Mod": "rem"}
REAL_OPERATIONS = {"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv", "Mod": "frem"}
EQUALITIES = {"=": "eq", "<>": "ne"}
ORDERS = {"<": "lt", ">": "gt", "<=": "le", ">=": "ge"}
DOUBLE_PREDICATES = {"=": "oeq", "<>": "une", "<": "olt", ">": "ogt", "<=": "ole", ">=": "oge"}
# For floats, as on the x87: what NaN does to an order depends on which operand was loaded first.
LEFT_FIRST_PREDICATES = {"=": "ueq", "<>": "one", "<": "olt", ">": "ugt", "<=": "ole", ">=": "uge"}
RIGHT_FIRST_PREDICATES = LEFT_FIRST_PREDICATES | {"<": "ult", ">": "ogt", "<=": "ule", ">=": "oge"}
# The types that the runtime's functions take and give, besides Int and Float.
WIDEST = {(False, True): LONG, (False, False): ULONG, (True, True): DOUBLE}


def constant(value: float, kind: Number) -> Value:
    if kind is HALF:
        (value,) = struct.unpack("<h", numbers.half_bits(value))
    elif kind.is_real:
        return ir.floating(value, ir_type(kind))
    return ir.integer(int(value), ir_type(kind))


def helper(kind: Number, name: str) -> str:
    """Return a function of integers.ll or reals.ll."""
    return f"@{kind.name.lower()}.{name}"


def sign_letter(kind: Number) -> str:
    return "s" if kind.is_signed else "u"


def binary(builder: Builder, kind: Number, operator: str, left: Value, right: Value) -> Value:
    """A divisor must be one for which the processor does not trap."""
    if operator == "^":
        return builder.call(helper(kind, "power"), left, right)
    if kind.is_real:
        return builder.binary(REAL_OPERATIONS[operator], left, right)
    if operator in DIVISIONS:
        return builder.binary(sign_letter(kind) + DIVISIONS[operator], left, right)
    if operator in SHIFTS:
        right = builder.binary("and", right, constant(kind.bits - 1, kind))
    return builder.binary(INTEGER_OPERATIONS[operator], left, right)


def checked_division(kind: Number, operator: str) -> str:
    """Return a helper that takes any divisor, and the line."""
    return helper(kind, sign_letter(kind) + DIVISIONS[operator])


def unary(builder: Builder, kind: Number, operator: str, operand: Value) -> Value:
    if operator == "PowTwo":
        return binary(builder, kind, "*", operand, operand)
    if operator == "-" and kind.is_real:
        return builder.compute(operand.type, f"fneg {operand}")
    if operator == "-":
        return builder.binary("sub", constant(0, kind), operand)
    if kind.is_signed:
        return builder.call(helper(kind, operator.lower()), operand)
    if operator == "Abs":
        return operand
    is_positive = builder.compare("icmp ne", operand, constant(0, kind))
    return builder.convert("zext", is_positive, operand.type)


def predicate(kind: Number, operator: str, *, right_first: bool = False) -> str:
    if kind is FLOAT:
        predicates = RIGHT_FIRST_PREDICATES if right_first else LEFT_FIRST_PREDICATES
        return f"fcmp {predicates[operator]}"
    if kind.is_real:
        return f"fcmp {DOUBLE_PREDICATES[operator]}"
    return f"icmp {EQUALITIES.get(operator) or sign_letter(kind) + ORDERS[operator]}"


def convert(builder: Builder, value: Value, source: Number, kind: Number) -> Value:
    if source is kind:
        return value
    if source is FLOAT and kind is INT:
        return builder.call("@float.to_int", value)
    if source.is_real and not kind.is_real:
        return clamp(builder, value, source, kind)
    if source is HALF:
        bits = builder.convert("zext", value, ir_type(INT))
        return convert(builder, builder.call("@bb_half_to_float", bits), FLOAT, kind)
    if kind is HALF:
        bits = builder.call("@bb_double_to_half", convert(builder, value, source, DOUBLE))
        return builder.convert("trunc", bits, ir_type(HALF))
    is_wider = kind.bits > source.bits
    if source.is_real:
        operation = "fpext" if is_wider else "fptrunc"
    elif kind.is_real:
        operation = f"{sign_letter(source)}itofp"
    else:
        operation = "trunc" if not is_wider else "sext" if source.is_signed else "zext"
    return builder.convert(operation, value, ir_type(kind))


def clamp(builder: Builder, value: Value, source: Number, kind: Number) -> Value:
    """Return the integer of a type that is nearest to a number."""
    if source.is_real:
        wide = ULONG if kind is ULONG else LONG
        value = convert(builder, value, source, DOUBLE)
        value, source = builder.call(f"@double.to_{wide.name.lower()}", value), wide
    for is_tighter, operator, bound in (
        (kind.lowest > source.lowest, "<", kind.lowest),
        (kind.highest < source.highest, ">", kind.highest),
    ):
        if is_tighter:
            value = extreme(builder, source, operator, constant(bound, source), value)
    return convert(builder, value, source, kind)


def extreme(builder: Builder, kind: Number, operator: str, bound: Value, value: Value) -> Value:
    """Return the bound if the value is beyond it, on the side that the operator names."""
    is_beyond = builder.compare(predicate(kind, operator), value, bound)
    return builder.compute(value.type, f"select {is_beyond}, {bound}, {value}")


def carrier(kind: Number) -> Number:
    """Return the type in which the runtime takes or gives a number."""
    return kind if kind in (INT, FLOAT) else WIDEST[kind.is_real, kind.is_signed]


def to_string(builder: Builder, value: Value, kind: Number) -> Value:
    carried = FLOAT if kind is HALF else carrier(kind)
    value = convert(builder, value, kind, carried)
    return builder.call(f"@bb_{carried.name.lower()}_to_string", value)


def from_string(builder: Builder, string: Value, kind: Number) -> Value:
    carried = LONG if carrier(kind) is ULONG else carrier(kind)
    value = builder.call(f"@bb_string_to_{carried.name.lower()}", string)
    return convert(builder, value, carried, kind)


def clamp_string(builder: Builder, string: Value, kind: Number) -> Value:
    return convert(
        builder, builder.call("@bb_string_to_clamped", string, *limits(kind)), LONG, kind
    )


def next_data(builder: Builder, kind: Number, line: Value) -> Value:
    carried = carrier(kind)
    if carried in (LONG, ULONG):
        value = builder.call("@bb_data_read_integer", line, *limits(kind))
    else:
        value = builder.call(f"@bb_data_read_{carried.name.lower()}", line)
    return convert(builder, value, carried, kind)


def limits(kind: Number) -> tuple[Value, Value]:
    return constant(kind.lowest, LONG), constant(kind.highest, ULONG)
