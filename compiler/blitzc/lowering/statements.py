"""Statements."""

from blitzc import typed
from blitzc.datatypes import INT, STRING
from blitzc.lowering import layout, splitting
from blitzc.lowering.emitter import Context
from blitzc.lowering.expressions import ExpressionLowering, is_join
from blitzc.lowering.layout import ir_type


class StatementLowering(ExpressionLowering):
    def __init__(self, context: Context, function: typed.Function) -> None:
        super().__init__(context, function)
        self.loop_exits: list[str] = []
        self.gosub_sites: dict[int, str] = {}  # where each goes on after its Return
        self.cuts: list[int] = []  # where the code may be split

    def block(self, statements: typed.Block) -> None:
        for statement in statements:
            self.cuts.append(len(self.code))
            if not isinstance(statement, (typed.Label, typed.If, typed.Repeat)):
                self.move_to(statement.position)
            self.statement(statement)

    def statement(self, statement: typed.Statement) -> None:
        match statement:
            case typed.Assign():
                self.assign(statement)
            case typed.If():
                self.if_(statement)
            case typed.Evaluate():
                self.release_operands(self.operands([statement.value], [0]))
            case typed.Loop():
                self.loop(statement)
            case typed.Select():
                self.select(statement)
            case typed.Return():
                self.return_(statement)
            case typed.Exit():
                self.jump(self.loop_exits[-1])
            case typed.Label():
                self.enter(f"label.{statement.name}")
            case typed.Goto():
                self.jump(f"label.{statement.label}")
            case typed.Gosub():
                self.gosub(statement)
            case typed.Dim():
                self.dim(statement)
            case typed.Delete():
                self.emit(f"call void @bb_object_delete(ptr {self.value(statement.value)})")
            case typed.DeleteEach():
                symbol = layout.type_symbol(statement.type)
                self.emit(f"call void @bb_object_delete_each(ptr {symbol})")
            case typed.Insert():
                self.insert(statement)
            case typed.Restore():
                label = statement.label
                index = self.context.program.data_labels[label] if label else 0
                self.emit(f"call void @bb_data_restore(i32 {index})")
            case _:
                raise AssertionError(statement)

    def assign(self, assign: typed.Assign) -> None:
        target, value = assign.target, assign.value
        if isinstance(value, typed.Binary) and (value.left, value.operator, value.type) == (
            target,
            "-",
            INT,
        ):
            # Blitz3D subtracts from the variable in memory, and so reads it last.
            right = self.value(value.right)
            self.store(self.place(target), self.compute(f"sub i32 {self.value(target)}, {right}"))
            return
        is_variable = isinstance(target, typed.Variable)
        place = self.place(target) if is_variable or not self.order.value_first(assign) else None
        if is_join(value) and (place or not typed.calls_function(target)):
            parts = self.parts(value)
            self.join(parts, into=place or self.place(target))
        else:
            result = self.owned_value(value)
            self.store(place or self.place(target), result)

    def if_(self, statement: typed.If) -> None:
        end = self.new_label()
        for branch in statement.branches:
            is_last = branch is statement.branches[-1] and not statement.otherwise
            then, otherwise = self.new_label(), end if is_last else self.new_label()
            self.move_to(branch.position)
            self.branch(self.condition(branch.tests[0]), then, otherwise)
            self.start(then)
            self.block(branch.body)
            self.jump(end)
            self.start(otherwise)
        if statement.otherwise:
            self.block(statement.otherwise)
            self.enter(end)

    def select(self, select: typed.Select) -> None:
        kind = select.value.type
        value = self.owned_value(select.value)
        if kind is STRING:
            self.slots["%selected"] = "ptr"
            self.emit(f"store ptr {value}, ptr %selected")
        otherwise, end = self.new_label(), self.new_label()
        labels = [self.new_label() for _ in select.branches]
        cases = [
            (test, branch, label)
            for branch, label in zip(select.branches, labels, strict=True)
            for test in branch.tests
        ]
        table: dict[int, str] = {}
        for test, branch, label in cases:
            if kind is INT and isinstance(test, typed.Constant):
                table.setdefault(typed.int_of(test), label)
                continue
            if table:
                rest = self.new_label()
                self.switch(value, table, rest)
                self.start(rest)
                table = {}
            self.move_to(branch.position)
            operands = self.operands([test], [0])
            equal = self.compare_values(kind, "=", value, operands.values[0], right_first=False)
            self.release_operands(operands)
            rest = self.new_label()
            self.branch(equal, label, rest)
            self.start(rest)
        if table:
            self.switch(value, table, otherwise)
        else:
            self.jump(otherwise)

        bodies = [branch.body for branch in select.branches]
        for label, body in zip([*labels, otherwise], [*bodies, select.otherwise], strict=True):
            self.start(label)
            if kind is STRING:
                self.release(STRING, self.compute("load ptr, ptr %selected"))
            self.block(body)
            self.jump(end)
        self.start(end)

    def loop(self, loop: typed.Loop) -> None:
        top, end = self.new_label("loop"), self.new_label()
        start, cuts_before = len(self.code), len(self.cuts)
        self.loop_exits.append(end)
        match loop:
            case typed.For():
                self.for_(loop, top, end)
            case typed.ForEach():
                self.for_each(loop, top, end)
            case typed.While():
                self.enter(top)
                self.move_to(loop.position)
                self.body_while(self.condition(loop.condition), loop, end)
                self.jump(top)
            case typed.Repeat():
                self.enter(top)
                self.block(loop.body)
                self.move_to(loop.end)
                self.branch(self.condition(loop.until), end, top)
        self.loop_exits.pop()
        if len(self.code) - start <= splitting.PART_LENGTH:
            del self.cuts[cuts_before:]
        self.start(end)

    def body_while(self, condition: str, loop: typed.Loop, end: str) -> None:
        body = self.new_label()
        self.branch(condition, body, end)
        self.start(body)
        self.block(loop.body)
        self.move_to(loop.end)

    def for_(self, loop: typed.For, top: str, end: str) -> None:
        counter, step = loop.counter, loop.step
        assert isinstance(step.value, int | float)
        self.assign(typed.Assign(loop.position, counter, loop.first))
        self.enter(top)
        self.move_to(loop.position)
        is_past = self.compare(
            typed.Compare(INT, ">" if step.value > 0 else "<", counter, loop.limit)
        )
        self.body_while(self.compute(f"xor i1 {is_past}, true"), loop, end)
        self.assign(typed.Assign(loop.end, counter, typed.Binary(counter.type, "+", counter, step)))
        self.jump(top)

    def for_each(self, loop: typed.ForEach, top: str, end: str) -> None:
        variable = loop.variable
        first = typed.OfType(variable.type, "First")
        self.store(self.place(variable), self.value(first))
        self.enter(top)
        self.body_while(self.compute(f"icmp ne ptr {self.value(variable)}, null"), loop, end)
        self.store(self.place(variable), self.value(typed.Unary(variable.type, "After", variable)))
        self.jump(top)

    def return_(self, statement: typed.Return) -> None:
        if statement.value:
            value = self.owned_value(statement.value)
            self.emit(f"store {ir_type(statement.value.type)} {value}, ptr %result")
        self.jump("exit" if statement.value else "return")

    def gosub(self, gosub: typed.Gosub) -> None:
        site = len(self.gosub_sites) + 1
        self.gosub_sites[site] = self.new_label()
        self.emit(f"call void @bb_gosub_push(i32 {site}, {self.line()})")
        self.jump(f"label.{gosub.label}")
        self.start(self.gosub_sites[site])

    def dim(self, dim: typed.Dim) -> None:
        array, values = dim.array, [self.value(bound) for bound in dim.bounds]
        bounds, kind = self.scratch_array("i32", values), layout.value_kind(array.element)
        for dimension, value in enumerate(values):
            length = self.compute(f"add i64 {self.compute(f'sext i32 {value} to i64')}, 1")
            symbol = layout.length_symbol(array, dimension)
            self.emit(f"store i64 {length}, ptr {symbol}{self.variable_class}")
        elements = self.compute(
            f"call ptr @bb_array_dim(ptr {layout.block_symbol(array)}, "
            f"i32 {kind}, ptr {bounds}, i32 {len(values)}, {self.line()})"
        )
        self.emit(f"store ptr {elements}, ptr {layout.elements_symbol(array)}{self.variable_class}")

    def insert(self, insert: typed.Insert) -> None:
        objects = [insert.value, insert.neighbour]
        moved, neighbour = self.operands(objects, self.order.of_arguments(objects)).values
        self.emit(
            f"call void @bb_object_insert(ptr {moved}, i32 {insert.before:d}, ptr {neighbour}, "
            f"{self.line()})"
        )
