"""The formatter's changes, as edits of the lines that it touches."""

from contextlib import suppress

from lsprotocol import types as lsp

from blitzc.diagnostics import BuildError
from blitzc.formatter import SyntaxErrors, formatted
from blitzc.formatter.soundness import Settings
from blitzc.lsp.documents import Document
from blitzc.lsp.programs import Programs


def edits(programs: Programs, document: Document, chosen: lsp.Range | None) -> list[lsp.TextEdit]:
    """There are none while the file has a syntax error, which the diagnostics show."""
    old = new = document.lines
    unsaved = {path: each.text for path, each in programs.documents.items()}
    settings = Settings(programs.arguments.dialect, programs.arguments.encoding, unsaved)
    with suppress(SyntaxErrors, BuildError):
        data = "\n".join(old).encode(errors="surrogatepass")
        result = formatted(document.path, data, settings.of(document.path))
        new = result.decode(errors="surrogatepass").split("\n")
    if len(new) == len(old) + 1:  # the last line had no end
        new[-2:] = [new[-2] + ("\r\n" if "\r\n" in document.text else "\n")]
    if len(new) != len(old):
        return []
    lines = range(len(old))
    if chosen:
        start, end = chosen.start, chosen.end
        lines = lines[start.line : end.line + (end.character > 0 or end.line == start.line)]
    return [
        lsp.TextEdit(
            lsp.Range(lsp.Position(line, 0), lsp.Position(line, programs.units.length(old[line]))),
            new[line],
        )
        for line in lines
        if new[line] != old[line]
    ]
