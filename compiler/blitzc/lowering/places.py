"""Variables, elements and fields: where they are, and what loading and storing involves.

A variable that holds a string or an object owns a reference to it, or holds NULL. The exceptions
are object parameters and the string parameters that a function does not change, unless they are
Out or InOut.
"""

from collections.abc import Callable
from typing import NamedTuple

from blitzc import typed
from blitzc.datatypes import STRING, Struct, Type, Vector
from blitzc.lowering import ir, layout
from blitzc.lowering.builder import Builder
from blitzc.lowering.context import Context
from blitzc.lowering.ir import Value
from blitzc.lowering.layout import ir_type
from blitzc.lowering.order import Order


class Place(NamedTuple):
    type: Type
    # Asked for at the last moment: a call in between may run a Dim that moves an array.
    address: Callable[[], Value]
    alias_class: Value | None = None
    owns: bool = True


def is_local(expression: typed.Expression) -> bool:
    """Whether no other function can change it."""
    return isinstance(expression, typed.Variable) and not (
        expression.is_global or expression.is_lent
    )


def owns_its_value(variable: typed.Variable) -> bool:
    if variable.mode:
        return True
    return not variable.is_parameter or (variable.type is STRING and variable.is_written)


class Places:
    def __init__(
        self,
        context: Context,
        builder: Builder,
        order: Order,
        evaluate: Callable[[typed.Expression], Value],
    ) -> None:
        self.context = context
        self.module = context.module
        self.builder = builder
        self.order = order
        self.evaluate = evaluate
        self.variable_class = self.module.alias_class("variable")
        self.variables: dict[typed.Expression, Place] = {}

    def find(self, expression: typed.Expression) -> Place:
        """Evaluate what is needed to find a place."""
        if known := self.variables.get(expression):
            return known
        match expression:
            case typed.Variable():
                return self.variables.setdefault(expression, self.variable(expression))
            case typed.Field():
                return self.field(expression)
            case typed.Element():
                return self.element(expression)
            case typed.Item():
                return self.item(expression)
        raise AssertionError(expression)

    def variable(self, variable: typed.Variable) -> Place:
        if variable.is_global:
            symbol = ir.named(layout.global_symbol(variable))
            return Place(variable.type, lambda: symbol, self.variable_class)
        slot = self.builder.slot(f"%v.{variable.name}", ir_type(variable.type))
        return Place(variable.type, lambda: slot, owns=owns_its_value(variable))

    def field(self, field: typed.Field) -> Place:
        struct = field.owner.type
        assert isinstance(struct, Struct)
        owner = self.evaluate(field.owner)
        if self.context.sources.is_tss:
            symbol = ir.named(layout.type_symbol(struct))
            fields = self.builder.call("@object.fields_or_blank", owner, symbol)
        else:
            helper = "@object.checked_fields" if self.context.debug else "@object.fields"
            fields = self.builder.call(helper, owner)
        offset = self.context.fields[struct].offsets[field.member] + layout.slack_size(field.type)
        address = self.builder.offset(fields, offset)
        alias_class = self.module.alias_class(f"field {struct.name} {field.member.name}")
        return Place(field.type, lambda: address, alias_class)

    def element(self, element: typed.Element) -> Place:
        builder, array = self.builder, element.array
        order, _ = self.order.of_indexes(element.indexes)
        indexes = {dimension: self.index(element.indexes[dimension]) for dimension in order}

        def checked(dimension: int) -> Value:
            if self.context.debug:
                blanks = ",".join("?" if k == dimension else "_" for k in sorted(indexes))
                length = self.length(array, dimension)
                self.check_index(f"{array.name}({blanks})", indexes[dimension], length)
            return indexes[dimension]

        def address() -> Value:
            offset = checked(len(indexes) - 1)
            for dimension in reversed(range(len(indexes) - 1)):
                index = checked(dimension)
                scaled = builder.binary("mul nsw", offset, self.length(array, dimension))
                offset = builder.binary("add nsw", scaled, index)
            symbol = ir.named(layout.elements_symbol(array))
            elements = builder.load("ptr", symbol, self.variable_class)
            return builder.element(ir_type(array.element), elements, offset, in_bounds=True)

        return Place(array.element, address, self.module.alias_class(f"array {array.name}"))

    def length(self, array: typed.Array, dimension: int) -> Value:
        known = array.lengths[dimension]
        if known is not None and not self.context.debug:
            return ir.integer(known, "i64")
        symbol = ir.named(layout.length_symbol(array, dimension))
        return self.builder.load("i64", symbol, self.variable_class)

    def item(self, item: typed.Item) -> Place:
        if self.order.vector_first(item):
            items, index = self.evaluate(item.vector), self.index(item.index)
        else:
            index, items = self.index(item.index), self.evaluate(item.vector)
        if self.context.debug:
            vector = item.vector
            assert isinstance(vector, typed.Variable | typed.Field)
            assert isinstance(vector.type, Vector)
            name = vector.name if isinstance(vector, typed.Variable) else vector.member.name
            self.check_index(f"{name}[?]", index, ir.integer(vector.type.length, "i64"))
        kind = ir_type(item.type)
        address = self.builder.element(kind, items, index)
        return Place(item.type, lambda: address, self.module.alias_class(f"item {kind}"))

    def index(self, expression: typed.Expression) -> Value:
        if isinstance(expression, typed.Constant):
            return ir.integer(typed.int_of(expression), "i64")
        return self.builder.convert("sext", self.evaluate(expression), "i64")

    def check_index(self, shown: str, index: Value, length: Value) -> None:
        self.builder.call("@index.check", self.module.c_string(shown), index, length)

    def load(self, expression: typed.Expression) -> Value:
        """Return what a place holds. A string is borrowed, and never NULL."""
        place = self.find(expression)
        if isinstance(place.type, Vector) and isinstance(expression, typed.Field):
            return place.address()
        return self.content(place)

    def content(self, place: Place) -> Value:
        loaded = self.builder.load(ir_type(place.type), place.address(), place.alias_class)
        return self.builder.call("@string.or_empty", loaded) if place.type is STRING else loaded

    def store(self, place: Place, value: Value) -> None:
        """A string's reference passes to the place."""
        builder, address = self.builder, place.address()
        if not (place.owns and layout.is_counted(place.type)):
            builder.store(value, address, place.alias_class)
            return
        if place.type is not STRING:
            builder.call("@object.retain", value)
        old = builder.load("ptr", address, place.alias_class)
        builder.store(value, address, place.alias_class)
        self.release(place.type, old)

    def retain(self, kind: Type, value: Value) -> None:
        self.builder.call("@string.retain" if kind is STRING else "@object.retain", value)

    def release(self, kind: Type, value: Value) -> None:
        self.builder.call("@string.release" if kind is STRING else "@object.release", value)
