"""The warnings that come up while checking. blitzc.lints has those that need the whole program."""

from blitzc import numbers, syntax, typed
from blitzc.checker.scope import Scope
from blitzc.commands import Command
from blitzc.datatypes import DOUBLE, FLOAT
from blitzc.diagnostics import Diagnostics
from blitzc.dialects import PASS_TSS


def warn_of_infinity(scope: Scope, diagnostics: Diagnostics) -> None:
    """This is the one keyword of TSS that another dialect takes without an error."""
    variable = scope.locals.get("infinity")
    if variable and variable in scope.implicit and not variable.is_written:
        message = f"'{variable.name}' is a variable here, and is always 0; {PASS_TSS}"
        diagnostics.warn(variable.position, message, "infinity-variable")


def unguarded_object(left: typed.Expression, right: typed.Expression) -> str | None:
    """Return the p of `p <> Null And p\\x`, which is only safe where And short-circuits."""
    if isinstance(left, typed.Binary) and left.operator == "And":
        left = left.right
    match left:
        case typed.Compare(
            operator="<>", left=typed.Variable() as tested, right=typed.Constant(value=None)
        ):
            parts = typed.walk(right)
            if any(isinstance(part, typed.Field) and part.owner is tested for part in parts):
                return tested.name
    return None


def fraction_in(value: typed.Expression) -> float | None:
    """Return a constant that is not whole, be it all of the value or a term added to an int."""
    match value:
        case typed.Constant(value=float(number)) if number % 1 > 0:
            return number
        case typed.Binary(operator="+" | "-", left=typed.Cast(), right=typed.Constant()):
            return fraction_in(value.right) if value.type is FLOAT else None
    return None


def warn_of_rounding(
    node: syntax.Expression, value: typed.Expression, holder: str, diagnostics: Diagnostics
) -> None:
    """Rounding what is computed is everyday Blitz. A fraction that is written out is a slip."""
    fraction, is_constant = fraction_in(value), isinstance(value, typed.Constant)
    if fraction is not None and not (is_constant and isinstance(node, syntax.Binary)):
        lost = f"the fraction of {numbers.to_string(fraction, FLOAT)} is lost"
        message = f"'{holder}' is an int, so {lost}; a float is declared with '#'"
        diagnostics.warn(node.position, message, "lost-fraction")
    elif (fraction is not None or not is_constant) and not is_whole(value):
        message = f"'{holder}' is an int, so this float is rounded; Int() says that is meant"
        diagnostics.warn(node.position, message, "float-to-int")


def warn_of_imprecision(value: typed.Expression, position: int, diagnostics: Diagnostics) -> None:
    """For a float that becomes a Double."""
    match value:
        case typed.Constant(value=float(number)) if (
            number % 1 > 0 and float(f"{number:.7g}") != number
        ):
            shown = numbers.to_string(number, DOUBLE)
            message = f"this float is {shown} as a Double; the suffix 'd' keeps all digits"
            diagnostics.warn(position, message, "imprecise-constant")


def is_whole(value: typed.Expression) -> bool:
    match value:
        case typed.Call(callee=Command(name="Floor" | "Ceil")) | typed.Unary(operator="Sgn"):
            return True
        case typed.Binary(operator="^", left=typed.Constant(value=2.0), right=typed.Cast()):
            return True
    return False
