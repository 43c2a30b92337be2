"""Follows every path through a function, to see that it writes its Out and InOut parameters."""

from blitzc import typed
from blitzc.commands import Command
from blitzc.diagnostics import CompileError, Diagnostics
from blitzc.syntax import IN_OUT

# The parameters that may still be unwritten at a point. Where no path leads, there are none.
Unwritten = frozenset[typed.Expression]
NONE: Unwritten = frozenset()


def check_outputs(function: typed.Function, diagnostics: Diagnostics) -> None:
    if not function.outputs:
        return
    paths = Paths()
    at_end = paths.block(function.body, frozenset(function.outputs))
    for position, unwritten in [*paths.returns, (function.end, at_end)]:
        for parameter in (each for each in function.outputs if each in unwritten):
            subject = f"the {parameter.mode} parameter '{parameter.name}'"
            message = f"{subject} is not written on every path to here"
            if parameter.mode == IN_OUT:
                diagnostics.warn(position, message, "inout-parameter-unwritten")
            else:
                diagnostics.report(CompileError(position, message))


def after(expression: typed.Expression, unwritten: Unwritten) -> Unwritten:
    pending = [expression]
    while pending and unwritten:
        match part := pending.pop():
            case typed.Output():
                unwritten -= {part.place}
            case typed.Call(callee=Command(name=name, binding=None)):
                if name.lower() in typed.ENDING_THE_PROGRAM:
                    return NONE
        pending += [part.left] if isinstance(part, typed.Lazy) else typed.operands(part)
    return unwritten


def is_always(condition: typed.Expression, truth: bool) -> bool:
    return isinstance(condition, typed.Constant) and bool(condition.value) == truth


class Paths:
    def __init__(self) -> None:
        self.returns: list[tuple[int, Unwritten]] = []  # each with its position
        self.exits: list[Unwritten] = []  # for each loop that is open

    def block(self, statements: typed.Block, unwritten: Unwritten) -> Unwritten:
        for statement in statements:
            unwritten = self.statement(statement, unwritten)
        return unwritten

    def statement(self, statement: typed.Statement, unwritten: Unwritten) -> Unwritten:
        match statement:
            case typed.Assign(target=target):
                return after(target, after(statement.value, unwritten)) - {target}
            case typed.Evaluate() | typed.Delete() | typed.Insert():
                return after(statement.value, unwritten)
            case typed.Choice():
                return self.choice(statement, unwritten)
            case typed.Loop():
                self.exits.append(NONE)
                return self.loop(statement, unwritten) | self.exits.pop()
            case typed.Return(value=value):
                unwritten = after(value, unwritten) if value else unwritten
                self.returns.append((statement.position, unwritten))
                return NONE
            case typed.Exit():
                self.exits[-1] |= unwritten
                return NONE
            case typed.Continue():
                return NONE  # it leads to a point that has been reached with less written
        return unwritten

    def choice(self, choice: typed.Choice, unwritten: Unwritten) -> Unwritten:
        if isinstance(choice, typed.Select):
            unwritten = after(choice.value, unwritten)
        joined = NONE
        for branch in choice.branches:
            unwritten = after(branch.tests[0], unwritten)
            joined |= self.block(branch.body, unwritten)
        return joined | self.block(choice.otherwise, unwritten)

    def loop(self, loop: typed.Loop, unwritten: Unwritten) -> Unwritten:
        """Return what is unwritten when the loop's own test ends it."""
        match loop:
            case typed.Repeat():
                unwritten = after(loop.until, self.block(loop.body, unwritten))
                return NONE if is_always(loop.until, False) else unwritten
            case typed.While():
                unwritten = after(loop.condition, unwritten)
            case typed.For():
                unwritten = after(loop.limit, after(loop.first, unwritten)) - {loop.counter}
            case typed.ForEach():
                unwritten -= {loop.variable}
        self.block(loop.body, unwritten)
        is_endless = isinstance(loop, typed.While) and is_always(loop.condition, True)
        return NONE if is_endless else unwritten
