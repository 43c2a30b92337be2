"""The table from code addresses to places, which include/blitz/places.h describes."""

from array import array
from typing import NamedTuple

from blitzc.dwarf import LineTable
from blitzc.lowering.module import Module
from blitzc.units import UNOPTIMISED, Unit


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
    function_marks, line_marks = array("i"), array("i")
    last_function = last_line = None
    for offset, (function, line) in sorted(marks.items()):
        if function != last_function:
            function_marks.extend((offset, last_function := function))
        if line != last_line:
            line_marks.extend((offset, last_line := line))
    return CodeMap(size, table.files, function_marks.tobytes(), line_marks.tobytes())


def table_unit(module: Module, maps: dict[str, CodeMap]) -> Unit:
    """`maps` is by the symbol at which each unit's code starts."""
    pieces: list[str] = []

    def constant(kind: str, value: str) -> str:
        pieces.append(f"@c{len(pieces)} = private constant {kind} {value}, align 8")
        return f"ptr @c{len(pieces) - 1}"

    def data(content: bytes) -> str:
        return constant(f"[{len(content)} x i8]", 'c"\\' + content.hex("\\") + '"')

    described = {
        symbol: f"{{{data(name.encode() + bytes(1)) if name else 'ptr null'}, "
        f"{data(array('i', lines).tobytes())}}}"
        for symbol, (name, lines) in module.lines.items()
    }
    entries = []
    for start, (size, functions, function_marks, line_marks) in maps.items():
        pieces.append(f"declare hidden void {start}()")
        listed = ", ".join(f"{{ptr, ptr}} {described.get(f, 'zeroinitializer')}" for f in functions)
        entries.append(
            f"{{ptr {start}, {constant(f'[{len(functions)} x {{ptr, ptr}}]', f'[{listed}]')}, "
            f"{data(function_marks)}, {data(line_marks)}, "
            f"i32 {size}, i32 {len(function_marks) // 8}, i32 {len(line_marks) // 8}}}"
        )
    kind = "{ptr, ptr, ptr, ptr, i32, i32, i32}"
    listed = ", ".join(f"{kind} {entry}" for entry in [*entries, "zeroinitializer"])
    pieces.append(f"@bb_code_units = constant [{len(entries) + 1} x {kind}] [{listed}]")
    return Unit(module.target, "\n".join(pieces), UNOPTIMISED)
