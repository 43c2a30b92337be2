"""Statements that never run, and functions that end without a Return."""

from blitzc import syntax
from blitzc.checker.scope import Scope
from blitzc.datatypes import STRING, Struct, Type
from blitzc.diagnostics import Diagnostics
from blitzc.typed import ENDING_THE_PROGRAM


def zero_of(kind: Type) -> str:
    return "Null" if isinstance(kind, Struct) else '""' if kind is STRING else "0"


def blocks_in(statement: syntax.Statement) -> list[syntax.Block]:
    if isinstance(statement, syntax.If | syntax.Select):
        return [*(branch.body for branch in statement.branches), statement.otherwise]
    return [statement.body] if isinstance(statement, syntax.Loop) else []


def has_label(statement: syntax.Statement) -> bool:
    inner = (each for block in blocks_in(statement) for each in block)
    return isinstance(statement, syntax.Label) or any(map(has_label, inner))


def truth_of(condition: syntax.Expression) -> bool | None:
    is_known = isinstance(condition, syntax.Literal) and isinstance(condition.value, int)
    return bool(getattr(condition, "value", None)) if is_known else None


class Flow:
    """Any label counts as reached, and any condition but an endless loop's as open."""

    def __init__(self, scope: Scope, diagnostics: Diagnostics) -> None:
        self.scope = scope
        self.diagnostics = diagnostics
        self.returns: list[syntax.Return] = []
        self.ways_out: set[type] = set()  # the Exits and Continues of the innermost loop

    def warn_of_function(self, node: syntax.Function) -> None:
        completes, function = self.completes(node.body), self.scope.function
        values = [each.value for each in self.returns if each.value]
        is_used = function.unique_name in self.scope.globals.used_results
        name, zero = f"'{function.name}'", zero_of(function.result)
        if values and completes:
            # A search or a test often leaves its Null or False unsaid.
            is_test = all(getattr(each, "value", None) in (0, 1) for each in values)
            is_slip = is_used and not is_test and not isinstance(function.result, Struct)
            message = f"{name} can reach its end without a Return, and then gives {zero}"
            warning = "missing-return" if is_slip else "implicit-return"
            self.diagnostics.warn(node.end, message, warning)
        elif is_used and not values and (completes or self.returns):
            message = f"{name} has no Return with a value, but its result, {zero}, is used"
            self.diagnostics.warn(node.end, message, "missing-return")

    def completes(self, block: syntax.Block) -> bool:
        """Return whether its end can be reached."""
        is_reached, is_reported = True, False
        for statement in block:
            if is_reached or has_label(statement):
                is_reached, is_reported = self.passes(statement), False
            elif not is_reported and not self.is_harmless(statement):
                self.diagnostics.warn(statement.position, "this can never run", "dead-code")
                is_reported = True
        return is_reached

    def passes(self, statement: syntax.Statement) -> bool:
        match statement:
            case syntax.If() | syntax.Select():
                return any(list(map(self.completes, blocks_in(statement))))
            case syntax.Loop():
                return self.loop_ends(statement)
            case syntax.Return():
                self.returns.append(statement)
            case syntax.Exit() | syntax.Continue():
                self.ways_out.add(type(statement))
        return not self.leaves(statement)

    def loop_ends(self, loop: syntax.Loop) -> bool:
        outer, self.ways_out = self.ways_out, set()
        goes_round = self.completes(loop.body) or syntax.Continue in self.ways_out
        is_left, self.ways_out = syntax.Exit in self.ways_out, outer
        match loop:
            case syntax.While():
                return is_left or not truth_of(loop.condition)
            case syntax.Repeat():
                is_endless = not loop.until or truth_of(loop.until) is False
                return is_left or (goes_round and not is_endless)
        return True

    def leaves(self, statement: syntax.Statement) -> bool:
        if isinstance(statement, syntax.Evaluate):
            key = statement.call.name.key
            return key in ENDING_THE_PROGRAM and key not in self.scope.globals.functions
        if isinstance(statement, syntax.Jump):
            return statement.keyword == "Goto"
        return isinstance(statement, syntax.Return | syntax.Exit | syntax.Continue)

    def is_harmless(self, statement: syntax.Statement) -> bool:
        """A second way out is only caution, and a bare declaration holds wherever it stands."""
        is_bare = isinstance(statement, syntax.Declaration) and not statement.value
        return is_bare or self.leaves(statement)
