"""What the lowering of every function shares."""

from typing import NamedTuple

from blitzc import typed
from blitzc.datatypes import Struct
from blitzc.lowering import layout
from blitzc.lowering.debuginfo import DebugInfo
from blitzc.lowering.module import Module
from blitzc.source import Sources


class Mode(NamedTuple):
    debug: bool = False
    profile: bool = False
    watch: bool = False
    lines_before: int = 0  # a patch's lines are numbered after those of all earlier code


class Context:
    def __init__(
        self, program: typed.Program, sources: Sources, module: Module, mode: Mode
    ) -> None:
        self.program = program
        self.sources = sources
        self.module = module
        self.debug, self.profile, self.watch, self.lines_before = mode
        # Otherwise the place of an error comes from blitzc.code_map.
        self.keeps_frames = mode.debug or mode.watch
        self.forgives_handles = program.is_for_mavless
        self.fields: dict[Struct, layout.Fields] = {
            struct: layout.lay_out(struct) for struct in program.structs
        }
        self.debug_info = DebugInfo(module, sources, self.fields) if mode.debug else None

    def line_of(self, position: int) -> int:
        return self.lines_before + self.sources.program_line(position)
