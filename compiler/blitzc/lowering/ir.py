"""Values of LLVM IR: text that knows its type, and the names that it refers to.

IR is written as text because llvmlite's object model is several times slower to build and print.
Whatever a later step needs to know is recorded beside the text, so none reads it back.
Names in it are Blitz names, which are letters, digits and underscores; all else is escaped.
"""

import struct
from collections.abc import Iterable
from functools import cache

from blitzc.nodes import node

ESCAPES = [
    chr(code) if chr(code).isalnum() and code < 128 else f"\\{code:02X}" for code in range(256)
]


@node
class Value:
    type: str
    text: str
    references: tuple[str, ...] = ()  # the globals, allocas and metadata that the text names

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


NULL = Value("ptr", "null")
VOID = Value("void", "")  # what a function without a result gives
TRUE, FALSE = Value("i1", "true"), Value("i1", "false")


def named(name: str, kind: str = "ptr") -> Value:
    """Return a global, an alloca or a numbered piece of metadata."""
    return Value(kind, name, (name,))


@cache
def integer(value: int, kind: str = "i32") -> Value:
    return Value(kind, str(value))


def floating(value: float, kind: str) -> Value:
    return Value(kind, "0x" + struct.pack(">d", value).hex().upper())


def zero(kind: str) -> Value:
    return Value(kind, "zeroinitializer")


def escape(latin_1: str) -> str:
    return latin_1.translate(ESCAPES)


def characters(latin_1: str) -> Value:
    """Return a text with a zero byte after it."""
    return Value(f"[{len(latin_1) + 1} x i8]", f'c"{escape(latin_1)}\\00"')


def raw_bytes(content: bytes) -> Value:
    kind = f"[{len(content)} x i8]"
    return Value(kind, 'c"\\' + content.hex("\\") + '"') if content else zero(kind)


def array(kind: str, items: list[Value]) -> Value:
    return Value(f"[{len(items)} x {kind}]", f"[{listed(items)}]", references_of(items))


def structure(members: list[Value]) -> Value:
    kind = ", ".join(member.type for member in members)
    return Value(f"{{{kind}}}", f"{{{listed(members)}}}", references_of(members))


def metadata(head: str, /, **fields: Value | str | int) -> Value:
    """Return a node such as `!DILocation(line: 1, scope: !2)`."""
    text = ", ".join(f"{k}: {v.text if isinstance(v, Value) else v}" for k, v in fields.items())
    references = references_of(v for v in fields.values() if isinstance(v, Value))
    return Value("metadata", f"{head}({text})", references)


def metadata_list(items: list[Value]) -> Value:
    return Value("metadata", f"!{{{', '.join(item.text for item in items)}}}", references_of(items))


def quoted(latin_1: str) -> str:
    return f'"{escape(latin_1)}"'


def listed(values: Iterable[Value]) -> str:
    return ", ".join([f"{value.type} {value.text}" for value in values])


def references_of(values: Iterable[Value]) -> tuple[str, ...]:
    return tuple([name for value in values for name in value.references])
