"""The traps of a language in which any unknown name is a new variable."""

from blitzc import typed
from blitzc.checker.scope import Scope
from blitzc.datatypes import VOID
from blitzc.diagnostics import Diagnostics, suggestion


def warn_of_unwritten(scope: Scope, main: Scope, diagnostics: Diagnostics) -> None:
    variables = scope.function.locals + (scope.globals.program.globals if scope is main else [])
    for variable in variables:
        if variable.is_read and not variable.is_written:
            diagnostics.warn(variable.position, explain(variable, scope, main))


def explain(variable: typed.Variable, scope: Scope, main: Scope) -> str:
    name, key, shared = variable.name, variable.name.lower(), scope.globals
    unwritten = f"'{name}' is read but never written"
    if variable not in scope.implicit:
        return unwritten
    if scope is not main and key in main.locals:
        return f"'{name}' is a new local here: the main program's '{name}' is not Global"
    callee = shared.functions.get(key) or shared.commands.get(key)
    if callee and callee.result is not VOID:
        return f"'{name}' without parentheses is a variable; to call it, write {callee.name}()"
    known = {**shared.entities, **scope.locals}
    return unwritten + suggestion(name, (getattr(known[key], "name", key) for key in known))
