"""The program as pieces of IR text, from which units are put together.

IR is written as text because llvmlite's object model is several times slower to build and print.
Names in it are Blitz names, which are letters, digits and underscores; all else is escaped.
"""

import re
import struct
import zlib
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from blitzc.platform import Target

REFERENCE = re.compile(r"@[\w.]+|!\d+")
PRELUDE_ITEM = re.compile(
    r"^(?:define [^@]*(@[\w.]+).*\n(?:.*\n)*?\}|(?:declare [^@]*)?([@!][\w.]+).*)", re.MULTILINE
)
ESCAPES = [
    chr(code) if chr(code).isalnum() and code < 128 else f"\\{code:02X}" for code in range(256)
]
# Metadata numbers: the prelude's come first, then a unit's flags, debug information, alias classes.
FIRST_FLAG_NUMBER = 90
FIRST_DEBUG_NUMBER = 100
FIRST_SCOPE_NUMBER = 1 << 28
FIRST_ALIAS_NUMBER = 1 << 30


class Shared(NamedTuple):
    """A function or variable that one unit defines, and that the others declare."""

    head: str  # up to where the linkage goes
    tail: str
    declaration: str
    is_function: bool = False
    may_loop: bool = False
    size: int = 0  # in characters, without source locations


class Module:
    def __init__(self, target: Target, *, debug: bool) -> None:
        self.target = target
        # The code map of a release build is read from DWARF, whatever the system's debuggers read.
        self.debug_format = target.debug_format if debug else "dwarf"
        self.shared: dict[str, Shared] = {}
        # Copied into each unit that refers to them: helpers, literals, declarations, metadata.
        self.private: dict[str, str] = {}
        self.exported: set[str] = set()  # the shared symbols that the C runtime refers to
        self.compile_units: list[str] = []  # of the debug information
        # For each function of a release build: its Blitz name, and the lines that have code.
        self.lines: dict[str, tuple[str, list[int]]] = {}
        self.start_scope = ""  # of the function that marks where a unit's code starts
        folder = Path(__file__).parent
        for path in (folder / "prelude.ll", folder / f"prelude_{target.architecture}.ll"):
            for item in PRELUDE_ITEM.finditer(path.read_text() if path.exists() else ""):
                self.private[item[1] or item[2]] = item[0].replace("$tls", target.tls_model)

    def variable(self, name: str, kind: str, value: str, qualifier: str = "global") -> None:
        declaration = f"{name} = external hidden {qualifier} {kind}"
        self.shared[name] = Shared(f"{name} = ", f"{qualifier} {kind} {value}", declaration)

    def export(self, name: str, kind: str, value: str) -> None:
        self.variable(name, kind, value, "constant")
        self.exported.add(name)

    def string(self, text: str) -> str:
        """Return a BBString. It holds a reference to itself, so it is never freed or changed."""
        name, size = f"@string.{digest(text)}", len(text)
        self.private[name] = (
            f"{name} = private global {{i32, i32, i32, [{size + 1} x i8]}} "
            f'{{i32 1, i32 {size}, i32 {size}, [{size + 1} x i8] c"{escape(text)}\\00"}}'
        )
        return name

    def c_string(self, text: str) -> str:
        name = f"@text.{digest(text)}"
        self.private[name] = (
            f'{name} = private constant [{len(text) + 1} x i8] c"{escape(text)}\\00"'
        )
        return name

    def alias_class(self, name: str) -> str:
        """Return the tag of loads and stores that overlap none with a tag of another name."""
        number = FIRST_ALIAS_NUMBER + zlib.crc32(name.encode()) % FIRST_ALIAS_NUMBER
        if f"!{number}" not in self.private:
            kind = f'!{{!"{number}", !0}}'
            self.private[f"!{number}"] = f"!{number} = !{{{kind}, {kind}, i64 0}}"
        return f", !tbaa !{number}"


def escape(latin_1: str) -> str:
    return latin_1.translate(ESCAPES)


def digest(latin_1: str) -> str:
    return blake2b(latin_1.encode("latin-1"), digest_size=12).hexdigest()


def float_text(value: float) -> str:
    return "0x" + struct.pack(">d", value).hex().upper()
