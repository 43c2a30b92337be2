"""Slips in a language in which any unknown name is a new int."""

from blitzc import typed
from blitzc.checker.scope import Scope
from blitzc.datatypes import VOID
from blitzc.diagnostics import Diagnostics, suggestion

Finding = tuple[str, str]  # a message, and the name of its warning
LIKENESS = 0.75  # from which one name is taken for a misspelling of another


def warn_of_variables(scope: Scope, main: Scope, diagnostics: Diagnostics) -> None:
    variables = scope.function.locals + (scope.globals.program.globals if scope is main else [])
    for variable in variables:
        if finding := finding_of(variable, scope, main):
            diagnostics.warn(variable.position, *finding)
    for variable in () if scope is main else scope.locals.values():
        hidden = scope.globals.entities.get(variable.name.lower())
        if isinstance(hidden, typed.Variable):
            kind = "parameter" if variable.is_parameter else "Local"
            diagnostics.warn(
                variable.position,
                f"the {kind} '{variable.name}' hides the Global of that name",
                "shadowing-parameter" if variable.is_parameter else "shadowed-global",
            )


def finding_of(variable: typed.Variable, scope: Scope, main: Scope) -> Finding | None:
    name = variable.name
    is_unread = variable in scope.implicit and variable in scope.computed and not variable.is_read
    is_mains_too = scope is not main and name.lower() in main.locals
    if is_mains_too and variable in scope.implicit and (variable.is_read_first or is_unread):
        message = f"'{name}' is a new local here: the main program's '{name}' is not Global"
        return message, "not-global"
    if variable.is_read and not variable.is_written:
        return explain_unwritten(variable, scope)
    is_constant = scope is main and name.isupper()  # as in a table of key codes
    if is_unread and not is_constant and not is_read_misspelt(name, scope):
        return maybe_misspelt(name, scope, "is written but never read", "unread-variable")
    return None


def is_read_misspelt(name: str, scope: Scope) -> bool:
    """Then the warning is at the read."""
    unwritten = (variable.name for variable in scope.implicit if not variable.is_written)
    return bool(suggestion(name, unwritten, LIKENESS))


def explain_unwritten(variable: typed.Variable, scope: Scope) -> Finding:
    name, key, shared = variable.name, variable.name.lower(), scope.globals
    if variable not in scope.implicit:
        return f"'{name}' is read but never written", "unwritten-variable"
    callee = shared.functions.get(key) or shared.commands.get(key)
    if callee and callee.result is not VOID and not getattr(callee, "is_intrinsic", False):
        message = f"'{name}' without parentheses is a variable; to call it, write {callee.name}()"
        return message, "missing-parentheses"
    return maybe_misspelt(name, scope, "is read but never written", "unwritten-variable")


def maybe_misspelt(name: str, scope: Scope, fault: str, otherwise: str) -> Finding:
    """A name that is itself never written, or never read, is no better."""
    sound = (
        spelling
        for spelling, each in scope.spellings().items()
        if not isinstance(each, typed.Variable)
        or each not in scope.implicit
        or (each.is_written and each.is_read)
        or (each.is_written and otherwise == "unwritten-variable")
    )
    hint = suggestion(name, sound, LIKENESS)
    return f"'{name}' {fault}{hint}", "misspelt-variable" if hint else otherwise
