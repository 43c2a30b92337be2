"""The commands whose meaning depends on the types of their arguments."""

from collections.abc import Callable
from functools import reduce

from blitzc import numbers, typed
from blitzc.checker import folding
from blitzc.checker.conversions import as_bits, clamp, common_type
from blitzc.commands import Command
from blitzc.datatypes import ANY, BY_NAME, DOUBLE, INT, LONG, UINT, ULONG, Number, Type

Convert = Callable[[typed.Expression, Type, int], typed.Expression]

MATHS = "Sqr Sin Cos Tan ASin ACos ATan ATan2 Floor Ceil Exp Log Log10".split()  # noqa: SIM905
# For each ordinary command that has them: the other types in which it works.
WIDER_FORMS: dict[str, tuple[Type, ...]] = {
    **dict.fromkeys(MATHS, (DOUBLE,)),
    **dict.fromkeys(("Min", "Max", "Clamp"), (UINT, LONG, ULONG, DOUBLE)),
    **dict.fromkeys(("Hex", "Bin"), (LONG, ULONG)),
}


def is_generic(command: Command) -> bool:
    return command.is_intrinsic or (command.name in WIDER_FORMS and not command.binding)


def generic_call(
    command: Command, values: list[typed.Expression], positions: list[int], convert: Convert
) -> typed.Expression:
    def converted(kinds: list[Type]) -> list[typed.Expression]:
        return list(map(convert, values, kinds, positions))

    name, result = command.name, command.result
    if not command.is_intrinsic:
        kind = reduce(common_type, [INT, *(value.type for value in values)])
        if kind not in WIDER_FORMS[name]:
            kinds: list[Type] = [parameter.type for parameter in command.parameters]
            return typed.Call(result, command, converted(kinds))
        return typed.Intrinsic(
            kind if isinstance(result, Number) else result, name, converted([kind] * len(values))
        )
    if name.lower() in BY_NAME:
        return converted([result])[0]
    if name.startswith("Sat") and isinstance(result, Number):
        return clamp(values[0], result, positions[0])
    kind = as_bits(values[0].type)
    arguments, gives = converted([kind, INT]), kind if result is ANY else result
    constants = [each for each in arguments if isinstance(each, typed.Constant)]
    if len(constants) == len(arguments):
        value, *count = map(typed.int_of, constants)
        return folding.narrowed(gives, numbers.on_bits(name, value, kind.bits, *count))
    return typed.Intrinsic(gives, name, arguments)
