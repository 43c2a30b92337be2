"""Variables, elements and fields: where they are, and what loading and storing involves.

A variable that holds a string or an object owns a reference to it, or holds NULL. The exceptions
are object parameters, which never do, and string parameters that the function does not change.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from blitzc import typed
from blitzc.datatypes import STRING, Struct, Type, Vector
from blitzc.lowering import layout
from blitzc.lowering.emitter import Context, Emitter
from blitzc.lowering.layout import ir_type
from blitzc.lowering.order import Order, goes_first


class Place(NamedTuple):
    type: Type
    # Asked for at the last moment: a call in between may run a Dim that moves an array.
    address: Callable[[], str]
    alias_class: str = ""
    owns: bool = True


def is_local(expression: typed.Expression) -> bool:
    return isinstance(expression, typed.Variable) and not expression.is_global


def owns_its_value(variable: typed.Variable) -> bool:
    return not variable.is_parameter or (variable.type is STRING and variable.is_written)


class PlaceLowering(Emitter, ABC):
    def __init__(self, context: Context, function: typed.Function) -> None:
        super().__init__(context, function)
        self.order = Order()
        self.variable_class = self.module.alias_class("variable")

    @abstractmethod
    def value(self, expression: typed.Expression) -> str: ...

    def place(self, expression: typed.Expression) -> Place:
        """Evaluate what is needed to find a place."""
        match expression:
            case typed.Variable(is_global=True):
                symbol = layout.global_symbol(expression)
                return Place(expression.type, lambda: symbol, self.variable_class)
            case typed.Variable():
                slot = f"%v.{expression.name}"
                return Place(expression.type, lambda: slot, owns=owns_its_value(expression))
            case typed.Field():
                return self.field(expression)
            case typed.Element():
                return self.element(expression)
            case typed.Item():
                return self.item(expression)
        raise AssertionError(expression)

    def field(self, field: typed.Field) -> Place:
        struct = field.owner.type
        assert isinstance(struct, Struct)
        helper = "@object.checked_fields" if self.debug_info else "@object.fields"
        fields = self.compute(f"call ptr {helper}(ptr {self.value(field.owner)})")
        offset = self.context.fields[struct].offsets[field.member] + layout.slack_size(field.type)
        address = self.compute(f"getelementptr i8, ptr {fields}, i64 {offset}")
        alias_class = self.module.alias_class(f"field {struct.name} {field.member.name}")
        return Place(field.type, lambda: address, alias_class)

    def element(self, element: typed.Element) -> Place:
        array = element.array
        order, _ = self.order.of_indexes(element.indexes)
        indexes = {dimension: self.index(element.indexes[dimension]) for dimension in order}

        def address() -> str:
            offset = ""
            for dimension in reversed(range(len(indexes))):
                index = indexes[dimension]
                if self.debug_info:
                    blanks = ",".join("?" if k == dimension else "_" for k in sorted(indexes))
                    self.check_index(
                        f"{array.name}({blanks})", index, self.length(array, dimension)
                    )
                if offset:
                    scaled = self.compute(f"mul nsw i64 {offset}, {self.length(array, dimension)}")
                    index = self.compute(f"add nsw i64 {scaled}, {index}")
                offset = index
            symbol = layout.elements_symbol(array)
            elements = self.compute(f"load ptr, ptr {symbol}{self.variable_class}")
            kind = ir_type(array.element)
            return self.compute(f"getelementptr inbounds {kind}, ptr {elements}, i64 {offset}")

        return Place(array.element, address, self.module.alias_class(f"array {array.name}"))

    def length(self, array: typed.Array, dimension: int) -> str:
        if array.lengths[dimension] is not None and not self.debug_info:
            return str(array.lengths[dimension])
        symbol = layout.length_symbol(array, dimension)
        return self.compute(f"load i64, ptr {symbol}{self.variable_class}")

    def item(self, item: typed.Item) -> Place:
        index_need, vector_need = self.order.of_item(item)
        if goes_first(vector_need, index_need):
            items, index = self.value(item.vector), self.index(item.index)
        else:
            index, items = self.index(item.index), self.value(item.vector)
        if self.debug_info:
            vector = item.vector
            assert isinstance(vector, typed.Variable | typed.Field)
            assert isinstance(vector.type, Vector)
            name = vector.name if isinstance(vector, typed.Variable) else vector.member.name
            self.check_index(f"{name}[?]", index, str(vector.type.length))
        kind = ir_type(item.type)
        address = self.compute(f"getelementptr {kind}, ptr {items}, i64 {index}")
        return Place(item.type, lambda: address, self.module.alias_class(f"item {kind}"))

    def index(self, expression: typed.Expression) -> str:
        if isinstance(expression, typed.Constant):
            return str(expression.value)
        return self.compute(f"sext i32 {self.value(expression)} to i64")

    def check_index(self, shown: str, index: str, length: str) -> None:
        name = self.module.c_string(shown)
        self.emit(f"call void @index.check(ptr {name}, i64 {index}, i64 {length})")

    def load(self, expression: typed.Expression) -> str:
        """Return what a place holds. A string is borrowed, and never NULL."""
        kind = expression.type
        if isinstance(expression, typed.Variable) and not expression.is_global:
            loaded = self.compute(f"load {ir_type(kind)}, ptr %v.{expression.name}")
        else:
            place = self.place(expression)
            if isinstance(kind, Vector) and isinstance(expression, typed.Field):
                return place.address()
            loaded = self.compute(f"load {ir_type(kind)}, ptr {place.address()}{place.alias_class}")
        return (
            self.compute(f"call ptr @string.or_empty(ptr {loaded})") if kind is STRING else loaded
        )

    def store(self, place: Place, value: str) -> None:
        """A string's reference passes to the place."""
        target = f"ptr {place.address()}{place.alias_class}"
        if not (place.owns and layout.is_counted(place.type)):
            self.emit(f"store {ir_type(place.type)} {value}, {target}")
            return
        if place.type is not STRING:
            self.emit(f"call void @object.retain(ptr {value})")
        old = self.compute(f"load ptr, {target}")
        self.emit(f"store ptr {value}, {target}")
        self.release(place.type, old)

    def release(self, kind: Type, value: str) -> None:
        self.emit(f"call void @{'string' if kind is STRING else 'object'}.release(ptr {value})")
