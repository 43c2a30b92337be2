"""Errors and warnings, as an editor shows them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types as lsp

from blitzc.diagnostics import Diagnostic
from blitzc.lsp.programs import Programs
from blitzc.lsp.snapshots import File, Snapshot

MOST_IN_A_FILE = 200
SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}
UNDERLINED = re.compile(r'#?\w+|"[^"\n]*"?|[\x80-\xff]+|[-+*/=<>!&|]+|.?', re.ASCII)


class Problem(NamedTuple):
    diagnostic: Diagnostic
    file: File
    start: int  # offsets in the file
    end: int

    def shown(self) -> lsp.Diagnostic:
        return lsp.Diagnostic(
            self.file.range(self.start, self.end),
            message=self.diagnostic.message,
            severity=SEVERITIES[self.diagnostic.severity],
            code=self.diagnostic.name or None,
            source="blitzc",
            tags=[lsp.DiagnosticTag.Unnecessary] if self.diagnostic.name == "dead-code" else None,
        )


def replacement(file: File, start: int, end: int, text: str, title: str = "") -> lsp.CodeAction:
    edit = lsp.WorkspaceEdit({file.uri: [lsp.TextEdit(file.range(start, end), text)]})
    return lsp.CodeAction(title or f"Change to '{text.strip() or text}'", edit=edit)


def problems_of(snapshot: Snapshot) -> Iterator[Problem]:
    diagnostics = snapshot.analysis.diagnostics
    for diagnostic in diagnostics.errors + diagnostics.warnings:
        file, start = snapshot.locate(diagnostic.position)
        underlined = UNDERLINED.match(file.text, start)
        yield Problem(diagnostic, file, start, underlined.end() if underlined else start)


def diagnostics_by_uri(programs: Programs) -> dict[str, list[lsp.Diagnostic]]:
    """Files that are not open have theirs too. Of two programs with one file, one speaks for it."""
    shown: dict[str, list[lsp.Diagnostic]] = {}
    for snapshot in programs.snapshots:
        main = snapshot.settings.main
        own: dict[File, list[Problem]] = {
            file: []
            for path, file in snapshot.files.items()
            if programs.mains.get(path, main) == main and file.uri not in shown
        }
        for problem in problems_of(snapshot):
            own.get(problem.file, []).append(problem)
        for file, problems in own.items():
            kept = sorted(problems, key=lambda each: (each.diagnostic.severity, each.start))
            shown[file.uri] = [problem.shown() for problem in kept[:MOST_IN_A_FILE]]
    top = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))
    for path, document in programs.documents.items():
        if isinstance(failure := programs.results[programs.mains[path]], str):
            error = lsp.Diagnostic(
                top, message=failure, severity=SEVERITIES["error"], source="blitzc"
            )
            shown[document.uri] = [error]
    return shown
