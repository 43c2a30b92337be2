"""What the lowering of every function shares."""

from blitzc import typed
from blitzc.datatypes import Struct
from blitzc.lowering import layout
from blitzc.lowering.debuginfo import DebugInfo
from blitzc.lowering.module import Module
from blitzc.source import Sources


class Context:
    def __init__(
        self,
        program: typed.Program,
        sources: Sources,
        module: Module,
        *,
        debug: bool,
        profile: bool,
    ) -> None:
        self.program = program
        self.sources = sources
        self.module = module
        self.debug = debug
        self.profile = profile
        self.fields: dict[Struct, layout.Fields] = {
            struct: layout.lay_out(struct) for struct in program.structs
        }
        self.debug_info = DebugInfo(module, sources, self.fields) if debug else None
