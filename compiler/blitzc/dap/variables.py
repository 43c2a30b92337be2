"""Values as an editor shows them: a line of text each, and what it can be opened into."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from blitzc import numbers, typed
from blitzc.checker.scope import Scope
from blitzc.dap.memory import Memory, Place, item
from blitzc.dap.wire import Message, RequestError
from blitzc.datatypes import STRING, Number, Struct, Type, Vector
from blitzc.encoding import DEFAULT
from blitzc.source import readable

LONGEST_STRING = 2000
MOST_OBJECTS = 10_000
MOST_AT_ONCE = 10_000  # for an editor that does not ask for elements page by page
FIELDS_IN_A_LINE = 4


class Rows(NamedTuple):
    """The elements of an array whose first indexes are given."""

    array: typed.Array
    indexes: tuple[int, ...]


Shown = typed.Constant | Place | typed.Array | Rows | Struct


class Children(NamedTuple):
    size: int
    at: Callable[[int], tuple[str, Callable[[], Shown]]]  # gives a name, and what reads the value

    @staticmethod
    def named(readers: Mapping[str, Callable[[], Shown]]) -> "Children":
        return Children(len(readers), list(readers.items()).__getitem__)


def type_name(kind: Type) -> str:
    if isinstance(kind, Vector):
        return type_name(kind.element)
    return kind.name if isinstance(kind, Number | Struct) else "String"


class Variables:
    """What it numbers can be opened until the program goes on."""

    def __init__(self, memory: Memory, encoding: str) -> None:
        self.memory = memory
        self.encoding = encoding or DEFAULT
        self.openable: list[Children] = []

    def number(self, children: Children) -> int:
        self.openable.append(children)
        return len(self.openable)

    def children(self, reference: int) -> Children:
        if not 0 < reference <= len(self.openable):
            raise RequestError("the program has gone on since this was shown")
        return self.openable[reference - 1]

    def scopes(self, scope: Scope, frame: int) -> list[Message]:
        function, program = scope.function, self.memory.program

        def of(variables: Sequence[typed.Variable]) -> dict[str, Callable[[], Shown]]:
            return {each.name: partial(self.memory.variable, each, frame) for each in variables}

        def given(things: Sequence[typed.Array | Struct]) -> dict[str, Callable[[], Shown]]:
            return {each.name: partial(itself, each) for each in things}

        shared = of(program.globals) | given(program.arrays)
        groups = {
            "Locals": of(function.parameters + function.locals),
            "Globals": dict(sorted(shared.items(), key=lambda each: each[0].lower())),
            "Types": given(program.structs),
        }
        return [
            {
                "name": name,
                "variablesReference": self.number(Children.named(readers)),
                "expensive": name != "Locals",
            }
            for name, readers in groups.items()
            if readers or name == "Locals"
        ]

    def listed(self, reference: int, start: int, count: int) -> list[Message]:
        children, rows = self.children(reference), []
        for index in range(children.size)[start : start + (count or MOST_AT_ONCE)]:
            name, read = children.at(index)
            try:
                rows.append({"name": name, **self.described(read())})
            except RequestError as error:
                rows.append({"name": name, "value": f"<{error}>", "variablesReference": 0})
        return rows

    def place_named(self, reference: int, name: str) -> Place:
        children = self.children(reference)
        for each, read in map(children.at, range(children.size)):
            if each == name and isinstance(place := read(), Place):
                return place
        raise RequestError("only a number can be changed")

    def described(self, thing: Shown) -> Message:
        match thing:
            case typed.Array():
                return self.described(Rows(thing, ()))
            case Rows():
                return self.rows(thing)
            case Struct():
                return self.objects(thing)
            case Place(type=Vector() as kind):
                items = Children(kind.length, lambda k: (f"[{k}]", partial(item, thing, k)))
                return self.sequence(f"{type_name(kind)}[{kind.length - 1}]", items)
        value = self.memory.value(thing, LONGEST_STRING + 1) if isinstance(thing, Place) else thing
        shown = {"value": self.text(value), "type": type_name(value.type), "variablesReference": 0}
        if isinstance(value.type, Struct) and value.value:
            fields = self.fields(value.type, typed.int_of(value))
            readers = {name: partial(itself, place) for name, place in fields.items()}
            shown["value"] = f"{value.type.name} [{self.summary(fields)}]"
            shown["variablesReference"] = self.number(Children.named(readers))
        return shown

    def sequence(self, text: str, children: Children) -> Message:
        reference = self.number(children) if children.size else 0
        return {"value": text, "variablesReference": reference, "indexedVariables": children.size}

    def rows(self, rows: Rows) -> Message:
        array, given = rows
        lengths = self.memory.lengths(array)[len(given) :]

        def at(index: int) -> tuple[str, Callable[[], Shown]]:
            indexes = (*given, index)
            name = f"({', '.join([*map(str, indexes), *'_' * (len(lengths) - 1)])})"
            if len(lengths) > 1:
                return name, partial(Rows, array, indexes)
            return name, partial(self.memory.element, array, indexes)

        bounds = ", ".join(str(length - 1) for length in lengths) if any(lengths) else "no Dim yet"
        return self.sequence(f"{type_name(array.element)}({bounds})", Children(lengths[0], at))

    def objects(self, kind: Struct) -> Message:
        found = list(islice(self.memory.each(kind), MOST_OBJECTS))
        each = Children(len(found), lambda k: (f"{k + 1}", partial(typed.Constant, kind, found[k])))
        more = " or more" * (len(found) == MOST_OBJECTS)
        return self.sequence(f"{len(found)} object{'s' * (len(found) != 1)}{more}", each)

    def fields(self, kind: Struct, pointer: int) -> dict[str, Place]:
        return {each.name: self.memory.field(kind, pointer, each) for each in kind.fields.values()}

    def summary(self, fields: dict[str, Place]) -> str:
        simple = [each for each in fields.items() if not isinstance(each[1].type, Vector)]
        parts = [
            f"{name}={self.text(self.memory.value(place, LONGEST_STRING + 1))}"
            for name, place in simple[:FIELDS_IN_A_LINE]
        ]
        return ", ".join([*parts, *["..."] * (len(parts) < len(fields))])

    def text(self, constant: typed.Constant, *, quotes: bool = True) -> str:
        kind, value = constant.type, constant.value
        if kind is STRING and isinstance(value, str):
            text = readable(value[:LONGEST_STRING], self.encoding)
            return f'"{text}"{"..." * (len(value) > LONGEST_STRING)}' if quotes else text
        if isinstance(kind, Number) and isinstance(value, int | float):
            return numbers.to_string(value, kind)
        return "Null" if value is None else type_name(kind)


def itself(thing: Shown) -> Shown:
    return thing
