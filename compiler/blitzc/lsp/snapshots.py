"""An analysis of one program, with the way between its positions and an editor's."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp

from blitzc import syntax
from blitzc.diagnostics import BuildError
from blitzc.dialects import CLASSIC, TSS
from blitzc.front_end import Analysis, Checks, analyse
from blitzc.lsp.documents import Contents, Document, Units
from blitzc.rechecking import changed_lines, lines_of, recheck
from blitzc.references import Index, Reference
from blitzc.source import Sources, text_of

WORD = re.compile(r"\w+", re.ASCII)


class Settings(NamedTuple):
    main: Path
    encoding: str | None
    dialect: str | None
    checks: Checks

    @property
    def declared_encoding(self) -> str | None:
        return self.encoding or ("utf-8" if self.dialect == TSS else None)


class Piece(NamedTuple):
    """Lines of a file whose positions run on. A function that is checked again gets new ones."""

    start: int
    end: int
    offset: int  # in the file's present text


class File:
    def __init__(
        self, path: Path, contents: Contents, text: str, pieces: list[Piece], units: Units
    ) -> None:
        self.path = path
        self.contents = contents
        self.text = text  # as the compiler holds it
        self.pieces = pieces
        self.units = units

    @property
    def uri(self) -> str:
        document = self.contents.document
        return document.uri if document else self.path.as_uri()

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n")[:-2])]

    def decoded(self, text: str) -> str:
        return text.encode("latin-1").decode(self.contents.codec, "replace")

    def line_of(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset) - 1

    def line_text(self, line: int) -> str:
        start = self.line_starts[line]
        return self.text[start : self.text.index("\n", start)]

    def column(self, line: int, offset: int) -> int:
        head = self.text[self.line_starts[line] : offset].removesuffix("\n")
        document = self.contents.document
        if document and not document.lines[line].isascii():  # its codec may lack some of that
            return self.units.length(document.lines[line][: len(self.decoded(head))])
        return len(head) if head.isascii() else self.units.length(self.decoded(head))

    def point(self, offset: int) -> lsp.Position:
        line = self.line_of(offset)
        return lsp.Position(line, self.column(line, offset))

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.point(start), self.point(end))

    def offset_at(self, point: lsp.Position) -> int:
        if point.line >= len(self.line_starts):
            return len(self.text) - 1
        document, line = self.contents.document, self.line_text(point.line)
        head = self.units.head(
            document.lines[point.line] if document else self.decoded(line), point.character
        )
        return self.line_starts[point.line] + min(
            len(head.encode(self.contents.codec, "replace")), len(line)
        )

    def position_at(self, offset: int) -> int:
        piece = self.pieces[bisect_right(self.pieces, offset, key=lambda each: each.offset) - 1]
        return piece.start + offset - piece.offset

    def pieces_with(self, start: int, end: int, new: tuple[int, int]) -> list[Piece]:
        """Return the pieces with new positions in the place of those from `start` to `end`."""
        spans = []
        for first, last, _ in self.pieces:
            spans += (
                [(first, start), new, (end, last)] if first <= start < last else [(first, last)]
            )
        spans = [(first, last) for first, last in spans if first < last]
        offsets = accumulate((last - first for first, last in spans), initial=0)
        return [Piece(*span, offset) for span, offset in zip(spans, offsets, strict=False)]


class Snapshot:
    """It never changes, so any thread may read it while another makes the next."""

    def __init__(
        self,
        settings: Settings,
        analysis: Analysis,
        files: dict[Path, File],
        earlier: Index | None = None,
    ) -> None:
        self.settings = settings
        self.analysis = analysis
        self.files = files
        self.index = Index(analysis, earlier)
        self.is_whole = earlier is None  # and no function has been checked again on its own
        pieces = ((piece, file) for file in files.values() for piece in file.pieces)
        self._pieces = sorted(pieces, key=lambda each: each[0].start)
        self._starts = [piece.start for piece, _ in self._pieces]

    @staticmethod
    def of(settings: Settings, documents: Mapping[Path, Document], units: Units) -> "Snapshot":
        main, encoding, dialect, checks = settings
        contents: dict[Path, Contents] = {}

        def read(path: Path) -> bytes:
            contents[path] = Contents.of(
                path, documents.get(path.resolve()), settings.declared_encoding
            )
            return contents[path].data

        analysis = analyse(Sources(main, encoding, dialect, read), checks)
        files = [
            File(
                each.path.resolve(),
                contents[each.path],
                each.text,
                [Piece(each.start, each.end, 0)],
                units,
            )
            for each in analysis.sources.files
        ]
        return Snapshot(settings, analysis, {file.path: file for file in files})

    def edited(self, file: File, contents: Contents) -> "Snapshot | None":
        """Return the snapshot with a file's new text, if that changes no more than one function."""
        text, analysis, pieces = text_of(contents.data), self.analysis, file.pieces
        if text != file.text:
            head, tail = changed_lines(file.text, text)
            function = self.function_at(file.position_at(head))
            if not function or not (lines := lines_of(analysis, function)):
                return None
            _, start, end = lines
            above = self.locate(start)[1]
            below = len(file.text) - above - (end - start)
            if tail < below or not (
                result := recheck(analysis, function, text[above : len(text) - below])
            ):
                return None
            analysis, added = result, result.sources.files[-1]
            pieces = file.pieces_with(start, end, (added.start, added.end))
        files = self.files | {file.path: File(file.path, contents, text, pieces, file.units)}
        snapshot = Snapshot(self.settings, analysis, files, self.index)
        snapshot.is_whole = self.is_whole and text == file.text
        return snapshot

    def locate(self, position: int) -> tuple[File, int]:
        """Return the file of a position, and the offset in its text."""
        piece, file = self._pieces[bisect_right(self._starts, position) - 1]
        return file, piece.offset + position - piece.start

    def location(self, start: int, end: int) -> lsp.Location:
        file, offset = self.locate(start)
        return lsp.Location(file.uri, file.range(offset, offset + end - start))

    def location_of(self, reference: Reference) -> lsp.Location:
        return self.location(reference.position, reference.position + len(reference.text))

    def is_written_out(self, reference: Reference) -> bool:
        """Otherwise it comes from a macro, and has the position of the macro's use."""
        file, offset = self.locate(reference.position)
        word = WORD.match(file.text, offset)
        return bool(word and word[0] == reference.text)

    def dialect_of(self, file: File) -> str:
        source = self.analysis.sources.locate(file.pieces[0].start)[0]
        return self.analysis.tree.dialects.get(source.path, CLASSIC)

    def is_as_saved(self) -> bool:
        """Whether the files that are not open are still as they were read."""
        closed = (file for file in self.files.values() if not file.contents.document)
        try:
            return all(
                Contents.of(each.path, None, None).data == each.contents.data for each in closed
            )
        except BuildError:
            return False

    def function_at(self, position: int) -> syntax.Function | None:
        functions = self.analysis.tree.functions
        return next((each for each in functions if each.position <= position <= each.end), None)

    def functions_in(self, file: File) -> Iterator[syntax.Function]:
        functions = self.analysis.tree.functions
        return (each for each in functions if self.locate(each.position)[0] is file)

    def parts_without_lines(self) -> list[syntax.Function | None]:
        """Return what a line outside all functions may be in: the main program, or a function that
        includes its file."""
        includes = (self.function_at(position) for _, _, position in self.analysis.reader.included)
        return list(dict.fromkeys([None, *includes]))

    def reference_at(self, file: File, offset: int) -> Reference | None:
        """The cursor may be on the name, or just after it."""
        position = file.position_at(offset)
        function = self.function_at(position)
        for part in [function] if function else self.parts_without_lines():
            references = self.index.of(part)
            index = bisect_right(references, position, key=lambda each: each.position) - 1
            if index >= 0 and position <= (found := references[index]).position + len(found.text):
                return found if self.is_written_out(found) else None
        return None
