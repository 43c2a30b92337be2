"""Writes the instructions of one IR function."""

from blitzc import typed
from blitzc.datatypes import Struct
from blitzc.lowering import layout, locations
from blitzc.lowering.debuginfo import DebugInfo
from blitzc.lowering.module import Module
from blitzc.source import Sources


class Context:
    """What the lowering of every function shares."""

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
        self.profile = profile
        self.fields: dict[Struct, layout.Fields] = {
            struct: layout.lay_out(struct) for struct in program.structs
        }
        self.debug_info = DebugInfo(module, sources, self.fields) if debug else None


class Emitter:
    """Code after a jump needs no label: LLVM starts an unreachable block for it."""

    def __init__(self, context: Context, function: typed.Function) -> None:
        self.context = context
        self.module = context.module
        self.function = function
        self.debug_info = context.debug_info
        # The types of allocas, by name: those that last, and those used within one statement.
        self.slots: dict[str, str] = {}
        self.scratch: dict[str, str] = {}
        self.code: list[str] = []
        self.count = 0
        self.position = function.position
        self.location = ""  # ends each instruction
        self.lines: dict[int, int] = {}  # numbers those that have code
        if not self.debug_info:
            self.move_to(function.position)

    def emit(self, instruction: str) -> None:
        self.code.append(f"  {instruction}{self.location}")

    def compute(self, instruction: str) -> str:
        self.count += 1
        name = f"%t{self.count}"
        self.code.append(f"  {name} = {instruction}{self.location}")
        return name

    def scratch_array(self, kind: str, values: list[str]) -> str:
        """Return the address of values that are about to be passed to the runtime."""
        name = f"%{kind}.{len(values)}"
        self.scratch[name] = f"[{len(values)} x {kind}]"
        for index, value in enumerate(values):
            slot = self.compute(f"getelementptr {kind}, ptr {name}, i64 {index}")
            self.emit(f"store {kind} {value}, ptr {slot}")
        return name

    def new_label(self, prefix: str = "b") -> str:
        self.count += 1
        return f"{prefix}{self.count}"

    def start(self, label: str) -> None:
        """Begin a block, after a jump."""
        self.code.append(f"{label}:")

    def enter(self, label: str) -> None:
        """Begin a block that the code so far runs into."""
        self.jump(label)
        self.start(label)

    def jump(self, label: str) -> None:
        self.emit(f"br label %{label}")

    def branch(self, condition: str, if_true: str, if_false: str) -> None:
        self.emit(f"br i1 {condition}, label %{if_true}, label %{if_false}")

    def switch(self, value: str, labels: dict[int, str], otherwise: str) -> None:
        cases = " ".join(f"i32 {key}, label %{label}" for key, label in labels.items())
        self.emit(f"switch i32 {value}, label %{otherwise} [{cases}]")

    def move_to(self, position: int) -> None:
        """Say from where in the source the code that follows comes."""
        self.position = position
        if self.debug_info:
            self.location = f", !dbg {self.debug_info.location(self.function, position)}"
            self.emit(f"store i32 {self.context.sources.program_line(position)}, ptr %line")
        else:
            line = self.context.sources.program_line(position)
            self.location = locations.location(self.lines.setdefault(line, len(self.lines) + 1))

    def line(self) -> str:
        """Return the current line, as an argument for something that may fail."""
        if self.debug_info:
            return "i32 0"  # the frame has it
        line_of = self.context.sources.program_line
        first = self.compute(f"load i32, ptr {layout.line_symbol(self.function)}")
        offset = line_of(self.position) - line_of(self.function.position)
        return f"i32 {self.compute(f'add i32 {first}, {offset}')}"
