"""From where in the source each instruction comes.

The locations of a release build, from which blitzc.code_map makes its table, are DWARF in form
only. The "file" is a function's symbol, and the "line" counts the lines of that function which have
code. So a function's IR stays the same when the function moves.
"""

import zlib
from functools import cache

from blitzc import typed
from blitzc.lowering import abi, ir, layout
from blitzc.lowering.builder import Builder
from blitzc.lowering.context import Context
from blitzc.lowering.ir import Value, metadata
from blitzc.lowering.module import FIRST_DEBUG_NUMBER, FIRST_SCOPE_NUMBER, Module

COMPILE_UNIT = f"!{FIRST_DEBUG_NUMBER}"
# Stands for the scope until it is known which IR function an instruction ends up in.
SCOPE = "<scope>"


class Locator:
    """Follows the lowering of one function through its source."""

    def __init__(self, context: Context, function: typed.Function, builder: Builder) -> None:
        self.context = context
        self.function = function
        self.builder = builder
        self.position = function.position
        self.lines: dict[int, int] = {}  # numbers those that have code, in a release build
        self.frame = ir.named("%frame")  # its BBFrame, in a build that keeps them
        self.frame_line = ir.NULL

    def enter_function(self) -> None:
        function, builder = self.function, self.builder
        if not self.context.keeps_frames:
            self.move_to(function.position)
            return
        name = builder.module.c_string(function.name) if function.name else ir.NULL
        line = ir.integer(self.context.line_of(function.position))
        builder.scratch[self.frame.text] = abi.type_of("BBFrame")
        builder.call("@bb_frame_enter", self.frame, name, line)
        self.frame_line = builder.offset(self.frame, abi.offset_of("BBFrame", "line"))

    def leave_function(self) -> None:
        if self.context.keeps_frames:
            self.builder.call("@bb_frame_leave", self.frame)

    def move_to(self, position: int) -> None:
        """Say from where in the source the code that follows comes."""
        self.position = position
        builder, line = self.builder, self.context.line_of(position)
        if debug_info := self.context.debug_info:
            place = debug_info.location(self.function, position)
            builder.location = f", !dbg {place.text}"
            builder.code.references += place.references
        if self.context.keeps_frames:
            # Volatile, since a fault may be the only one to read it.
            builder.emit(f"store volatile i32 {line}, {self.frame_line}")
        else:
            builder.location = location(self.lines.setdefault(line, len(self.lines) + 1))

    def line(self) -> Value:
        """Return the current line, as an argument for something that may fail."""
        if self.context.keeps_frames:
            return ir.integer(0)  # the frame has it
        line_of = self.context.line_of
        first = self.builder.load("i32", ir.named(layout.line_symbol(self.function)))
        offset = line_of(self.position) - line_of(self.function.position)
        return self.builder.binary("add", first, ir.integer(offset))


@cache
def location(line: int) -> str:
    return f", !dbg !DILocation(line: {line}, scope: {SCOPE})"


def begin_release_build(module: Module) -> None:
    unit = metadata(
        "distinct !DICompileUnit",
        language="DW_LANG_C99",
        isOptimized="true",
        file=file_named("blitz"),
        emissionKind="DebugDirectivesOnly",
    )
    module.compile_units.append(module.metadata(COMPILE_UNIT, unit).text)
    module.start_scope = scope(module, "start", "blitz")


def scope(module: Module, symbol: str, file: str) -> str:
    """Describe an IR function, under a number that does not depend on the other functions."""
    number = FIRST_SCOPE_NUMBER + zlib.crc32(symbol.encode()) % FIRST_SCOPE_NUMBER
    while f"!{number}" in module.private:
        number += 1
    subprogram = metadata(
        "distinct !DISubprogram",
        file=file_named(file),
        line=1,
        scopeLine=1,
        type="!DISubroutineType(types: !{})",
        spFlags="DISPFlagDefinition",
        unit=ir.named(COMPILE_UNIT, "metadata"),
    )
    return module.metadata(f"!{number}", subprogram).text


def file_named(name: str) -> Value:
    return metadata("!DIFile", filename=ir.quoted(name), directory=ir.quoted(""))
