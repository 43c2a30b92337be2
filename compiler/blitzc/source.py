"""Source files, and places in them.

A position is an offset into all of a program's files laid end to end, so that one int names file,
line and column. Text is held as Latin-1, which stands for the bytes and guesses no encoding.
"""

import codecs
import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from blitzc.diagnostics import BuildError, Diagnostic, Diagnostics
from blitzc.dialects import TSS
from blitzc.encoding import encoding_named, is_utf8
from blitzc.paths import find_file

MAX_LINES = 1_000_000
MAX_BYTES = 256 << 20
SHIPPED_FOLDER = Path(__file__).with_name("constants")  # for Include "<keys.bb>"
SHOWN_COLUMNS = 200  # on each side of the caret
STRING_OR_COMMENT = re.compile(r'"[^"\n]*"?|;.*')
# A carriage return, and what may hold one without ending there: a string that is closed.
LONE_RETURN = re.compile(rb'("[^"\n]*"|;[^\r\n]*)|\r')


class SourceFile(NamedTuple):
    path: Path
    text: str
    start: int
    lines_before: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def between(self, start: int, end: int) -> str:
        return self.text[start - self.start : end - self.start]

    def line_start(self, position: int) -> int:
        return self.start + self.text.rfind("\n", 0, position - self.start) + 1

    def line_end(self, position: int) -> int:
        """Return the position of the line feed."""
        return self.start + self.text.index("\n", position - self.start)


class Sources:
    """The main file and those that it includes."""

    def __init__(
        self,
        main: Path,
        encoding: str | None = None,
        dialect: str | None = None,
        read: Callable[[Path], bytes] | None = None,
    ) -> None:
        """An editor passes `read`, to give its unsaved text in place of a file's."""
        self._read = read or read_bytes
        self.is_tss = dialect == TSS
        self.files: list[SourceFile] = []
        self._line_starts = [0]
        self._loaded: set[Path] = set()
        data = self._read(main)
        implies_utf8 = self.is_tss or data.startswith(codecs.BOM_UTF8)
        self.encoding = encoding or ("utf-8" if implies_utf8 else "")
        """What is built into the program: empty if nothing declares one."""
        override = encoding_named(os.environ.get("BLITZLLVM_CODE_PAGE", ""))
        self._encoding_in_force = override or self.encoding
        self.main = self._add(main, data)

    def include(self, written: str) -> SourceFile | None:
        """Return the file that an Include names, or None if it is included already."""
        path = find_file(self.main.path.parent, written.encode("latin-1"), self._encoding_in_force)
        shown = self.readable(written)
        if path is None and (match := re.fullmatch("<(.*)>", written)):
            shipped = {each.name: each for each in sorted(SHIPPED_FOLDER.glob("*.bb"))}
            if not (path := shipped.get(match[1].lower())):
                raise BuildError(f"blitzc has no file '{shown}'; it has {', '.join(shipped)}")
        if path is None:
            raise BuildError(f"there is no file '{shown}', seen from the main file's folder")
        return None if path.resolve() in self._loaded else self._add(path, self._read(path))

    def _add(self, path: Path, data: bytes) -> SourceFile:
        file = self.add_text(path, text_of(data))
        self._loaded.add(path.resolve())
        return file

    def add_text(self, path: Path, text: str) -> SourceFile:
        """Give positions to some whole lines."""
        file = SourceFile(path, text, self._line_starts[-1], len(self._line_starts) - 1)
        if file.lines_before + file.text.count("\n") > MAX_LINES:
            raise BuildError(f"{path} takes the program past the limit of {MAX_LINES:,} lines")
        lengths = (len(line) + 1 for line in file.text.split("\n")[:-1])
        self._line_starts[-1:] = accumulate(lengths, initial=file.start)
        self.files.append(file)
        return file

    def first_undeclared_utf8(self) -> int | None:
        """Return the position of a string that would be drawn as other letters than it shows."""
        for file in () if self.encoding else self.files:
            for match in () if file.text.isascii() else STRING_OR_COMMENT.finditer(file.text):
                text = match[0]
                if text[0] == '"' and not text.isascii() and is_utf8(text.encode("latin-1")):
                    return file.start + match.start()
        return None

    def warn_of_undeclared_utf8(self, diagnostics: Diagnostics) -> None:
        if not self._encoding_in_force and (position := self.first_undeclared_utf8()) is not None:
            message = (
                "this string looks like UTF-8, but will be drawn as Windows-1252; "
                "pass --encoding utf-8, or the encoding that the source is in"
            )
            diagnostics.warn(position, message, "undeclared-encoding")

    def readable(self, text: str) -> str:
        return readable(text, self._encoding_in_force)

    def program_line(self, position: int) -> int:
        """Return the line of a position, counted from 1 through all files."""
        return bisect_right(self._line_starts, position)

    def line_position(self, file: SourceFile, line: int) -> int:
        """Return where a line of a file starts; the file's end for the line after its last."""
        return self._line_starts[file.lines_before + line - 1]

    def locate(self, position: int) -> tuple[SourceFile, int]:
        """Return the file of a position, and its line there."""
        file = self.files[bisect_right(self.files, position, key=lambda file: file.start) - 1]
        return file, self.program_line(position) - file.lines_before

    def place(self, position: int) -> str:
        file, line = self.locate(position)
        return f"{file.path}:{line}"

    def render(self, diagnostic: Diagnostic) -> str:
        position, severity, message, name = diagnostic
        if name:
            message += f" [-Werror={name}]" if severity == "error" else f" [-W{name}]"
        file, _ = self.locate(position)
        before = self.readable(file.between(file.line_start(position), position))
        after = self.readable(file.between(position, file.line_end(position)))
        heading = f"{self.place(position)}:{len(before) + 1}: {severity}: {message}"
        before, after = before[-SHOWN_COLUMNS:], after[:SHOWN_COLUMNS]
        indent = "".join(map(blank_for, before))
        return f"{heading}\n{before}{after}\n{indent}^"


def blank_for(character: str) -> str:
    """Return white space that a terminal makes as wide as a character."""
    if character == "\t":
        return character
    return "  " if unicodedata.east_asian_width(character) in "WF" else " "


def read_text(path: Path) -> str:
    return text_of(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise BuildError(f"cannot read {path}: {error.strerror}") from None
    refuse_unreadable(path, data)
    return data


def refuse_unreadable(path: Path, data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BuildError(f"{path} is past the limit of {MAX_BYTES >> 20} MB for a source")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data[:4].count(0) == 2:
        raise BuildError(f"{path} is saved as UTF-16; save it as UTF-8 or ANSI")


def text_of(data: bytes) -> str:
    """Return a file's text, with every line ended by a line feed."""
    # Windows ends a text file at Ctrl-Z.
    data = data.removeprefix(codecs.BOM_UTF8).partition(b"\x1a")[0]
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
    if b"\r" in data:
        data = LONE_RETURN.sub(lambda match: match[1] or b"\n", data)
    return data.decode("latin-1").removesuffix("\n") + "\n"


def readable(text: str, encoding: str = "") -> str:
    """Return source text as a terminal can show it."""
    decoded = text.encode("latin-1").decode(encoding or "utf-8", "replace")
    return "".join(c if is_shown(c) else "\N{REPLACEMENT CHARACTER}" for c in decoded)


def is_shown(character: str) -> bool:
    return character.isprintable() or character == "\t" or unicodedata.category(character) == "Zs"
