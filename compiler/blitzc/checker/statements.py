"""Checks statements. An error abandons one statement, or one heading of a block."""

from collections.abc import Callable
from typing import TypeVar

from blitzc import syntax, typed
from blitzc.checker import folding
from blitzc.checker.conversions import clamp
from blitzc.checker.expressions import ExpressionChecker, is_object
from blitzc.checker.scope import Scope
from blitzc.datatypes import (
    INT,
    INVALID,
    LONG,
    NUMBERS,
    SCALARS,
    UINT,
    VOID,
    Type,
    Vector,
    describe,
    is_integer,
    promoted,
)
from blitzc.diagnostics import CompileError, Diagnostics, suggestion

T = TypeVar("T")

MAX_VECTOR_BOUND = 1 << 24
# A release build of TSS drops these statements, with their arguments.
DEBUG_ONLY = ("debuglog", "stop")
# Stands in for an expression with an error, so that the block around it is still checked.
FAULTY = typed.Constant(INVALID, 0)


def written(target: typed.Expression) -> typed.Expression:
    if isinstance(target, typed.Variable):
        target.is_written = True
    return target


def name_of(place: syntax.Expression) -> str:
    match place:
        case syntax.Name():
            return place.text
        case syntax.Field() | syntax.Element():
            return place.name.text
    assert isinstance(place, syntax.Item)
    return name_of(place.vector)


class StatementChecker(ExpressionChecker):
    def __init__(self, scope: Scope, diagnostics: Diagnostics) -> None:
        super().__init__(scope, diagnostics)
        self.loop_depth = 0
        self.jumps: list[syntax.Name] = []
        self.restores: list[syntax.Name] = []

    def check_body(self, body: syntax.Block) -> None:
        self.scope.function.body = self.block(body)
        for names, labels in (
            (self.jumps, self.scope.labels),
            (self.restores, self.globals.program.data_labels),
        ):
            for name in names:
                if name.key not in labels:
                    where = "this function"
                    if self.scope.is_main or names is self.restores:
                        where = "the main program"
                    message = f"{where} has no label '{name.text}'{suggestion(name.text, labels)}"
                    self.diagnostics.report(CompileError(name.position, message))

    def attempt(self, check: Callable[..., T], *arguments: object) -> T | None:
        try:
            return check(*arguments)
        except CompileError as error:
            self.diagnostics.report(error)
            return None

    def heading(
        self, node: syntax.Expression, kind: Type | None, holder: str = ""
    ) -> typed.Expression:
        """Without a type, it is a condition."""
        if kind is None:
            return self.attempt(self.condition, node) or FAULTY
        return self.attempt(self.value_as, node, kind, holder) or FAULTY

    def block(self, nodes: syntax.Block) -> typed.Block:
        block = []
        for node in nodes:
            try:
                if statement := self.statement(node):
                    block.append(statement)
            except CompileError as error:
                self.diagnostics.report(error)
        return block

    def statement(self, node: syntax.Statement) -> typed.Statement | None:
        position = node.position
        match node:
            case syntax.Assign():
                return self.assignment(node)
            case syntax.If():
                return typed.If(position, self.branches(node, None), self.block(node.otherwise))
            case syntax.Evaluate():
                if (
                    self.globals.is_tss
                    and not self.globals.debug
                    and node.call.name.key in DEBUG_ONLY
                ):
                    return None
                return typed.Evaluate(position, self.call(node.call, is_statement=True))
            case syntax.Declaration():
                return self.declaration(node)
            case syntax.For():
                return self.for_(node)
            case syntax.ForEach():
                variable = self.attempt(self.each_variable, node) or FAULTY
                return typed.ForEach(position, self.loop_body(node), node.end, variable)
            case syntax.While():
                condition = self.heading(node.condition, None)
                return typed.While(position, self.loop_body(node), node.end, condition)
            case syntax.Repeat():
                body = self.loop_body(node)
                until = self.heading(node.until, None) if node.until else folding.zero(INT)
                return typed.Repeat(position, body, node.end, until)
            case syntax.Select():
                value = self.attempt(self.selected, node.value) or FAULTY
                branches = self.branches(node, value.type)
                return typed.Select(position, branches, self.block(node.otherwise), value)
            case syntax.Return():
                return self.return_(node)
            case syntax.Exit():
                self.require_loop(position, "Exit")
                return typed.Exit(position)
            case syntax.Continue():
                self.require_loop(position, "Continue")
                return typed.Continue(position)
            case syntax.Label():
                return self.label(node)
            case syntax.Jump():
                return self.jump(node)
            case syntax.Dim():
                return self.dim(node)
            case syntax.Delete():
                return typed.Delete(position, self.object(node.value, "'Delete'"))
            case syntax.DeleteEach():
                return typed.DeleteEach(position, self.globals.struct(node.type))
            case syntax.Insert():
                value = self.object(node.value, "'Insert'")
                neighbour = self.value_as(node.neighbour, value.type)
                return typed.Insert(position, value, node.before, neighbour)
            case syntax.Read():
                target = written(self.assigned(node.target))
                if target.type not in SCALARS:
                    raise CompileError(position, "Data cannot be read into an object")
                return typed.Assign(position, target, typed.NextData(target.type))
            case syntax.Restore():
                self.restores += [node.label] if node.label else []
                return typed.Restore(position, node.label.key if node.label else None)
            case syntax.Damaged():
                self.scope.invalidate_names(node.tokens)
                return None
        raise AssertionError(node)

    def assignment(self, node: syntax.Assign) -> typed.Assign:
        target = self.assigned(node.target)
        name = name_of(node.target)
        if target.type is INT and isinstance(node.value, syntax.OfType):
            struct = self.globals.struct(node.value.type).name
            message = f"expected an int, not an object of type {struct}"
            raise CompileError(node.value.position, f"{message}; that is declared like p.{struct}")
        value = self.value_as(node.value, target.type, name)
        # Programs name what they make or load, and then often have no use for the name.
        is_made = isinstance(node.value, syntax.Call | syntax.OfType)
        if isinstance(target, typed.Variable) and not is_made:
            self.scope.computed.add(target)
        return typed.Assign(node.position, written(target), value)

    def assigned(self, node: syntax.Expression) -> typed.Expression:
        try:
            return self.target(node)
        except CompileError:
            if isinstance(node, syntax.Name):
                self.scope.invalidate(node.key)
            raise

    def declared_type(self, node: syntax.Declaration) -> Type:
        kind = self.globals.sigil_type(node.name) or INT
        if not node.bound:
            return kind
        bound = typed.int_of(self.constant(node.bound, INT, "the size of a [] array"))
        if not 0 <= bound <= MAX_VECTOR_BOUND:
            message = f"the size of a [] array must be from 0 to {MAX_VECTOR_BOUND:,}"
            raise CompileError(node.bound.position, message)
        return Vector(kind, bound + 1)

    def declaration(self, node: syntax.Declaration) -> typed.Assign | None:
        is_global = node.keyword == "Global"
        kind = self.attempt(self.declared_type, node) or INVALID
        value = self.heading(node.value, kind, node.name.text) if node.value else None
        variable = self.scope.declare(node.name, kind, is_global=is_global)
        variable.is_written = bool(value) or isinstance(kind, Vector)
        return typed.Assign(node.position, variable, value) if value else None

    def dim(self, node: syntax.Dim) -> typed.Dim:
        name = node.name
        array = self.scope.find(name.key)
        is_first = array is None
        if array is None:
            element = self.attempt(self.globals.sigil_type, name) if name.sigil else INT
            if not element or not self.scope.is_main:
                self.scope.invalidate(name.key, is_global=True)
                message = f"a function can only Dim '{name.text}' if the main program does too"
                raise CompileError(name.position, message if element else "")
            array = typed.Array(name.text, name.position, element, [None] * len(node.bounds))
            self.globals.entities[name.key] = array
            self.globals.program.arrays.append(array)
        if not isinstance(array, typed.Array):
            message = "" if array.type is INVALID else f"'{name.text}' is already declared"
            raise CompileError(name.position, message)
        self.globals.check_sigil(name, array.element)
        if len(node.bounds) != len(array.lengths):
            message = f"'{name.text}' was first given another number of dimensions"
            raise CompileError(name.position, message)

        bounds = [clamp(self.index(bound), INT, bound.position) for bound in node.bounds]
        for index, bound in enumerate(bounds):
            length = typed.int_of(bound) + 1 if isinstance(bound, typed.Constant) else None
            array.lengths[index] = length if is_first or length == array.lengths[index] else None
        return typed.Dim(node.position, array, bounds)

    def branches(self, node: syntax.If | syntax.Select, kind: Type | None) -> list[typed.Branch]:
        branches = []
        for branch in node.branches:
            tests = [self.heading(test, kind) for test in branch.tests]
            branches.append(typed.Branch(branch.position, tests, self.block(branch.body)))
        return branches

    def selected(self, node: syntax.Expression) -> typed.Expression:
        value = self.value(node)
        if value.type not in SCALARS:
            message = f"'Select' needs a number or a string, not {describe(value.type)}"
            raise CompileError(node.position, message)
        return self.convert(value, promoted(value.type), node.position)

    def require_loop(self, position: int, keyword: str) -> None:
        # A syntax error may have cost the loop its heading.
        if not self.loop_depth and not self.scope.is_damaged:
            raise CompileError(position, f"'{keyword}' is not inside a loop")

    def loop_body(self, node: syntax.Loop) -> typed.Block:
        self.loop_depth += 1
        body = self.block(node.body)
        self.loop_depth -= 1
        return body

    def for_(self, node: syntax.For) -> typed.For:
        counter = self.attempt(self.counter, node.counter) or FAULTY
        name = name_of(node.counter)
        first = self.heading(node.first, counter.type, name)
        limit = self.heading(node.limit, LONG if counter.type is UINT else promoted(counter.type))
        step = self.attempt(self.step, node.step, counter.type, name) or FAULTY
        body = self.loop_body(node)
        return typed.For(node.position, body, node.end, counter, first, limit, step)

    def step(self, node: syntax.Expression, kind: Type, counter: str) -> typed.Constant:
        if kind is INT or not is_integer(kind):
            return self.constant(node, promoted(kind), "'Step'", counter)
        step = self.constant(node, LONG, "'Step'")
        if abs(typed.int_of(step)) > kind.highest - kind.lowest:
            raise CompileError(node.position, f"this step is too large for {describe(kind)}")
        return step

    def counter(self, node: syntax.Expression) -> typed.Expression:
        counter = written(self.assigned(node))
        if counter.type not in NUMBERS:
            message = f"'For' counts with an int or a float, not {describe(counter.type)}"
            raise CompileError(node.position, message)
        return counter

    def each_variable(self, node: syntax.ForEach) -> typed.Expression:
        variable, struct = written(self.assigned(node.variable)), self.globals.struct(node.type)
        if not is_object(variable.type) or variable.type is not struct:
            message = f"expected a variable of type {struct.name}, not {describe(variable.type)}"
            raise CompileError(node.variable.position, message)
        return variable

    def return_(self, node: syntax.Return) -> typed.Return:
        if self.scope.is_main:
            if node.value:
                raise CompileError(node.value.position, "only a function can return a value")
            return typed.Return(node.position, None)
        result = self.scope.function.result
        if result is VOID:
            if node.value:
                message = f"'{self.scope.function.name}' is Void, and cannot return a value"
                raise CompileError(node.value.position, message)
            return typed.Return(node.position, None)
        value = (
            self.value_as(node.value, result, self.scope.function.name)
            if node.value
            else folding.zero(result)
        )
        return typed.Return(node.position, value)

    def label(self, node: syntax.Label) -> typed.Label:
        key = node.name.key
        if key in self.scope.labels:
            raise CompileError(node.position, f"there is already a label '{node.name.text}'")
        self.scope.labels[key] = node.name.text
        if self.scope.is_main:
            self.globals.program.data_labels[key] = node.data_before
        return typed.Label(node.position, key)

    def jump(self, node: syntax.Jump) -> typed.Statement:
        if node.keyword == "Gosub" and not self.scope.is_main:
            raise CompileError(node.position, "'Gosub' cannot be used inside a function")
        self.jumps.append(node.label)
        jump = typed.Goto if node.keyword == "Goto" else typed.Gosub
        return jump(node.position, node.label.key)
