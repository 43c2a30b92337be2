"""Source files, and places in them.

A position is an offset into all of a program's files laid end to end, so that one int names file,
line and column. Text is held as Latin-1, which stands for the bytes and guesses no encoding.
"""

import codecs
import os
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from blitzc.diagnostics import BuildError, Diagnostic

MAX_LINES = 1_000_000
MAX_BYTES = 256 << 20
SHOWN_COLUMNS = 200  # on each side of the caret


class SourceFile(NamedTuple):
    path: Path
    text: str
    start: int
    lines_before: int


class Sources:
    """The main file and those that it includes."""

    def __init__(self, main: Path) -> None:
        self.files: list[SourceFile] = []
        self._line_starts = [0]
        self._loaded: set[Path] = set()
        self.encoding = "cp1252"
        self.main = self._load(main)

    def include(self, written: str) -> SourceFile | None:
        """Return the file that an Include names, or None if it is included already."""
        path = find_file(self.main.path.parent, os.fsdecode(written.encode("latin-1")))
        if path is None:
            shown = readable(written)
            raise BuildError(f"there is no file '{shown}', seen from the main file's folder")
        return None if path.resolve() in self._loaded else self._load(path)

    def _load(self, path: Path) -> SourceFile:
        file = SourceFile(path, read_text(path), self._line_starts[-1], len(self._line_starts) - 1)
        if file.lines_before + file.text.count("\n") > MAX_LINES:
            raise BuildError(f"{path} takes the program past the limit of {MAX_LINES:,} lines")
        lengths = (len(line) + 1 for line in file.text.split("\n")[:-1])
        self._line_starts[-1:] = accumulate(lengths, initial=file.start)
        self.files.append(file)
        self._loaded.add(path.resolve())
        return file

    def program_line(self, position: int) -> int:
        """Return the line of a position, counted from 1 through all files."""
        return bisect_right(self._line_starts, position)

    def locate(self, position: int) -> tuple[SourceFile, int]:
        """Return the file of a position, and its line there."""
        file = self.files[bisect_right(self.files, position, key=lambda file: file.start) - 1]
        return file, self.program_line(position) - file.lines_before

    def place(self, position: int) -> str:
        file, line = self.locate(position)
        return f"{file.path}:{line}"

    def render(self, diagnostic: Diagnostic) -> str:
        position, severity, message = diagnostic
        file, _ = self.locate(position)
        offset = position - file.start
        start, end = file.text.rfind("\n", 0, offset) + 1, file.text.index("\n", offset)
        before, after = readable(file.text[start:offset]), readable(file.text[offset:end])
        heading = f"{self.place(position)}:{len(before) + 1}: {severity}: {message}"
        before, after = before[-SHOWN_COLUMNS:], after[:SHOWN_COLUMNS]
        indent = "".join(character if character == "\t" else " " for character in before)
        return f"{heading}\n{before}{after}\n{indent}^"


def read_text(path: Path) -> str:
    """Return a file's text, with every line ended by a line feed."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise BuildError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise BuildError(f"{path} is past the limit of {MAX_BYTES >> 20} MB for a source")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data[:4].count(0) == 2:
        raise BuildError(f"{path} is saved as UTF-16; save it as UTF-8 or ANSI")
    # Windows ends a text file at Ctrl-Z.
    data = data.removeprefix(codecs.BOM_UTF8).partition(b"\x1a")[0]
    data = data.replace(b"\r\n", b"\n") if b"\n" in data else data.replace(b"\r", b"\n")
    return data.decode("latin-1").removesuffix("\n") + "\n"


def readable(text: str) -> str:
    """Return source text as a terminal can show it."""
    decoded = text.encode("latin-1").decode(errors="replace")
    return "".join(
        c if c.isprintable() or c == "\t" else "\N{REPLACEMENT CHARACTER}" for c in decoded
    )


def find_file(folder: Path, windows_path: str) -> Path | None:
    """Return the file that a path means when both slashes separate and case is ignored."""
    written = Path(windows_path.replace("\\", "/"))
    path = folder
    try:
        for part in written.parts:
            if (path / part).exists():
                path /= part
            else:
                path = min(entry for entry in path.iterdir() if entry.name.lower() == part.lower())
        return path if path.is_file() else None
    except (OSError, ValueError):
        return None
