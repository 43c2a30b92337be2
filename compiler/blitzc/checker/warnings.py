"""Lints for a language in which any unknown name is a new int."""

from blitzc import numbers, syntax, typed
from blitzc.checker.scope import Scope
from blitzc.datatypes import FLOAT, VOID
from blitzc.diagnostics import Diagnostics, suggestion
from blitzc.dialects import PASS_TSS


def warn_of_variables(scope: Scope, main: Scope, diagnostics: Diagnostics) -> None:
    variables = scope.function.locals + (scope.globals.program.globals if scope is main else [])
    for variable in variables:
        if message := lint_of(variable, scope, main):
            diagnostics.lint(variable.position, message)


def warn_of_infinity(scope: Scope, diagnostics: Diagnostics) -> None:
    """This is the one keyword of TSS that another dialect takes without an error."""
    variable = scope.locals.get("infinity")
    if variable and variable in scope.implicit and not variable.is_written:
        message = f"'{variable.name}' is a variable here, and is always 0; {PASS_TSS}"
        diagnostics.warn(variable.position, message)


def unguarded_object(left: typed.Expression, right: typed.Expression) -> str | None:
    """Return the p of `p <> Null And p\\x`, which is only safe where And short-circuits."""
    if isinstance(left, typed.Binary) and left.operator == "And":
        left = left.right
    match left:
        case typed.Compare(
            operator="<>", left=typed.Variable() as tested, right=typed.Constant(value=None)
        ):
            pending = [right]
            while pending:
                part = pending.pop()
                if isinstance(part, typed.Field) and part.owner is tested:
                    return tested.name
                pending += typed.operands(part)
    return None


def lint_of(variable: typed.Variable, scope: Scope, main: Scope) -> str | None:
    name = variable.name
    is_unread = variable in scope.implicit and variable in scope.computed and not variable.is_read
    is_mains_too = scope is not main and name.lower() in main.locals
    if is_mains_too and variable in scope.implicit and (variable.is_read_first or is_unread):
        return f"'{name}' is a new local here: the main program's '{name}' is not Global"
    if variable.is_read and not variable.is_written:
        return explain_unwritten(variable, scope)
    if is_unread and not is_read_misspelt(name, scope):
        return f"'{name}' is written but never read{scope.nearest_name(name)}"
    return None


def is_read_misspelt(name: str, scope: Scope) -> bool:
    """Then the warning is at the read."""
    unwritten = (variable.name for variable in scope.implicit if not variable.is_written)
    return bool(suggestion(name, unwritten))


def explain_unwritten(variable: typed.Variable, scope: Scope) -> str:
    name, key, shared = variable.name, variable.name.lower(), scope.globals
    unwritten = f"'{name}' is read but never written"
    if variable not in scope.implicit:
        return unwritten
    callee = shared.functions.get(key) or shared.commands.get(key)
    if callee and callee.result is not VOID:
        return f"'{name}' without parentheses is a variable; to call it, write {callee.name}()"
    return unwritten + scope.nearest_name(name)


def fraction_in(value: typed.Expression) -> float | None:
    """Return a constant that is not whole, be it all of the value or a term added to an int."""
    match value:
        case typed.Constant(value=float(number)) if number % 1 > 0:
            return number
        case typed.Binary(operator="+" | "-", left=typed.Cast(), right=typed.Constant()):
            return fraction_in(value.right) if value.type is FLOAT else None
    return None


def lost_fraction(node: syntax.Expression, value: typed.Expression, holder: str) -> str | None:
    """Rounding what is computed is everyday Blitz. A fraction that is written out is a slip."""
    fraction = fraction_in(value)
    is_computed = isinstance(value, typed.Constant) and isinstance(node, syntax.Binary)
    if fraction is None or is_computed:
        return None
    lost = f"'{holder}' is an int, so the fraction of {numbers.to_string(fraction, FLOAT)} is lost"
    return f"{lost}; a float is declared with '#'"
