"""The line that is being typed, read with the names of the last analysis and without a new one."""

import re
from typing import NamedTuple

from lsprotocol import types as lsp

from blitzc import references
from blitzc.checker.scope import Scope
from blitzc.datatypes import BY_NAME
from blitzc.diagnostics import Diagnostics
from blitzc.dialects import MODERN
from blitzc.lexer import FLOAT, INTEGER, NAME, SIGILS, STRING, TYPED_NUMBER, tokenize
from blitzc.lsp.documents import Document
from blitzc.lsp.snapshots import File, Snapshot
from blitzc.pragmas import TYPE_NAMES
from blitzc.references import Names, Symbol
from blitzc.source import STRING_OR_COMMENT, SourceFile

FUNCTION_EDGE = re.compile(
    r"[^;\"]*?\bend function\b|[ \t]*function[ \t]+(\w+)([^;]*)", re.IGNORECASE
)
BEFORE_STATEMENTS = (":", "Then", "Else")
OPERAND_ENDS = (NAME, INTEGER, FLOAT, TYPED_NUMBER, STRING, ")", "]", "True", "False", "Null")
LONGEST_LINE = 2000  # the characters before the cursor that are looked at


class OpenCall(NamedTuple):
    callee: Symbol | None
    argument: int  # the index of the one that is being typed


class UnfinishedLine:
    def __init__(
        self, snapshot: Snapshot, file: File, document: Document, cursor: lsp.Position
    ) -> None:
        """The document may be newer than the snapshot."""
        *lines, line = [*document.lines, ""][: cursor.line + 1]
        self.snapshot = snapshot
        self.head = head = file.units.head(line, cursor.character)[-LONGEST_LINE:]
        self.is_modern = snapshot.dialect_of(file) == MODERN
        self.has_type_names = self.is_modern or TYPE_NAMES in snapshot.analysis.reader.pragmas
        self.names = Names(scope_below(snapshot, [*lines, head]))
        last = "".join(STRING_OR_COMMENT.findall(head)[-1:])
        self.is_in_comment = last.startswith(";")
        self.open_string = last[1:] if last.count('"') == 1 and not self.is_in_comment else None
        source = SourceFile(file.path, f"{head}\n", 0, 0)
        is_tss = snapshot.analysis.sources.is_tss
        self.tokens = tokenize(source, Diagnostics(), is_tss=is_tss)[:-2]

    def kind(self, index: int) -> str:
        return self.tokens[index][0] if 0 <= index < len(self.tokens) else ":"

    def is_type_mark(self, index: int) -> bool:
        """Whether the token is the colon of `name:Long`."""
        word = "".join(text for _, text, _ in self.tokens[index + 1 : index + 2])
        return self.has_type_names and self.kind(index) == ":" and word.lower() in BY_NAME

    def open_call(self) -> OpenCall:
        """Return the innermost call that the cursor is in, be it with parentheses or without."""
        calls = [OpenCall(None, 0)]
        for index, (kind, _, _) in enumerate(self.tokens):
            if kind in ("(", "["):
                name = index - 1 - (self.kind(index - 1) in SIGILS)
                calls.append(OpenCall(self.callee(name) if kind == "(" else None, 0))
            elif kind in (")", "]") and len(calls) > 1:
                calls.pop()
            elif kind == ",":
                calls[-1] = calls[-1]._replace(argument=calls[-1].argument + 1)
            elif kind in BEFORE_STATEMENTS and not self.is_type_mark(index):
                calls = [OpenCall(None, 0)]
            elif len(calls) == 1 and not calls[0].callee and self.begins_call(index):
                calls = [OpenCall(self.callee(index), 0)]
        return next((call for call in reversed(calls) if call.callee), calls[0])

    def begins_call(self, index: int) -> bool:
        _, text, position = self.tokens[index]
        is_first = self.kind(index - 1) in (*BEFORE_STATEMENTS, *OPERAND_ENDS)
        is_finished = position + len(text) < len(self.head)
        return (
            is_first and is_finished and self.kind(index + 1) not in ("=", "\\", "[", ".", *SIGILS)
        )

    def callee(self, index: int) -> Symbol | None:
        if self.kind(index) != NAME or self.kind(index - 1) in ("\\", "Function", "Dim"):
            return None
        key = self.tokens[index][1].lower()
        is_array = self.names.variable(key)[0].kind == references.ARRAY
        return None if is_array else self.names.callee(key, 0)


def scope_below(snapshot: Snapshot, lines: list[str]) -> Scope:
    """Return the scope in which the last of some lines ends."""
    scopes = snapshot.analysis.scopes
    for line in reversed(lines):
        if "function" in line.lower() and (edge := FUNCTION_EDGE.match(line)):
            if not edge[1]:
                break
            namesakes = [
                s for node, s in scopes.functions.items() if node.name.key == edge[1].lower()
            ]
            count = 0 if re.search(r"\( *\)", edge[2]) else edge[2].count(",") + 1
            fitting = [scope for scope in namesakes if len(scope.function.parameters) == count]
            if namesakes:
                return (fitting or namesakes)[0]
    return scopes.main
