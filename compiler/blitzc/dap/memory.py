"""The values of a program that has stopped, read from its memory."""

import base64
import re
import struct
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from blitznative.abi import POINTER_SIZE
from blitznative.constants import BB_ARRAY_UNSET_BIT

from blitzc import typed
from blitzc.dap.adapters import Adapter
from blitzc.dap.wire import RequestError
from blitzc.datatypes import STRING, Member, Number, Struct, Type, Vector
from blitzc.lowering import abi, layout

PAGE = 4096
REAL_FORMATS = {16: "<e", 32: "<f", 64: "<d"}


class Place(NamedTuple):
    type: Type
    address: int  # for a [] array, that of its first element


class Memory:
    """It keeps what it has read, so each stop needs a new one. An object is its address."""

    def __init__(self, adapter: Adapter, program: typed.Program, any_frame: int) -> None:
        self.adapter = adapter
        self.program = program
        self.any_frame = any_frame
        self.pages: dict[int, bytes] = {}

    def read(self, address: int, size: int) -> bytes:
        numbers = range(address // PAGE, (address + size - 1) // PAGE + 1)
        return b"".join(map(self.page, numbers))[address % PAGE :][:size]

    def page(self, number: int) -> bytes:
        if number not in self.pages:
            body = self.adapter.ask("readMemory", memoryReference=hex(number * PAGE), count=PAGE)
            if len(data := base64.b64decode(body.get("data") or "")) != PAGE:
                raise RequestError("its memory cannot be read")
            self.pages[number] = data
        return self.pages[number]

    def integer(self, address: int, size: int = POINTER_SIZE, *, signed: bool = False) -> int:
        return int.from_bytes(self.read(address, size), "little", signed=signed)

    def member(self, address: int, c_struct: str, name: str) -> int:
        return self.integer(address + abi.offset_of(c_struct, name))

    def address_of(self, name: str, frame: int) -> int:
        cast = "(void *)" * self.adapter.debugger.is_gdb  # which shows that of a byte as text
        expression = f"{cast}&{layout.name_for_debugger(name)}"
        body = self.adapter.ask("evaluate", expression=expression, frameId=frame, context="watch")
        if not (found := re.search(r"0x[0-9a-fA-F]+", body["result"])):
            raise RequestError(body["result"])
        return int(found[0], 16)

    @cached_property
    def symbols(self) -> dict[str, int]:
        table = self.address_of(layout.PLACES, self.any_frame)
        names = enumerate(layout.places_for_debugger(self.program))
        return {name: self.integer(table + index * POINTER_SIZE) for index, name in names}

    def variable(self, variable: typed.Variable, frame: int) -> Place:
        is_vector = isinstance(variable.type, Vector)
        if variable.is_global:
            slot = self.symbols[layout.global_symbol(variable)]
        else:
            slot = self.address_of(variable.name, frame)
            is_vector &= not self.adapter.debugger.is_gdb  # which has looked through the slot
        return Place(variable.type, self.integer(slot) if is_vector else slot)

    def value(self, place: Place, longest: int = 1 << 20) -> typed.Constant:
        """A deleted object is Null, as it is to the program."""
        kind, address = place
        if isinstance(kind, Number) and kind.is_real:
            data = self.read(address, layout.size_of(kind))
            return typed.Constant(kind, struct.unpack(REAL_FORMATS[kind.bits], data)[0])
        if isinstance(kind, Number):
            number = self.integer(address, layout.size_of(kind), signed=kind.is_signed)
            return typed.Constant(kind, number)
        pointer = self.integer(address)
        if kind is STRING:
            return typed.Constant(kind, self.string(pointer, longest) if pointer else "")
        return typed.Constant(kind, pointer if pointer and self.is_alive(pointer) else None)

    def string(self, pointer: int, longest: int) -> str:
        length = self.integer(pointer + abi.offset_of("BBString", "length"), 4)
        start = pointer + abi.offset_of("BBString", "bytes")
        return self.read(start, min(length, longest)).decode("latin-1")

    def write(self, place: Place, value: typed.Constant) -> None:
        kind = place.type
        if not isinstance(kind, Number):
            raise RequestError("only a number can be changed")
        if kind.is_real:
            data = struct.pack(REAL_FORMATS[kind.bits], value.value)
        else:
            data = typed.int_of(value).to_bytes(kind.bits // 8, "little", signed=kind.is_signed)
        encoded = base64.b64encode(data).decode()
        self.adapter.ask("writeMemory", memoryReference=hex(place.address), data=encoded)
        self.pages.clear()

    def is_alive(self, pointer: int) -> bool:
        return bool(self.member(pointer, "BBObject", "fields"))

    def field(self, kind: Struct, pointer: int, member: Member) -> Place:
        offset = layout.lay_out(kind).offsets[member] + layout.slack_size(member.type)
        return Place(member.type, self.member(pointer, "BBObject", "fields") + offset)

    def each(self, kind: Type, end: str = "first") -> Iterator[int]:
        used = self.symbols[layout.type_symbol(kind)] + abi.offset_of("BBType", "used")
        first = self.member(used, "BBObjectList", end)
        return self.onwards(first, "next" if end == "first" else "previous")

    def onwards(self, pointer: int, link: str) -> Iterator[int]:
        while pointer:
            if self.is_alive(pointer):
                yield pointer
            pointer = self.member(pointer, "BBObject", link)

    def lengths(self, array: typed.Array) -> list[int]:
        """They are all 0 until a Dim has run."""
        is_unset = (
            self.integer(self.symbols[layout.elements_symbol(array)]) == 1 << BB_ARRAY_UNSET_BIT
        )
        symbols = (layout.length_symbol(array, index) for index in range(len(array.lengths)))
        return [0 if is_unset else self.integer(self.symbols[each]) for each in symbols]

    def element(self, array: typed.Array, indexes: Sequence[int]) -> Place:
        offset = 0
        for index, length in reversed([*zip(indexes, self.lengths(array), strict=True)]):
            offset = offset * length + checked(index, length)
        start = self.integer(self.symbols[layout.elements_symbol(array)])
        return Place(array.element, start + offset * layout.size_of(array.element))


def item(vector: Place, index: int) -> Place:
    assert isinstance(vector.type, Vector)
    element, length = vector.type
    return Place(element, vector.address + checked(index, length) * layout.size_of(element))


def checked(index: int, length: int) -> int:
    if not 0 <= index < length:
        raise RequestError(f"{index} is outside 0 to {length - 1}")
    return index
