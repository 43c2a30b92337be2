"""A whole function: its locals, its body, and its one way out."""

from collections import Counter

from blitzc import typed
from blitzc.checker.folding import zero
from blitzc.datatypes import VOID, Vector
from blitzc.lowering import ir, layout, locations, profiling, splitting, watching
from blitzc.lowering.builder import Builder, Code
from blitzc.lowering.context import Context
from blitzc.lowering.expressions import Expressions
from blitzc.lowering.ir import Value
from blitzc.lowering.layout import ir_type
from blitzc.lowering.module import CODE_SECTION, Effort, Piece, Shared, Signature
from blitzc.lowering.out_parameters import with_outputs
from blitzc.lowering.places import owns_its_value
from blitzc.lowering.statements import EXIT, RETURN, Statements

LEAVE = "leave"  # the label after the locals are released
MAX_STACK_VECTOR_SIZE = 2048
MAX_STACK_VECTORS = 64
MAX_OPTIMISED_LINES = 10_000  # of IR, in a function that could not be cut
MAX_OPTIMISED_ARGUMENTS = 256  # LLVM schedules a call in time with the square of their number
MAX_OPTIMISED_JUMPS = 128  # to one label, each of which LLVM tries to make a loop of its own
MAX_UNROLLED_LEVELS = 3
MAX_UNROLLED_SIZE = 24_000  # characters of IR
# At most so many lines of IR for each call of a command.
MOSTLY_COMMANDS = {Effort.CALLS: 22, Effort.GLUE: 100}
# Reading a field of Null must fault, and endless recursion must overflow the stack.
ATTRIBUTES = 'nomerge nounwind uwtable null_pointer_is_valid "disable-tail-calls"="true"'


def signature_of(function: typed.Function) -> Signature:
    return Signature(layout.result_type(function), [ir_type(p.type) for p in function.parameters])


def argument_for(parameter: typed.Variable) -> Value:
    return Value(ir_type(parameter.type), f"%p.{parameter.name}")


class FunctionLowering:
    def __init__(self, context: Context, function: typed.Function) -> None:
        self.context = context
        self.module = context.module
        self.function = function
        self.builder = Builder(context.module)
        self.locator = locations.Locator(context, function, self.builder)
        self.statements = Statements(Expressions(context, self.builder, self.locator))
        self.places = self.statements.places
        self.published: list[str] = []
        self.on_stack = [
            each
            for each in function.locals
            if isinstance(each.type, Vector) and layout.size_of(each.type) <= MAX_STACK_VECTOR_SIZE
        ][:MAX_STACK_VECTORS]

    def define(self) -> None:
        function, builder = self.function, self.builder
        symbol, result = layout.function_symbol(function), layout.result_type(function)
        self.locator.enter_function()
        self.receive()
        opening = builder.take_code()
        self.lower_body()
        body = builder.take_code()
        self.leave()

        if not self.context.keeps_frames and splitting.is_too_large(body, len(builder.slots)):
            kept = {*opening.references, *builder.code.references}
            split = splitting.split(symbol, builder, body, self.statements.cuts, LEAVE, kept)
            allocas, body = split.allocas, split.dispatch
            for name, part in split.parts.items():
                self.publish(name, splitting.ENTRY.type, split.part_parameters, part)
        else:
            allocas = [f"  {n} = alloca {t}" for n, t in (builder.slots | builder.scratch).items()]
        code = Code(allocas)
        for section in (opening, body, builder.code):
            code.extend(section)
        self.publish(symbol, result, ir.listed(map(argument_for, function.parameters)), code)
        if not self.context.keeps_frames:
            self.module.lines[symbol[1:]] = (function.name, list(self.locator.lines))

    def receive(self) -> None:
        """What only the function itself can do, and no part of it."""
        for variable in self.function.parameters:
            self.open_variable(variable)
        for variable in self.on_stack:
            self.open_variable(variable)

    def lower_body(self) -> None:
        function, builder, statements = self.function, self.builder, self.statements
        for variable in function.locals:
            if variable not in self.on_stack:
                statements.allow_cut()
                self.open_variable(variable)
        if self.context.profile and not function.name:
            profiling.start(builder, function)
        if self.context.watch and not function.name:
            watching.poll(builder)
        statements.block(function.body)
        if not function.name:
            statements.end_gosub()
            builder.start(EXIT)
        else:
            self.locator.move_to(function.end)
            if function.result is VOID:
                builder.enter(RETURN)
                builder.jump(EXIT)
            else:
                statements.return_(typed.Return(function.end, zero(function.result)))
            builder.start(EXIT)
            for variable in function.parameters + function.locals:
                statements.allow_cut()
                self.close_variable(variable)
        builder.jump(LEAVE)

    def leave(self) -> None:
        builder, result = self.builder, self.function.result
        builder.start(LEAVE)
        self.locator.leave_function()
        value = ir.VOID
        if result is not VOID:
            value = builder.load(ir_type(result), self.statements.result_slot(result))
        builder.return_(with_outputs(self.places, self.function, value))

    def open_variable(self, variable: typed.Variable) -> None:
        """Give a local its first value."""
        builder, kind, slot = self.builder, variable.type, self.places.find(variable).address()
        first = ir.zero(ir_type(kind))
        if variable.is_parameter:
            first = argument_for(variable)
            if layout.is_counted(kind) and owns_its_value(variable):
                self.places.retain(kind, first)
        elif isinstance(kind, Vector):
            first = builder.offset(self.allocate(variable), layout.slack_size(kind))
        builder.store(first, slot)
        if debug_info := self.context.debug_info:
            builder.code.extend(debug_info.local(self.function, variable, slot))

    def allocate(self, vector: typed.Variable) -> Value:
        builder, size = self.builder, ir.integer(layout.size_of(vector.type), "i64")
        if vector not in self.on_stack:
            return builder.call("@bb_allocate", ir.integer(1, "i64"), size)
        storage = builder.compute("ptr", f"alloca [{size.text} x i8], align 16")
        builder.call("@llvm.memset.p0.i64", storage, ir.integer(0, "i8"), size, ir.FALSE)
        return storage

    def close_variable(self, variable: typed.Variable) -> None:
        builder, kind, slot = self.builder, variable.type, self.places.find(variable).address()
        if layout.is_counted(kind) and owns_its_value(variable) and not variable.mode:
            self.places.release(kind, builder.load("ptr", slot))
        if isinstance(kind, Vector) and not variable.is_parameter:
            storage = builder.offset(builder.load("ptr", slot), -layout.slack_size(kind))
            if layout.is_counted(kind.element):
                value_kind = ir.integer(layout.value_kind(kind.element))
                count = ir.integer(layout.padded_length(kind), "i64")
                builder.call("@bb_values_release", storage, value_kind, count)
            if variable not in self.on_stack:
                builder.call("@bb_free", storage)

    def publish(self, symbol: str, result: str, parameters: str, code: Code) -> None:
        builder, body = self.builder, code.text()
        # So that how a loop lies in the processor's 32-byte windows depends on its function alone.
        section = f'section "{CODE_SECTION}" align 32'
        references = set(code.references).difference(builder.slots, builder.scratch)
        size = len(body) - body.count(locations.SCOPE) * len(locations.location(1))
        levels = 0 if self.context.debug else levels_to_unroll(code.references.count(symbol), size)

        def head(name: str, attributes: str = "") -> str:
            return f"{result} {name}({parameters}) {ATTRIBUTES}{attributes} {section}"

        def define(name: str, attributes: str, callee: str) -> Piece:
            """The function's calls of itself go to `callee`."""
            text, used = body, references
            if callee != symbol:
                text, used = body.replace(f"{symbol}(", f"{callee}("), used - {symbol} | {callee}
            if debug_info := self.context.debug_info:
                scope = debug_info.subprogram(self.function).text
                attributes += ' "frame-pointer"="all"'
            elif self.context.keeps_frames:
                return Piece(f"{head(name, attributes)} {text}", used)
            else:
                file = layout.function_symbol(self.function)[1:]
                scope = locations.scope(self.module, name, file)
                text = text.replace(locations.SCOPE, scope)
            return Piece(f"{head(name, attributes)} !dbg {scope} {text}", used | {scope})

        # LLVM never inlines a function into itself, but it does inline copies of it.
        callee = symbol
        for level in range(1, levels + 1):
            copy = f"{symbol}.level{level}"
            text, used = define(copy, " alwaysinline", callee)
            self.module.private[copy], callee = Piece(f"define internal {text}", used), copy
        self.published.append(symbol)
        ceiling = self.most_effort_for(code)
        self.module.shared[symbol] = Shared(
            "define ",
            *define(symbol, "", callee),
            f"declare hidden {result} {symbol}({parameters}) nomerge nounwind",
            is_function=True,
            effort=ceiling or (Effort.FULL if levels else self.effort_for(code)),
            is_unwieldy=ceiling is not None,
            size=len(head(symbol)) + size,
        )

    def most_effort_for(self, code: Code) -> Effort | None:
        """Return one for code on which LLVM's time would grow with the square or worse."""
        arguments = max(self.builder.most_arguments, len(self.function.parameters))
        if len(code.lines) > MAX_OPTIMISED_LINES or arguments > MAX_OPTIMISED_ARGUMENTS:
            return Effort.CALLS
        jumps = Counter(label for label in code.targets if label in self.builder.loop_labels)
        return Effort.GLUE if max(jumps.values(), default=0) > MAX_OPTIMISED_JUMPS else None

    def effort_for(self, code: Code) -> Effort:
        if not self.builder.tight_loops.isdisjoint(code.labels):
            return Effort.FULL
        for effort, lines_for_each_call in MOSTLY_COMMANDS.items():
            if len(code.lines) <= lines_for_each_call * len(code.slow_calls):
                return effort
        is_straight = self.builder.loop_labels.isdisjoint(code.labels)
        return Effort.STRAIGHT_CODE if is_straight else Effort.FULL


def levels_to_unroll(recursive_calls: int, size: int) -> int:
    levels = range(1, MAX_UNROLLED_LEVELS + 1)
    return sum(0 < size * recursive_calls**level * level <= MAX_UNROLLED_SIZE for level in levels)
