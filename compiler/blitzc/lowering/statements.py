"""Statements."""

from typing import TypeVar

from blitzc import typed
from blitzc.checker.conversions import convert
from blitzc.datatypes import INT, LONG, STRING, Type, is_integer
from blitzc.lowering import ir, layout, splitting
from blitzc.lowering.builder import Mark
from blitzc.lowering.expressions import Expressions, is_join
from blitzc.lowering.ir import Value

# Labels at the end of a function. The first is for a Return without a value, which may end a Gosub.
RETURN, EXIT = "return", "exit"
SHORT_LOOP = 32  # passes
CASES_AT_ONCE = 256  # a longer Select is tested in groups, each just before its bodies

Case = TypeVar("Case")


def may_be_long(loop: typed.Loop) -> bool:
    """Whether the optimiser could gain much. For Each spends its time following links."""
    match loop:
        case typed.For(first=typed.Constant(value=int(a)), limit=typed.Constant(value=int(b))):
            return abs(b - a) > SHORT_LOOP
    return not isinstance(loop, typed.ForEach)


def in_groups(cases: list[Case]) -> list[list[Case]]:
    return [cases[k : k + CASES_AT_ONCE] for k in range(0, len(cases), CASES_AT_ONCE)]


class Statements:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.builder = expressions.builder
        self.locator = expressions.locator
        self.order = expressions.order
        self.places = expressions.places
        self.data_labels = expressions.context.program.data_labels
        self.loop_exits: list[str] = []
        self.next_rounds: list[str] = []  # where Continue goes, or "" until one needs a label
        self.gosub_sites: dict[int, str] = {}  # where each goes on after its Return
        self.cuts: list[Mark] = []  # where the code may be split

    def allow_cut(self) -> None:
        self.cuts.append(self.builder.code.mark())

    def block(self, statements: typed.Block) -> None:
        for statement in statements:
            self.allow_cut()
            if not isinstance(statement, (typed.Label, typed.If, typed.Repeat)):
                self.locator.move_to(statement.position)
            self.statement(statement)

    def statement(self, statement: typed.Statement) -> None:
        match statement:
            case typed.Assign():
                self.assign(statement)
            case typed.If():
                self.if_(statement)
            case typed.Evaluate():
                self.expressions.release_operands(self.expressions.operands([statement.value], [0]))
            case typed.Loop():
                self.loop(statement)
            case typed.Select():
                self.select(statement)
            case typed.Return():
                self.return_(statement)
            case typed.Exit():
                self.builder.jump(self.loop_exits[-1])
            case typed.Continue():
                self.next_rounds[-1] = self.next_rounds[-1] or self.builder.new_label()
                self.builder.jump(self.next_rounds[-1])
            case typed.Label():
                self.builder.enter_loop(f"label.{statement.name}")
            case typed.Goto():
                self.builder.jump(f"label.{statement.label}")
            case typed.Gosub():
                self.gosub(statement)
            case typed.Dim():
                self.dim(statement)
            case typed.Delete():
                self.builder.call("@bb_object_delete", self.expressions.value(statement.value))
            case typed.DeleteEach():
                symbol = ir.named(layout.type_symbol(statement.type))
                self.builder.call("@bb_object_delete_each", symbol)
            case typed.Insert():
                self.insert(statement)
            case typed.Restore():
                index = self.data_labels[statement.label] if statement.label else 0
                self.builder.call("@bb_data_restore", ir.integer(index))
            case _:
                raise AssertionError(statement)

    def assign(self, assign: typed.Assign) -> None:
        expressions, places = self.expressions, self.places
        target, value = assign.target, assign.value
        if isinstance(value, typed.Binary) and self.order.subtracts_in_place(target, value):
            right, found = expressions.value(value.right), places.find(target)
            places.store(found, self.builder.binary("sub", expressions.value(target), right))
            return
        is_variable = isinstance(target, typed.Variable)
        place = places.find(target) if is_variable or not self.order.value_first(assign) else None
        if is_join(value) and (place or not typed.calls_function(target)):
            parts = expressions.parts(value)
            expressions.join(parts, into=place or places.find(target))
        else:
            result = expressions.owned_value(value)
            places.store(place or places.find(target), result)

    def if_(self, statement: typed.If) -> None:
        end = self.builder.new_label()
        for branch in statement.branches:
            self.allow_cut()
            is_last = branch is statement.branches[-1] and not statement.otherwise
            then, otherwise = self.builder.new_label(), end if is_last else self.builder.new_label()
            self.locator.move_to(branch.position)
            self.builder.branch(self.expressions.condition(branch.tests[0]), then, otherwise)
            self.builder.start(then)
            self.block(branch.body)
            self.builder.jump(end)
            self.builder.start(otherwise)
        if statement.otherwise:
            self.block(statement.otherwise)
            self.builder.enter(end)

    def select(self, select: typed.Select) -> None:
        """The value is kept in a slot, so that the code may be cut between any two Cases."""
        builder, kind = self.builder, select.value.type
        slot = builder.slot(f"%selected.{layout.ir_type(kind)}", layout.ir_type(kind))
        builder.store(self.expressions.owned_value(select.value), slot)
        end = builder.new_label()
        for branches in in_groups(select.branches):
            self.allow_cut()
            labels = [builder.new_label() for _ in branches]
            rest = builder.new_label()
            self.test_cases(kind, slot, dict(zip(labels, branches, strict=True)), rest)
            for label, branch in zip(labels, branches, strict=True):
                builder.start(label)
                self.case_body(kind, slot, branch.body, end)
            builder.start(rest)
        self.case_body(kind, slot, select.otherwise, end)
        builder.start(end)

    def test_cases(
        self, kind: Type, slot: Value, branches: dict[str, typed.Branch], otherwise: str
    ) -> None:
        builder, expressions = self.builder, self.expressions
        table: dict[int, str] = {}
        for label, branch in branches.items():
            for test in branch.tests:
                if is_integer(kind) and isinstance(test, typed.Constant):
                    table.setdefault(typed.int_of(test), label)
                    continue
                if table:
                    rest = builder.new_label()
                    builder.switch(builder.load(layout.ir_type(kind), slot), table, rest)
                    builder.start(rest)
                    table = {}
                self.locator.move_to(branch.position)
                operands = expressions.operands([test], [0])
                value = builder.load(layout.ir_type(kind), slot)
                equal = expressions.compare_values(
                    kind, "=", value, operands.values[0], right_first=False
                )
                expressions.release_operands(operands)
                rest = builder.new_label()
                builder.branch(equal, label, rest)
                builder.start(rest)
        if table:
            builder.switch(builder.load(layout.ir_type(kind), slot), table, otherwise)
        else:
            builder.jump(otherwise)

    def case_body(self, kind: Type, slot: Value, body: typed.Block, end: str) -> None:
        if kind is STRING:
            self.places.release(STRING, self.builder.load("ptr", slot))
        self.block(body)
        self.builder.jump(end)

    def loop(self, loop: typed.Loop) -> None:
        top, end = self.builder.new_label("loop"), self.builder.new_label()
        start, cuts_before = len(self.builder.code.lines), len(self.cuts)
        slow_before = len(self.builder.code.slow_calls)
        self.loop_exits.append(end)
        self.next_rounds.append(top if isinstance(loop, typed.Repeat) else "")
        match loop:
            case typed.For():
                self.for_(loop, top, end)
            case typed.ForEach():
                self.for_each(loop, top, end)
            case typed.While():
                self.builder.enter_loop(top)
                self.locator.move_to(loop.position)
                self.body_while(self.expressions.condition(loop.condition), loop, end)
                self.builder.jump(top)
            case typed.Repeat():
                self.builder.enter_loop(top)
                self.block(loop.body)
                self.locator.move_to(loop.end)
                self.builder.branch(self.expressions.condition(loop.until), end, top)
        self.loop_exits.pop()
        self.next_rounds.pop()
        if len(self.builder.code.slow_calls) == slow_before and may_be_long(loop):
            self.builder.tight_loops.add(top)
        if len(self.builder.code.lines) - start <= splitting.PART_LENGTH:
            del self.cuts[cuts_before:]
        self.builder.start(end)

    def body_while(self, condition: Value, loop: typed.Loop, end: str) -> None:
        body = self.builder.new_label()
        self.builder.branch(condition, body, end)
        self.builder.start(body)
        self.block(loop.body)
        if self.next_rounds[-1]:
            self.builder.enter(self.next_rounds[-1])
        self.locator.move_to(loop.end)

    def for_(self, loop: typed.For, top: str, end: str) -> None:
        builder, counter, step, kind = self.builder, loop.counter, loop.step.value, loop.limit.type
        assert isinstance(step, int | float)
        current, beyond = convert(counter, kind, loop.position), ">" if step > 0 else "<"
        self.assign(typed.Assign(loop.position, counter, loop.first))
        builder.enter_loop(top)
        self.locator.move_to(loop.position)
        is_past = self.expressions.compare(typed.Compare(INT, beyond, current, loop.limit))
        self.body_while(builder.binary("xor", is_past, ir.TRUE), loop, end)
        would_wrap = None
        # These types often count to an end of their range, and could then never be past the limit.
        if is_integer(counter.type) and counter.type not in (INT, LONG):
            edge = counter.type.highest if step > 0 else counter.type.lowest
            test = typed.Compare(INT, beyond, current, typed.Constant(kind, edge - step))
            would_wrap = self.expressions.compare(test)
        following = typed.Binary(kind, "+", current, convert(loop.step, kind, loop.end))
        self.assign(typed.Assign(loop.end, counter, convert(following, counter.type, loop.end)))
        if would_wrap:
            builder.branch(would_wrap, end, top)
        else:
            builder.jump(top)

    def for_each(self, loop: typed.ForEach, top: str, end: str) -> None:
        builder, places, value = self.builder, self.places, self.expressions.value
        variable = loop.variable
        places.store(places.find(variable), value(typed.OfType(variable.type, "First")))
        builder.enter_loop(top)
        self.body_while(builder.compare("icmp ne", value(variable), ir.NULL), loop, end)
        places.store(places.find(variable), value(typed.Unary(variable.type, "After", variable)))
        builder.jump(top)

    def result_slot(self, kind: Type) -> Value:
        return self.builder.slot("%result", layout.ir_type(kind))

    def return_(self, statement: typed.Return) -> None:
        if statement.value:
            value = self.expressions.owned_value(statement.value)
            self.builder.store(value, self.result_slot(statement.value.type))
        self.builder.jump(EXIT if statement.value else RETURN)

    def gosub(self, gosub: typed.Gosub) -> None:
        builder, site = self.builder, len(self.gosub_sites) + 1
        self.gosub_sites[site] = builder.new_label()
        builder.call("@bb_gosub_push", ir.integer(site), self.locator.line())
        builder.jump(f"label.{gosub.label}")
        builder.start(self.gosub_sites[site])

    def end_gosub(self) -> None:
        """The end of the main program is a Return: back to a pending Gosub, or else out."""
        builder = self.builder
        builder.enter(RETURN)
        if self.gosub_sites:
            slot = builder.slot("%site", "i32")
            builder.store(builder.call("@bb_gosub_pop"), slot)
            for sites in in_groups(list(self.gosub_sites.items())):
                self.allow_cut()
                rest = builder.new_label()
                builder.switch(builder.load("i32", slot), dict(sites), rest)
                builder.start(rest)
        builder.jump(EXIT)

    def dim(self, dim: typed.Dim) -> None:
        builder, array, alias_class = self.builder, dim.array, self.places.variable_class
        values = [self.expressions.value(bound) for bound in dim.bounds]
        bounds = builder.scratch_array(values)
        for dimension, value in enumerate(values):
            bound = builder.convert("sext", value, "i64")
            length = builder.binary("add", bound, ir.integer(1, "i64"))
            builder.store(length, ir.named(layout.length_symbol(array, dimension)), alias_class)
        elements = builder.call(
            "@bb_array_dim",
            ir.named(layout.block_symbol(array)),
            ir.integer(layout.value_kind(array.element)),
            bounds,
            ir.integer(len(values)),
            self.locator.line(),
        )
        builder.store(elements, ir.named(layout.elements_symbol(array)), alias_class)

    def insert(self, insert: typed.Insert) -> None:
        objects = [insert.value, insert.neighbour]
        order = self.order.of_arguments(objects)
        moved, neighbour = self.expressions.operands(objects, order).values
        before = ir.integer(int(insert.before))
        self.builder.call("@bb_object_insert", moved, before, neighbour, self.locator.line())
