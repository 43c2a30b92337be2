"""The traps of a language in which any unknown name is a new variable."""

from blitzc import typed
from blitzc.checker.scope import Scope
from blitzc.datatypes import VOID
from blitzc.diagnostics import Diagnostics, suggestion


def warn_of_unwritten(scope: Scope, main: Scope, diagnostics: Diagnostics) -> None:
    variables = scope.function.locals + (scope.globals.program.globals if scope is main else [])
    for variable in variables:
        name = variable.name
        is_mains_too = scope is not main and name.lower() in main.locals
        if is_mains_too and variable.is_read_first and variable in scope.implicit:
            message = f"'{name}' is a new local here: the main program's '{name}' is not Global"
            diagnostics.warn(variable.position, message)
        elif variable.is_read and not variable.is_written:
            diagnostics.warn(variable.position, explain(variable, scope))


def explain(variable: typed.Variable, scope: Scope) -> str:
    name, key, shared = variable.name, variable.name.lower(), scope.globals
    unwritten = f"'{name}' is read but never written"
    if variable not in scope.implicit:
        return unwritten
    callee = shared.functions.get(key) or shared.commands.get(key)
    if callee and callee.result is not VOID:
        return f"'{name}' without parentheses is a variable; to call it, write {callee.name}()"
    known = {**shared.entities, **scope.locals}
    return unwritten + suggestion(name, (getattr(known[key], "name", key) for key in known))
