"""Expressions.

The value of a string constant or place is borrowed; that of any other string expression is owned,
and released by its user. Callees borrow their arguments. Objects in flight are not counted.
"""

from contextlib import nullcontext
from typing import NamedTuple

from blitznative.constants import BB_JOIN_MAX_PARTS

from blitzc import typed
from blitzc.commands import Command
from blitzc.datatypes import ADDRESS, INT, STRING, Number, Struct, Type
from blitzc.lowering import arithmetic, ir, layout, profiling, watching
from blitzc.lowering.builder import Builder
from blitzc.lowering.callees import command_symbol, is_slow
from blitzc.lowering.context import Context
from blitzc.lowering.intrinsics import intrinsic
from blitzc.lowering.ir import Value
from blitzc.lowering.layout import ir_type
from blitzc.lowering.locations import Locator
from blitzc.lowering.mavless import forgiving
from blitzc.lowering.module import Module
from blitzc.lowering.order import LeftToRight, Order, Pair, shift_for_division
from blitzc.lowering.out_parameters import Destination, Evaluated, find_destination, store_outputs
from blitzc.lowering.places import Place, Places, is_local
from blitzc.lowering.userlibs import bank_or_object
from blitzc.pragmas import LEFT_TO_RIGHT

OBJECT_OPERATIONS = {
    "New": "@bb_object_new",
    "First": "@object.first",
    "Last": "@object.last",
    "After": "@object.after",
    "Before": "@object.before",
    "Handle": "@bb_object_to_handle",
}
PLACES = (typed.Variable, typed.Field, typed.Element, typed.Item)


def constant_value(module: Module, constant: typed.Constant) -> Value:
    value = constant.value
    if isinstance(value, int | float):
        return arithmetic.constant(value, typed.number_of(constant))
    return ir.NULL if value is None else module.string(value)


def is_join(expression: typed.Expression) -> bool:
    return expression.type is STRING and isinstance(expression, typed.Binary)


def is_safe_divisor(divisor: typed.Expression) -> bool:
    """The checker has refused 0, and dividing by -1 may overflow."""
    return isinstance(divisor, typed.Constant) and divisor.value != -1


class Operands(NamedTuple):
    values: list[Value]  # in the order of the text
    owned: list[int]  # the indexes of the strings that are to be released


class Expressions:
    def __init__(self, context: Context, builder: Builder, locator: Locator) -> None:
        self.context = context
        self.module = context.module
        self.builder = builder
        self.locator = locator
        self.order = LeftToRight() if LEFT_TO_RIGHT in context.program.pragmas else Order()
        self.destinations: dict[typed.Expression, Destination] = {}  # for the calls under way
        self.places = Places(context, builder, self.order, self.value)

    def value(self, expression: typed.Expression) -> Value:
        if isinstance(expression, PLACES):
            return self.places.load(expression)
        match expression:
            case typed.Constant():
                return constant_value(self.module, expression)
            case typed.Binary() if expression.type is STRING:
                return self.join(self.parts(expression))
            case typed.Lazy():
                return self.lazy(expression)
            case typed.Binary():
                return self.arithmetic(expression)
            case typed.Call():
                return self.call(expression)
            case typed.Cast():
                return self.cast(expression)
            case typed.Compare():
                return self.builder.convert("zext", self.compare(expression), ir_type(INT))
            case typed.Unary():
                return self.unary(expression)
            case typed.OfType():
                symbol = ir.named(layout.type_symbol(expression.type))
                return self.builder.call(OBJECT_OPERATIONS[expression.operator], symbol)
            case typed.Intrinsic(arguments=arguments):
                values = self.operands(arguments, self.order.of_arguments(arguments)).values
                return intrinsic(self.builder, expression, values)
            case typed.Output():
                return self.output(expression)
            case Evaluated():
                return expression.value
            case typed.NextData(type=Number() as kind):
                return arithmetic.next_data(self.builder, kind, self.locator.line())
            case typed.NextData():
                return self.builder.call("@bb_data_read_string", self.locator.line())
        raise AssertionError(expression)

    def owned_value(self, expression: typed.Expression) -> Value:
        """Return a value that can be kept."""
        value = self.value(expression)
        if expression.type is STRING and isinstance(expression, (typed.Constant, *PLACES)):
            self.builder.call("@string.retain", value)
        return value

    def operands(
        self, expressions: list[typed.Expression], order: list[int], *, then_code: bool = False
    ) -> Operands:
        """Evaluate in that order. `then_code` says that Blitz code runs while they are used."""
        result = Operands([ir.VOID] * len(expressions), [])
        for step, index in enumerate(order, 1):
            expression = expressions[index]
            owned = expression.type is STRING and not isinstance(expression, typed.Constant)
            if owned and isinstance(expression, PLACES):
                # A function could store something else there, and so free what was borrowed.
                owned = not is_local(expression) and (
                    then_code or any(typed.calls_function(expressions[k]) for k in order[step:])
                )
            result.values[index] = self.owned_value(expression) if owned else self.value(expression)
            if owned:
                result.owned.append(index)
        return result

    def release_operands(self, operands: Operands) -> None:
        for index in operands.owned:
            self.places.release(STRING, operands.values[index])

    def pair(self, pair: Pair) -> tuple[Value, Value]:
        """Evaluate the operands of anything but strings."""
        if not isinstance(pair.right, typed.Constant) and self.order.right_first(pair):
            right = self.value(pair.right)
            return self.value(pair.left), right
        return self.value(pair.left), self.value(pair.right)

    def arithmetic(self, binary: typed.Binary) -> Value:
        left, right = self.pair(binary)
        builder, kind, operator = self.builder, typed.number_of(binary), binary.operator
        if operator == "/" and (shift := shift_for_division(binary.right)) is not None:
            return builder.binary("ashr", left, ir.integer(shift))
        if operator in ("/", "Mod") and not kind.is_real and not is_safe_divisor(binary.right):
            divide = arithmetic.checked_division(kind, operator)
            return builder.call(divide, left, right, self.locator.line())
        return arithmetic.binary(builder, kind, operator, left, right)

    def lazy(self, lazy: typed.Lazy) -> Value:
        builder, left = self.builder, self.value(lazy.left)
        settled, open_, done, end = (builder.new_label() for _ in range(4))
        test = "icmp ne" if lazy.operator == "And" else "icmp eq"
        is_open = builder.compare(test, left, ir.integer(0, left.type))
        builder.branch(is_open, open_, settled)
        builder.start(open_)
        both = builder.binary(
            "and" if lazy.operator == "And" else "or", left, self.value(lazy.right)
        )
        builder.enter(done)
        builder.jump(end)
        builder.start(settled)
        builder.enter(end)
        return builder.compute(
            left.type, f"phi {left.type} [{left.text}, %{settled}], [{both.text}, %{done}]"
        )

    def condition(self, expression: typed.Expression) -> Value:
        if isinstance(expression, typed.Compare):
            return self.compare(expression)
        value = self.value(expression)
        return self.builder.compare("icmp ne", value, ir.integer(0, value.type))

    def compare(self, compare: typed.Compare) -> Value:
        kind, operator = compare.left.type, compare.operator
        if kind is INT:
            return self.builder.compare(arithmetic.predicate(INT, operator), *self.pair(compare))
        right_first = self.order.right_first(compare)
        operands = self.operands([compare.left, compare.right], [1, 0] if right_first else [0, 1])
        result = self.compare_values(kind, operator, *operands.values, right_first=right_first)
        self.release_operands(operands)
        return result

    def compare_values(
        self, kind: Type, operator: str, left: Value, right: Value, *, right_first: bool
    ) -> Value:
        builder = self.builder
        if isinstance(kind, Number):
            predicate = arithmetic.predicate(kind, operator, right_first=right_first)
            return builder.compare(predicate, left, right)
        if kind is STRING:
            helper = "@string.differs" if operator in ("=", "<>") else "@bb_string_compare"
            left, right = builder.call(helper, left, right), ir.integer(0)
        else:
            left, right = (builder.call("@object.identity", each) for each in (left, right))
        return builder.compare(arithmetic.predicate(INT, operator), left, right)

    def unary(self, unary: typed.Unary) -> Value:
        builder, operand, operator = self.builder, self.value(unary.operand), unary.operator
        if isinstance(unary.operand.type, Number):
            return arithmetic.unary(builder, unary.operand.type, operator, operand)
        if operator != "Handle" and self.context.sources.is_tss:
            return builder.call(
                "@bb_object_neighbour", operand, ir.integer(int(operator == "Before"))
            )
        if operator != "Handle" and self.context.debug:
            builder.call("@object.check", operand)
        return builder.call(OBJECT_OPERATIONS[operator], operand)

    def cast(self, cast: typed.Cast) -> Value:
        builder, source, kind = self.builder, cast.operand.type, cast.type
        operands = self.operands([cast.operand], [0])
        (operand,) = operands.values
        if isinstance(kind, Struct):
            symbol = ir.named(layout.type_symbol(kind))
            return builder.call("@bb_object_from_handle", operand, symbol)
        if kind is ADDRESS:
            return bank_or_object(builder, operand)
        if isinstance(source, Struct):
            return builder.call("@bb_object_to_string", operand)
        if not isinstance(kind, Number):
            return arithmetic.to_string(builder, operand, typed.number_of(cast.operand))
        clamps = isinstance(cast, typed.Clamp)
        if isinstance(source, Number):
            convert = arithmetic.clamp if clamps else arithmetic.convert
            return convert(builder, operand, source, kind)
        parse = arithmetic.clamp_string if clamps else arithmetic.from_string
        result = parse(builder, operand, kind)
        self.release_operands(operands)
        return result

    def call(self, call: typed.Call) -> Value:
        builder, context, callee = self.builder, self.context, call.callee
        if isinstance(callee, Command):
            counts_characters = context.sources.is_tss and callee.name == "Len"
            symbol = command_symbol(
                self.module, callee, inline=not (context.debug or counts_characters)
            )
            if is_slow(callee, symbol):
                builder.code.slow_calls.append(symbol)
            if context.forgives_handles:
                symbol = forgiving(self.module, callee, symbol)
        else:
            symbol = layout.function_symbol(callee)
        order = self.order.of_arguments(call.arguments)
        operands = self.operands(call.arguments, order, then_code=not isinstance(callee, Command))
        caller = self.locator.function
        with profiling.timing(builder, caller, callee) if context.profile else nullcontext():
            if context.watch and not isinstance(callee, Command):
                result = watching.call(builder, callee, operands.values)
            else:
                result = builder.call(symbol, *operands.values)
        if context.watch and callee.name in watching.WAITING_COMMANDS:
            watching.poll(builder)
        if context.debug and symbol == "@bb_Stop" and "@llvm.debugtrap" in self.module.signatures:
            builder.call("@llvm.debugtrap")
            self.locator.move_to(self.locator.position)  # so the next instruction has this line
        if isinstance(callee, typed.Function) and callee.outputs:
            pairs = zip(call.arguments, callee.parameters, strict=True)
            found = [self.destinations.pop(given, None) for given, each in pairs if each.mode]
            result = store_outputs(self.places, callee, result, found)
        self.release_operands(operands)
        return result

    def output(self, output: typed.Output) -> Value:
        """Return the parameter's first value, and remember where its last one goes."""
        found = self.destinations[output] = find_destination(self.places, output.place)
        value = self.value(output.first) if output.first else self.places.content(found.place)
        if output.type is STRING:
            self.places.retain(STRING, value)
        return value

    def parts(self, join: typed.Expression) -> Operands:
        """Evaluate all of `a + b + c`, to be joined with one allocation."""
        leaves: list[typed.Expression] = []

        def gather(part: typed.Expression) -> list[int]:
            if not isinstance(part, typed.Binary):
                leaves.append(part)
                return [len(leaves) - 1]
            first, second = gather(part.left), gather(part.right)
            if self.order.right_first(part):
                first, second = second, first
            first += second
            return first

        return self.operands(leaves, gather(join))

    def join(self, parts: Operands, into: Place | None = None) -> Value:
        """Return the joined string, or store it. The parts are released."""
        builder, values, owned = self.builder, parts.values, set(parts.owned)
        # The tail is joined first, so that the head can still grow in place.
        while len(values) > BB_JOIN_MAX_PARTS:
            start = len(values) - BB_JOIN_MAX_PARTS
            tail_owned = [k for k in range(BB_JOIN_MAX_PARTS) if start + k in owned]
            values[start:] = [self.join(Operands(values[start:], tail_owned))]
            owned.add(start)
        builder.code.slow_calls.append("@bb_string_join")
        mask = sum(1 << index for index in range(len(values)) if index in owned)
        arguments = builder.scratch_array(values), ir.integer(len(values)), ir.integer(mask)
        if not into:
            return builder.call("@bb_string_join", ir.NULL, *arguments)
        address = into.address()
        replaced = builder.load("ptr", address, into.alias_class)
        joined = builder.call("@bb_string_join", replaced, *arguments)
        builder.store(joined, address, into.alias_class)
        return joined
