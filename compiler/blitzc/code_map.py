"""The table from code addresses to places, which include/blitz/places.h describes."""

import struct
from typing import NamedTuple

from blitzc.dwarf import LineTable
from blitzc.lowering import abi, ir
from blitzc.lowering.ir import Value
from blitzc.lowering.module import Effort, Module
from blitzc.units import Unit

MARK = abi.packing("BBMark")


class CodeMap(NamedTuple):
    """What the table says of one unit. It depends on nothing but that unit's IR."""

    size: int
    functions: list[str]
    function_marks: bytes
    line_marks: bytes


def map_code(size: int, table: LineTable) -> CodeMap:
    """The table's files and lines are those of blitzc.lowering.locations."""
    marks: dict[int, tuple[int, int]] = {}
    following = (0, 0)
    for offset, function, line in reversed(table.rows):
        if line:
            following = (function, -line)
        marks.setdefault(offset, (function, line) if line else following)
    marks[0] = (0, 0)  # the function that marks the start
    function_marks, line_marks = bytearray(), bytearray()
    last_function = last_line = None
    for offset, (function, line) in sorted(marks.items()):
        if function != last_function:
            function_marks += MARK.pack(offset, last_function := function)
        if line != last_line:
            line_marks += MARK.pack(offset, last_line := line)
    return CodeMap(size, table.files, bytes(function_marks), bytes(line_marks))


def table_unit(module: Module, maps: dict[str, CodeMap]) -> Unit:
    """`maps` is by the symbol at which each unit's code starts."""
    pieces: list[str] = []

    def constant(value: Value) -> Value:
        name = f"@c{len(pieces)}"
        pieces.append(f"{name} = private constant {value}, align 8")
        return ir.named(name)

    described = {
        symbol: abi.struct(
            "BBFunctionLines",
            name=constant(ir.characters(name)) if name else ir.NULL,
            lines=constant(ir.raw_bytes(struct.pack(f"<{len(lines)}i", *lines))),
        )
        for symbol, (name, lines) in module.lines.items()
    }
    entries, unknown = [], abi.struct("BBFunctionLines")
    for start, (size, functions, function_marks, line_marks) in maps.items():
        pieces.append(f"declare hidden void {start}()")
        listed = [described.get(function, unknown) for function in functions]
        entry = abi.struct(
            "BBCodeUnit",
            start=ir.named(start),
            functions=constant(abi.array("BBFunctionLines", listed)),
            function_marks=constant(ir.raw_bytes(function_marks)),
            line_marks=constant(ir.raw_bytes(line_marks)),
            size=size,
            function_mark_count=len(function_marks) // MARK.size,
            line_mark_count=len(line_marks) // MARK.size,
        )
        entries.append(entry)
    table = abi.array("BBCodeUnit", entries, ends_with_zero=True)
    pieces.append(f"@bb_code_units = constant {table}")
    return Unit(module.target, "\n".join(pieces), Effort.NONE)
