"""Expressions.

The value of a string constant or place is borrowed; that of any other string expression is owned,
and released by its user. Callees borrow their arguments. Objects in flight are not counted.
"""

from contextlib import nullcontext
from typing import NamedTuple

from blitzc import typed
from blitzc.commands import Command
from blitzc.datatypes import ADDRESS, FLOAT, INT, STRING, VOID, Struct, Type
from blitzc.lowering import layout, profiling
from blitzc.lowering.callees import command_symbol
from blitzc.lowering.layout import ir_type
from blitzc.lowering.module import Module, float_text
from blitzc.lowering.order import SHIFTS, Pair, shift_for_division
from blitzc.lowering.places import Place, PlaceLowering, is_local

JOIN_MAX_PARTS = 32

INT_OPERATIONS = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "sdiv",
    "Mod": "srem",
    "And": "and",
    "Or": "or",
    "Xor": "xor",
    "Shl": "shl",
    "Shr": "lshr",
    "Sar": "ashr",
}
FLOAT_OPERATIONS = {"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv", "Mod": "frem"}
INT_PREDICATES = {"=": "eq", "<>": "ne", "<": "slt", ">": "sgt", "<=": "sle", ">=": "sge"}
# On the x87, what NaN does to an order depends on which operand was loaded first.
LEFT_FIRST_PREDICATES = {"=": "ueq", "<>": "one", "<": "olt", ">": "ugt", "<=": "ole", ">=": "uge"}
RIGHT_FIRST_PREDICATES = LEFT_FIRST_PREDICATES | {"<": "ult", ">": "ogt", "<=": "ule", ">=": "oge"}
CONVERSIONS: dict[tuple[Type, Type], str] = {
    (FLOAT, INT): "@float.to_int",
    (INT, STRING): "@bb_int_to_string",
    (FLOAT, STRING): "@bb_float_to_string",
    (INT, ADDRESS): "@bb_userlib_bank",
    (STRING, INT): "@bb_string_to_int",
    (STRING, FLOAT): "@bb_string_to_float",
}
TYPE_NAMES: dict[Type, str] = {INT: "int", FLOAT: "float", STRING: "string"}
OBJECT_OPERATIONS = {
    "New": "@bb_object_new",
    "First": "@object.first",
    "Last": "@object.last",
    "After": "@object.after",
    "Before": "@object.before",
    "Handle": "@bb_object_to_handle",
}
PLACES = (typed.Variable, typed.Field, typed.Element, typed.Item)


def constant_text(module: Module, constant: typed.Constant) -> str:
    value = constant.value
    if isinstance(value, str):
        return module.string(value)
    if isinstance(value, float):
        return float_text(value)
    return "null" if value is None else str(value)


def is_join(expression: typed.Expression) -> bool:
    return expression.type is STRING and isinstance(expression, typed.Binary)


class Operands(NamedTuple):
    values: list[str]  # in the order of the text
    owned: list[int]  # the indexes of the strings that are to be released


class ExpressionLowering(PlaceLowering):
    def value(self, expression: typed.Expression) -> str:
        if isinstance(expression, PLACES):
            return self.load(expression)
        match expression:
            case typed.Constant():
                return constant_text(self.module, expression)
            case typed.Binary() if expression.type is STRING:
                return self.join(self.parts(expression))
            case typed.Binary():
                return self.arithmetic(expression)
            case typed.Call():
                return self.call(expression)
            case typed.Cast():
                return self.cast(expression)
            case typed.Compare():
                return self.compute(f"zext i1 {self.compare(expression)} to i32")
            case typed.Unary():
                return self.unary(expression)
            case typed.OfType():
                symbol = layout.type_symbol(expression.type)
                return self.compute(
                    f"call ptr {OBJECT_OPERATIONS[expression.operator]}(ptr {symbol})"
                )
            case typed.NextData():
                kind = expression.type
                read = f"@bb_data_read_{TYPE_NAMES[kind]}"
                return self.compute(f"call {ir_type(kind)} {read}({self.line()})")
        raise AssertionError(expression)

    def owned_value(self, expression: typed.Expression) -> str:
        """Return a value that can be kept."""
        value = self.value(expression)
        if expression.type is STRING and isinstance(expression, (typed.Constant, *PLACES)):
            self.emit(f"call void @string.retain(ptr {value})")
        return value

    def operands(
        self, expressions: list[typed.Expression], order: list[int], *, then_code: bool = False
    ) -> Operands:
        """Evaluate in that order. `then_code` says that Blitz code runs while they are used."""
        result = Operands([""] * len(expressions), [])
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
            self.release(STRING, operands.values[index])

    def pair(self, pair: Pair) -> tuple[str, str]:
        """Evaluate the operands of anything but strings."""
        if not isinstance(pair.right, typed.Constant) and self.order.right_first(pair):
            right = self.value(pair.right)
            return self.value(pair.left), right
        return self.value(pair.left), self.value(pair.right)

    def arithmetic(self, binary: typed.Binary) -> str:
        left, right = self.pair(binary)
        operator = binary.operator
        if operator == "^":
            return self.compute(f"call float @float.power(float {left}, float {right})")
        if binary.type is FLOAT:
            return self.compute(f"{FLOAT_OPERATIONS[operator]} float {left}, {right}")
        operation = INT_OPERATIONS[operator]
        if operator in SHIFTS:
            right = self.compute(f"and i32 {right}, 31")
        elif operator == "/" and (shift := shift_for_division(binary.right)) is not None:
            operation, right = "ashr", str(shift)
        elif operator in ("/", "Mod") and (right.startswith("%") or right == "-1"):
            return self.compute(
                f"call i32 @int.{operation}(i32 {left}, i32 {right}, {self.line()})"
            )
        return self.compute(f"{operation} i32 {left}, {right}")

    def condition(self, expression: typed.Expression) -> str:
        if isinstance(expression, typed.Compare):
            return self.compare(expression)
        return self.compute(f"icmp ne i32 {self.value(expression)}, 0")

    def compare(self, compare: typed.Compare) -> str:
        kind, operator = compare.left.type, compare.operator
        if kind is INT:
            left, right = self.pair(compare)
            return self.compute(f"icmp {INT_PREDICATES[operator]} i32 {left}, {right}")
        right_first = self.order.right_first(compare)
        operands = self.operands([compare.left, compare.right], [1, 0] if right_first else [0, 1])
        result = self.compare_values(kind, operator, *operands.values, right_first=right_first)
        self.release_operands(operands)
        return result

    def compare_values(
        self, kind: Type, operator: str, left: str, right: str, *, right_first: bool
    ) -> str:
        predicate = INT_PREDICATES[operator]
        if kind is FLOAT:
            predicate = (RIGHT_FIRST_PREDICATES if right_first else LEFT_FIRST_PREDICATES)[operator]
            return self.compute(f"fcmp {predicate} float {left}, {right}")
        if kind is STRING:
            helper = "@string.differs" if operator in ("=", "<>") else "@bb_string_compare"
            left, right = self.compute(f"call i32 {helper}(ptr {left}, ptr {right})"), "0"
        elif kind is not INT:
            left, right = (
                self.compute(f"call ptr @object.identity(ptr {v})") for v in (left, right)
            )
            return self.compute(f"icmp {predicate} ptr {left}, {right}")
        return self.compute(f"icmp {predicate} i32 {left}, {right}")

    def unary(self, unary: typed.Unary) -> str:
        operand, operator, kind = self.value(unary.operand), unary.operator, ir_type(unary.type)
        if operator == "-":
            return self.compute(
                f"sub i32 0, {operand}" if unary.type is INT else f"fneg float {operand}"
            )
        if operator in ("Abs", "Sgn"):
            helper = f"@{TYPE_NAMES[unary.type]}.{operator.lower()}"
            return self.compute(f"call {kind} {helper}({kind} {operand})")
        if operator != "Handle":
            self.check_not_null(operand)
        return self.compute(f"call {kind} {OBJECT_OPERATIONS[operator]}(ptr {operand})")

    def check_not_null(self, value: str) -> None:
        if self.debug_info:
            self.emit(f"call void @object.check(ptr {value})")

    def cast(self, cast: typed.Cast) -> str:
        source, kind = cast.operand.type, cast.type
        operands = self.operands([cast.operand], [0])
        argument = f"{ir_type(source)} {operands.values[0]}"
        if source is INT and kind is FLOAT:
            return self.compute(f"sitofp {argument} to float")
        if isinstance(kind, Struct):
            symbol = layout.type_symbol(kind)
            return self.compute(f"call ptr @bb_object_from_handle({argument}, ptr {symbol})")
        from_object = "@bb_userlib_fields" if kind is ADDRESS else "@bb_object_to_string"
        helper = CONVERSIONS.get((source, kind), from_object)
        result = self.compute(f"call {ir_type(kind)} {helper}({argument})")
        self.release_operands(operands)
        return result

    def call(self, call: typed.Call) -> str:
        callee, arguments = call.callee, call.arguments
        if isinstance(callee, Command):
            symbol = command_symbol(self.module, callee, inline=not self.debug_info)
        else:
            symbol = layout.function_symbol(callee)
        order = self.order.of_arguments(arguments)
        operands = self.operands(arguments, order, then_code=not isinstance(callee, Command))
        listed = ", ".join(
            f"{ir_type(argument.type)} {value}"
            for argument, value in zip(arguments, operands.values, strict=True)
        )
        result, instruction = "", f"call {ir_type(call.type)} {symbol}({listed})"
        with profiling.timing(self, callee) if self.context.profile else nullcontext():
            if call.type is VOID:
                self.emit(instruction)
            else:
                result = self.compute(instruction)
        if self.debug_info and symbol == "@bb_Stop" and "@llvm.debugtrap" in self.module.private:
            self.emit("call void @llvm.debugtrap()")
            self.enter(self.new_label())  # so that the next instruction is still of this line
        self.release_operands(operands)
        return result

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

    def join(self, parts: Operands, into: Place | None = None) -> str:
        """Return the joined string, or store it. The parts are released."""
        values, owned = parts.values, set(parts.owned)
        # The tail is joined first, so that the head can still grow in place.
        while len(values) > JOIN_MAX_PARTS:
            start = len(values) - JOIN_MAX_PARTS
            tail_owned = [k for k in range(JOIN_MAX_PARTS) if start + k in owned]
            values[start:] = [self.join(Operands(values[start:], tail_owned))]
            owned.add(start)
        array = self.scratch_array("ptr", values)
        mask = sum(1 << index for index in range(len(values)) if index in owned)
        target = f"ptr {into.address()}{into.alias_class}" if into else ""
        replaced = self.compute(f"load ptr, {target}") if into else "null"
        joined = self.compute(
            f"call ptr @bb_string_join(ptr {replaced}, ptr {array}, i32 {len(values)}, i32 {mask})"
        )
        if into:
            self.emit(f"store ptr {joined}, {target}")
        return joined
