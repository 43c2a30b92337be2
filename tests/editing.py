"""The language server's answers, without the protocol. A ¦ in a text marks the cursor."""

import re
from contextlib import suppress
from functools import lru_cache

from lsprotocol import types as lsp

from blitzc.arguments import argument_parser
from blitzc.lsp import colours, descriptions, fixes, layout, navigation, outline, renaming
from blitzc.lsp.completion import complete
from blitzc.lsp.documents import Document, Units
from blitzc.lsp.problems import diagnostics_by_uri
from blitzc.lsp.programs import Programs
from blitzc.lsp.signatures import signature_help
from blitzc.lsp.unfinished import UnfinishedLine


def lines_in(text):
    return re.split(r"\r\n|\r|\n", text)


def point_after(text):
    lines = lines_in(text)
    return lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


@lru_cache(1)
def starts_and_lines(text):
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))]
    return list(zip(starts, (line.encode("utf-16-le") for line in lines_in(text)), strict=True))


def offset_in(text, point):
    start, line = starts_and_lines(text)[point.line]
    assert 2 * point.character <= len(line)
    return start + len(line[: 2 * point.character].decode("utf-16-le"))


def text_in(text, place):
    return text[offset_in(text, place.start) : offset_in(text, place.end)]


def with_edits(text, edits):
    for edit in sorted(edits, key=lambda each: offset_in(text, each.range.start), reverse=True):
        start, end = offset_in(text, edit.range.start), offset_in(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text


class Editor:
    def __init__(self, folder, *options):
        self.folder = folder.resolve()
        self.programs = Programs(argument_parser().parse_args(options), Units(), {}, {}, {})
        self.document = self.cursor = None

    def save(self, name, text, encoding="utf-8"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode(encoding))

    def type(self, text, name="main.bb"):
        path = self.folder / name
        self.cursor = point_after(text.partition("¦")[0])
        self.document = Document(path.as_uri(), path, text.replace("¦", ""))
        self.programs = self.programs.updated({**self.programs.documents, path: self.document})
        return self

    @property
    def found(self):
        assert self.programs.find(self.document.path), self.programs.results
        return self.programs.find(self.document.path)

    @property
    def place(self):
        return *self.found, self.found[1].offset_at(self.cursor)

    def line(self):
        snapshot, file = self.found
        return UnfinishedLine(snapshot, file, self.document, self.cursor)

    def completions(self):
        return [item.label for item in complete(self.line(), self.cursor, Units()).items]

    def signature(self):
        """Return it with the present parameter between stars."""
        if not (shown := signature_help(self.line(), Units())):
            return None
        signature = shown.signatures[shown.active_signature]
        label = signature.label
        for start, end in [each.label for each in signature.parameters][shown.active_parameter :]:
            return f"{label[:start]}*{label[start:end]}*{label[end:]}"
        return label

    def parameter_help(self):
        shown = signature_help(self.line(), Units())
        return shown.signatures[0].parameters[shown.active_parameter].documentation

    def hover(self):
        shown = descriptions.hover(*self.place, markdown=False)
        return shown and shown.contents.value

    def problems(self):
        """Return (file, line from 1, column, message) for each."""
        return [
            (
                uri.rpartition("/")[2],
                each.range.start.line + 1,
                each.range.start.character,
                each.message,
            )
            for uri, diagnostics in sorted(diagnostics_by_uri(self.programs).items())
            for each in diagnostics
        ]

    def fixes(self):
        snapshot, file = self.found
        return fixes.quick_fixes(snapshot, file, 0, len(file.text) - 1)

    def formatted(self, chosen=None):
        return with_edits(self.document.text, layout.edits(self.programs, self.document, chosen))

    def colours(self):
        """Return (text, type, modifiers) for each."""
        snapshot, file = self.found
        data, line, column = colours.colours(snapshot, file, 0, len(file.text)).data, 0, 0
        result, lines = [], lines_in(self.document.text)
        for down, right, length, kind, modifiers in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, right + column * (not down)
            place = lsp.Range(lsp.Position(0, column), lsp.Position(0, column + length))
            names = [name for bit, name in enumerate(colours.MODIFIERS) if modifiers >> bit & 1]
            result.append((text_in(lines[line], place), colours.TYPES[kind], *names))
        return result

    def ask_everything(self):
        self.problems(), self.fixes(), self.completions(), self.signature(), self.hover()
        self.colours(), self.formatted(), outline.folds(*self.found)
        for symbol in outline.outline(*self.found):
            whole, name = symbol.range, symbol.selection_range
            assert whole.start <= name.start <= name.end <= whole.end
        navigation.definition(*self.place), navigation.highlights(*self.place)
        with suppress(renaming.RefusalError):
            renaming.rename(*self.place, "renamed")
