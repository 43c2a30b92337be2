"""The program as pieces of IR text, from which units are put together."""

import zlib
from collections.abc import Collection
from enum import IntEnum
from hashlib import blake2b
from typing import NamedTuple

from blitzc.lowering import abi, ir
from blitzc.lowering.ir import Value
from blitzc.platform import Target

# Holds the Blitz functions, and nothing else. The platform layer in C finds it by this name.
CODE_SECTION = "bbcode"

# Metadata numbers: the prelude's come first, then a unit's flags, debug information, alias classes.
ALIAS_ROOT = "!0"
FIRST_FLAG_NUMBER = 90
FIRST_DEBUG_NUMBER = 100
FIRST_SCOPE_NUMBER = 1 << 28
FIRST_ALIAS_NUMBER = 1 << 30


class Effort(IntEnum):
    """How hard LLVM works on a function of a large program."""

    NONE = 0
    CALLS = 1  # hardly anything but calls of commands: as GLUE, with the quickest code generator
    GLUE = 2  # its time goes to the commands that it calls, so the optimiser is left out
    STRAIGHT_CODE = 3  # LLVM's level 1
    FULL = 4  # level 2, which adds mostly what helps loops, and takes half as long again


class Signature(NamedTuple):
    result: str
    parameters: list[str]


class Piece(NamedTuple):
    """A definition or a declaration."""

    text: str
    references: Collection[str] = ()


class Shared(NamedTuple):
    """A function or variable that one unit defines, and that the others declare."""

    head: str  # up to where the linkage goes
    tail: str
    references: Collection[str]
    declaration: str
    is_function: bool = False
    effort: Effort = Effort.NONE
    is_unwieldy: bool = False  # it must not get more than its effort, even in a small program
    size: int = 0  # in characters, without source locations

    def definition(self, linkage: str) -> Piece:
        return Piece(f"{self.head}{linkage} {self.tail}", self.references)


class Module:
    def __init__(
        self, target: Target, *, has_host: bool = False, is_patchable: bool = False
    ) -> None:
        self.target = target
        self.has_host = has_host
        self.is_patchable = is_patchable  # code that is loaded later can reach its variables
        self.shared: dict[str, Shared] = {}
        # Copied into each unit that refers to them: helpers, literals, declarations, metadata.
        self.private: dict[str, Piece] = {}
        self.signatures: dict[str, Signature] = {}  # of all that can be called
        self.exported: set[str] = set()  # the shared symbols that the C runtime refers to
        self.compile_units: list[str] = []  # of the debug information
        # For each function of a release build: its Blitz name, and the lines that have code.
        self.lines: dict[str, tuple[str, list[int]]] = {}
        self.start_scope = ""  # of the function that marks where a unit's code starts

    def declare(self, symbol: str, signature: Signature, attributes: str) -> None:
        self.signatures[symbol] = result, parameters = signature
        text = f"declare {result} {symbol}({', '.join(parameters)}) {attributes}"
        self.private[symbol] = Piece(text)

    def variable(
        self, name: str, value: Value, qualifier: str = "global", debug: Value | None = None
    ) -> Value:
        tail, references = f"{qualifier} {value}", value.references
        if debug:
            tail, references = f"{tail}, !dbg {debug.text}", references + debug.references
        if self.is_patchable:
            self.exported.add(name)
        visibility = "dso_local" if self.is_patchable else "hidden"
        declaration = f"{name} = external {visibility} {qualifier} {value.type}"
        self.shared[name] = Shared(f"{name} = ", tail, references, declaration)
        return ir.named(name)

    def export(self, name: str, value: Value) -> None:
        self.variable(name, value, "constant")
        self.exported.add(name)

    def string(self, text: str) -> Value:
        """Return a BBString. It holds a reference to itself, so it is never freed or changed."""
        name, size = f"@string.{digest(text)}", len(text)
        if name not in self.private:
            content = ir.characters(text)
            value = abi.struct("BBString", references=1, length=size, capacity=size, bytes=content)
            self.private[name] = Piece(f"{name} = private global {value}")
        return ir.named(name)

    def c_string(self, text: str) -> Value:
        name = f"@text.{digest(text)}"
        self.private[name] = Piece(f"{name} = private constant {ir.characters(text)}")
        return ir.named(name)

    def metadata(self, name: str, node: Value) -> Value:
        self.private[name] = Piece(f"{name} = {node.text}", node.references)
        return ir.named(name, "metadata")

    def alias_class(self, name: str) -> Value:
        """Return the tag of loads and stores that overlap none with a tag of another name."""
        number = FIRST_ALIAS_NUMBER + zlib.crc32(name.encode()) % FIRST_ALIAS_NUMBER
        tag = f"!{number}"
        if tag not in self.private:
            kind = f'!{{!"{number}", {ALIAS_ROOT}}}'
            self.private[tag] = Piece(f"{tag} = !{{{kind}, {kind}, i64 0}}", [ALIAS_ROOT])
        return ir.named(tag, "metadata")


def digest(latin_1: str) -> str:
    return blake2b(latin_1.encode("latin-1"), digest_size=12).hexdigest()
