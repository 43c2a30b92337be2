"""Types expressions, and settles every conversion between int, float and string."""

from collections.abc import Sequence
from typing import TypeGuard

from blitzc import syntax, typed
from blitzc.checker import folding
from blitzc.checker.conversions import as_bits, clamp, common_type, convert, operand_type
from blitzc.checker.intrinsics import generic_call, is_generic
from blitzc.checker.scope import Scope
from blitzc.checker.warnings import unguarded_object, warn_of_imprecision, warn_of_rounding
from blitzc.commands import Command, Parameter
from blitzc.datatypes import (
    DOUBLE,
    FLOAT,
    INT,
    INVALID,
    LONG,
    NULL,
    NUMBERS,
    SCALARS,
    STRING,
    UINT,
    ULONG,
    VOID,
    Struct,
    Type,
    Vector,
    describe,
    promoted,
)
from blitzc.diagnostics import CompileError, Diagnostics, NotUnderstoodError, suggestion
from blitzc.dialects import PASS_TSS
from blitzc.numbers import COMPARISONS
from blitzc.pragmas import CLAMPING

LITERAL_TYPES: dict[type, Type] = {int: INT, float: FLOAT, str: STRING, type(None): NULL}
CAST_TYPES = {"Int": INT, "Float": FLOAT, "Str": STRING}
MAX_CONSTANT_BYTES = 16 << 20


def is_object(kind: Type) -> TypeGuard[Struct]:
    return isinstance(kind, Struct) and kind is not NULL


def plural(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"


class ExpressionChecker:
    def __init__(self, scope: Scope, diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics
        self.scope = scope
        self.globals = scope.globals

    def convert(self, value: typed.Expression, kind: Type, position: int) -> typed.Expression:
        if value.type is kind:
            return value
        if value.type is FLOAT and kind is INT and CLAMPING in self.globals.program.pragmas:
            return clamp(value, INT, position)
        if value.type is FLOAT and kind is DOUBLE:
            warn_of_imprecision(value, position, self.diagnostics)
        return convert(value, kind, position)

    def value(self, node: syntax.Expression) -> typed.Expression:
        match node:
            case syntax.Name():
                entity = self.scope.use(node)
                if isinstance(entity, typed.Variable):
                    entity.is_read = True
                    entity.is_read_first |= not entity.is_written
                return entity
            case syntax.Literal():
                return typed.Constant(node.type or LITERAL_TYPES[type(node.value)], node.value)
            case syntax.Binary():
                return self.binary(node, self.value(node.left), self.value(node.right))
            case syntax.Field():
                return self.field(node)
            case syntax.Call():
                return self.result_of(node)
            case syntax.Element():
                return self.element(node)
            case syntax.Unary():
                return self.unary(node, self.value(node.operand))
            case syntax.Item():
                return self.item(node)
            case syntax.OfType():
                struct = self.globals.struct(node.type)
                constructor = self.globals.constructors.get(struct)
                if constructor and node.operator == "New":
                    return typed.Call(struct, constructor, [])
                return typed.OfType(struct, node.operator)
            case syntax.FromHandle():
                return typed.Cast(self.globals.struct(node.type), self.value_as(node.handle, INT))
            case syntax.Broken():
                self.scope.invalidate_names(node.tokens)
                raise CompileError(node.position)
        raise AssertionError(node)

    def value_as(self, node: syntax.Expression, kind: Type, holder: str = "") -> typed.Expression:
        """`holder` names what takes the value, if the program has chosen its type."""
        value = self.value(node)
        if holder and kind is INT and value.type is FLOAT:
            warn_of_rounding(node, value, holder, self.diagnostics)
        return self.convert(value, kind, node.position)

    def condition(self, node: syntax.Expression) -> typed.Expression:
        """An integer is tested at its own width."""
        value = self.value(node)
        return self.convert(value, as_bits(value.type), node.position)

    def index(self, node: syntax.Expression) -> typed.Expression:
        """A wide one is not cut down to an int, which could bring it within the bounds."""
        value = self.value(node)
        is_wide = value.type in (UINT, LONG, ULONG)
        return self.convert(value, LONG if is_wide else INT, node.position)

    def constant(
        self, node: syntax.Expression, kind: Type | None, what: str, holder: str = ""
    ) -> typed.Constant:
        value = self.value_as(node, kind, holder) if kind else self.value(node)
        problem = f"{what} must be a constant number or string"
        if not isinstance(value, typed.Constant) or value.type is NULL:
            raise CompileError(node.position, problem)
        if value.value is None and not self.globals.is_tss:
            raise CompileError(node.position, f"{problem}; {PASS_TSS}")
        return value

    def object(self, node: syntax.Expression, user: str) -> typed.Expression:
        value = self.value(node)
        if not isinstance(value.type, Struct):
            raise CompileError(node.position, f"{user} needs an object, not {describe(value.type)}")
        return value

    def target(self, node: syntax.Expression) -> typed.Expression:
        """Return the place that is assigned to."""
        target: typed.Expression
        if isinstance(node, syntax.Name):
            target = self.scope.use(node)
            if isinstance(target, typed.Constant):
                raise CompileError(node.position, f"the constant '{node.text}' cannot be changed")
        else:
            target = self.value(node)
        if isinstance(target.type, Vector):
            raise CompileError(node.position, "a [] array cannot be assigned to as a whole")
        return target

    def field(self, node: syntax.Field) -> typed.Field:
        owner, name = self.value(node.owner), node.name
        if not is_object(owner.type):
            raise CompileError(node.position, f"'\\' needs an object, not {describe(owner.type)}")
        member = owner.type.fields.get(name.key)
        if member is None:
            hint = suggestion(name.text, (member.name for member in owner.type.fields.values()))
            message = f"type {owner.type.name} has no field '{name.text}'{hint}"
            raise CompileError(name.position, message)
        if member.type is INVALID:
            raise CompileError(name.position)
        self.warn_of_dotted_field(name, member.type)
        return typed.Field(member.type, owner, member)

    def warn_of_dotted_field(self, name: syntax.Name, kind: Type) -> None:
        """A field's sigil is not looked at, so `a\\b.c` is `a\\b`."""
        field = name.sigil
        if (
            isinstance(field, syntax.Name)
            and is_object(kind)
            and field.key in kind.fields
            and field.key not in self.globals.structs
        ):
            message = f"'.{field.text}' is ignored; a field is written {name.text}\\{field.text}"
            self.diagnostics.warn(field.position, message, "dotted-field")

    def element(self, node: syntax.Element) -> typed.Element:
        indexes = [self.index(index) for index in node.indexes]
        name = node.name
        array = self.scope.find(name.key)
        if not isinstance(array, typed.Array):
            if array and array.type is INVALID:
                raise CompileError(node.position)
            raise CompileError(node.position, f"'{name.text}' is not an array here")
        self.globals.check_known_sigil(name, array.element)
        if len(indexes) != len(array.lengths):
            wanted = plural(len(array.lengths), "index", "indexes")
            raise CompileError(node.position, f"'{name.text}' takes {wanted}, not {len(indexes)}")
        return typed.Element(array.element, array, indexes)

    def item(self, node: syntax.Item) -> typed.Item:
        inner = node.vector
        # The sigil of `v#[i]` is not the vector's type, and Blitz3D refuses it; it is harmless.
        if isinstance(inner, syntax.Name) and inner.sigil and self.scope.find(inner.key):
            inner = syntax.Name(inner.position, inner.text, inner.key)
        if isinstance(inner, syntax.Name) and isinstance(self.scope.find(inner.key), typed.Array):
            message = f"'{inner.text}' is a Dim array, which takes parentheses: {inner.text}(...)"
            raise CompileError(node.position, message)
        vector = self.value(inner)
        if not isinstance(vector.type, Vector):
            message = f"'[' needs a [] array, not {describe(vector.type)}"
            raise CompileError(node.position, message)
        index, last = self.index(node.index), vector.type.length - 1
        if isinstance(index, typed.Constant) and typed.int_of(index) > last:
            message = f"index {index.value} is out of bounds (0 to {last})"
            raise CompileError(node.index.position, message)
        return typed.Item(vector.type.element, vector, index)

    def result_of(self, node: syntax.Call) -> typed.Expression:
        call = self.call(node)
        if isinstance(call, typed.Call) and isinstance(call.callee, typed.Function):
            self.globals.used_results.add(call.callee.unique_name)
            if call.type is VOID:
                raise CompileError(node.position, f"'{node.name.text}' is Void, and has no value")
        return call

    def call(self, node: syntax.Call, *, is_statement: bool = False) -> typed.Expression:
        name, given = node.name, node.arguments
        callee = self.callee(name, len(given))
        if callee.result is INVALID:
            raise CompileError(node.position)
        if isinstance(callee, Command) and is_generic(callee):
            return self.generic_call(node, callee, is_statement=is_statement)
        self.globals.check_known_sigil(name, callee.result)
        self.refuse_extra_arguments(node, callee)
        if isinstance(callee, Command):
            arguments = list(map(self.value_as, given, (each.type for each in callee.parameters)))
        else:
            arguments = list(map(self.argument, given, callee.parameters))
        call = typed.Call(callee.result, callee, arguments + self.defaults(node, callee))
        self.scope.calls.append((node, call))
        return call

    def generic_call(
        self, node: syntax.Call, command: Command, *, is_statement: bool
    ) -> typed.Expression:
        if is_statement and command.is_intrinsic:
            message = f"'{command.name}' gives a value, and cannot stand alone"
            raise NotUnderstoodError(node.position, message)
        self.refuse_extra_arguments(node, command)
        values = [*map(self.value, node.arguments), *self.defaults(node, command)]
        positions = [each.position for each in node.arguments] + [node.position] * len(values)
        call = generic_call(command, values, positions, self.convert)
        self.globals.check_known_sigil(node.name, call.type)
        return call

    def refuse_extra_arguments(self, node: syntax.Call, callee: typed.Function | Command) -> None:
        given, count = node.arguments, len(callee.parameters)
        if len(given) > count:
            most = plural(count, "argument", "arguments")
            raise CompileError(
                given[count].position, f"'{callee.name}' takes {most}, not {len(given)}"
            )

    def defaults(
        self, node: syntax.Call, callee: typed.Function | Command
    ) -> list[typed.Expression]:
        """Return the arguments that a call leaves out."""
        parameters: Sequence[typed.Variable | Parameter] = callee.parameters
        arguments: list[typed.Expression] = []
        for omitted in parameters[len(node.arguments) :]:
            if omitted.default is None:
                message = f"'{callee.name}' lacks its argument '{omitted.name}'"
                if isinstance(callee, Command):
                    message += f": {callee.signature()}"
                raise CompileError(node.position, message)
            default = omitted.default
            if not isinstance(default, typed.Constant):
                default = typed.Constant(omitted.type, default)
            arguments.append(default)
        return arguments

    def argument(self, node: syntax.Expression, parameter: typed.Variable) -> typed.Expression:
        if not parameter.mode:
            return self.value_as(node, parameter.type, parameter.name)
        place = self.scope.use(node) if isinstance(node, syntax.Name) else self.value(node)
        is_input = parameter.mode == syntax.IN_OUT
        needs = f"the {parameter.mode} parameter '{parameter.name}' needs"
        if not isinstance(node, syntax.PLACES) or isinstance(place, typed.Constant):
            raise CompileError(node.position, f"{needs} a variable, an element or a field")
        if parameter.type is INVALID:
            raise CompileError(node.position)
        if place.type != parameter.type:
            raise CompileError(
                node.position, f"{needs} {describe(parameter.type)}, not {describe(place.type)}"
            )
        if isinstance(place, typed.Variable):
            if is_input:
                place.is_read = True
                place.is_read_first |= not place.is_written
            place.is_written = place.is_lent = True
        first = None if is_input else parameter.default or folding.zero(place.type)
        return typed.Output(place.type, place, first)

    def callee(self, name: syntax.Name, argument_count: int) -> typed.Function | Command:
        entity = self.scope.find(name.key)
        try:
            callee = self.globals.callee(name, argument_count)
            if (
                isinstance(entity, typed.Array)
                and isinstance(callee, Command)
                and callee.is_intrinsic
            ):
                raise CompileError(name.position)
            return callee
        except CompileError:
            if entity is None:
                raise
            if isinstance(entity, typed.Array):
                message = f"the array '{name.text}' is used above its first Dim"
            elif entity.type is INVALID:
                message = ""
            elif isinstance(entity.type, Vector):
                message = f"'{name.text}' is a [] array, which takes brackets: {name.text}[...]"
            else:
                message = f"'{name.text}' is a variable, and cannot be called or stand alone"
            raise NotUnderstoodError(name.position, message) from None

    def unary(self, node: syntax.Unary, operand: typed.Expression) -> typed.Expression:
        operator, kind, position = node.operator, operand.type, node.position
        if operator in CAST_TYPES:
            wanted = CAST_TYPES[operator]
            if isinstance(kind, Struct) and wanted is STRING:
                return typed.Cast(STRING, operand)
            if isinstance(kind, Struct):  # Blitz3D gives the address; a handle serves as well
                operand = typed.Unary(INT, "Handle", operand)
            return self.convert(operand, wanted, position)
        if operator == "Not" and not isinstance(kind, Struct):
            return self.compare("=", operand, folding.zero(INT), position)
        if operator == "~":
            return self.arithmetic("Xor", operand, typed.Constant(INT, -1), position)
        if operator == "Handle" and isinstance(kind, Struct):
            return typed.Unary(INT, operator, operand)
        if operator in ("Before", "After") and is_object(kind):
            return typed.Unary(kind, operator, operand)
        if (operator == "+" or operator in folding.UNARY) and kind in NUMBERS:
            operand = self.convert(operand, kind := promoted(kind), position)
            if operator == "+":
                return operand
            if isinstance(operand, typed.Constant):
                return folding.unary(operator, operand)
            return typed.Unary(kind, operator, operand)
        raise CompileError(position, f"'{operator}' cannot be applied to {describe(kind)}")

    def binary(
        self, node: syntax.Binary, left: typed.Expression, right: typed.Expression
    ) -> typed.Expression:
        if node.operator in COMPARISONS:
            return self.compare(node.operator, left, right, node.position)
        return self.arithmetic(node.operator, left, right, node.position)

    def arithmetic(
        self, operator: str, left: typed.Expression, right: typed.Expression, position: int
    ) -> typed.Expression:
        kind = operand_type(operator, left.type, right.type)
        for culprit in (left.type, right.type):
            if culprit not in SCALARS or (culprit is kind is STRING and operator != "+"):
                message = f"'{operator}' cannot be applied to {describe(culprit)}"
                raise CompileError(position, message)
        if kind is not INT and operator in folding.ON_BITS:
            left, right = (self.convert(x, as_bits(x.type), position) for x in (left, right))
        left, right = self.convert(left, kind, position), self.convert(right, kind, position)
        if isinstance(right, typed.Constant):
            if operator in ("/", "Mod") and not right.value:
                raise CompileError(position, "division by zero")
            if isinstance(left, typed.Constant):
                folded = folding.binary(operator, left, right)
                # Each Const can double the one before it.
                if isinstance(folded.value, str) and len(folded.value) > MAX_CONSTANT_BYTES:
                    limit = f"the limit of {MAX_CONSTANT_BYTES >> 20} MB for a constant"
                    raise CompileError(position, f"this string is past {limit}")
                return folded
        if operator == "Lor" or (operator == "And" and self.globals.is_tss):
            # A constant on the left that settles the result makes it a constant.
            if isinstance(left, typed.Constant) and bool(left.value) == (operator == "Lor"):
                return typed.Constant(kind, int(operator == "Lor"))
            return typed.Lazy(kind, operator, left, right)
        if operator == "And" and (name := unguarded_object(left, right)):
            message = f"'And' evaluates both sides, so '{name}' is used even if it is Null"
            self.diagnostics.warn(position, f"{message}; {PASS_TSS}", "unguarded-null")
        return typed.Binary(kind, operator, left, right)

    def compare(
        self, operator: str, left: typed.Expression, right: typed.Expression, position: int
    ) -> typed.Expression:
        if isinstance(left.type, Struct) or isinstance(right.type, Struct):
            if operator not in ("=", "<>"):
                raise CompileError(position, "objects can only be compared with '=' and '<>'")
            kind = right.type if left.type is NULL else left.type
        else:
            kind = common_type(left.type, right.type)
        left, right = self.convert(left, kind, position), self.convert(right, kind, position)
        if isinstance(right, typed.Constant) and isinstance(left, typed.Constant):
            return folding.compare(operator, left, right)
        return typed.Compare(INT, operator, left, right)
