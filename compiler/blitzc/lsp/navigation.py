"""From a name to its declaration, and to its uses."""

import re
from contextlib import suppress

from lsprotocol import types as lsp

from blitzc import references
from blitzc.commands import Command
from blitzc.diagnostics import BuildError
from blitzc.lsp.snapshots import File, Snapshot
from blitzc.paths import find_file
from blitzc.references import Reference
from blitzc.source import read_text
from blitzc.userlibs import decls_in


def definition(snapshot: Snapshot, file: File, offset: int) -> lsp.Location | None:
    if not (reference := snapshot.reference_at(file, offset)):
        return included_file(snapshot, file.position_at(offset))
    if reference.symbol.kind == references.COMMAND:
        return userlib_declaration(snapshot.analysis.globals.commands[reference.symbol.key])
    declaration = snapshot.index.declaration(reference.symbol)
    return snapshot.location_of(declaration) if declaration else None


def included_file(snapshot: Snapshot, position: int) -> lsp.Location | None:
    sources = snapshot.analysis.sources
    for _, text, start in snapshot.analysis.reader.included:
        if start <= position < start + len(text):
            path = find_file(
                sources.main.path.parent, text[1:-1].encode("latin-1"), sources.encoding
            )
            if path and (file := snapshot.files.get(path.resolve())):
                return lsp.Location(file.uri, file.range(0, 0))
    return None


def userlib_declaration(command: Command) -> lsp.Location | None:
    with suppress(OSError, BuildError):
        for path in decls_in(command.binding.decls_folder) if command.binding else ():
            text = read_text(path) if path.stem == command.group else ""
            if found := re.search(rf"(?m)^[ \t]*{command.name}\b", text):
                point = lsp.Position(text.count("\n", 0, found.start()), 0)
                return lsp.Location(path.resolve().as_uri(), lsp.Range(point, point))
    return None


def uses_at(snapshot: Snapshot, file: File, offset: int) -> list[Reference]:
    reference = snapshot.reference_at(file, offset)
    return list(snapshot.index.uses(reference.symbol)) if reference else []


def uses(
    snapshot: Snapshot, file: File, offset: int, *, with_declaration: bool
) -> list[lsp.Location]:
    found = uses_at(snapshot, file, offset)
    return [
        snapshot.location_of(each)
        for each in found
        if with_declaration or each.role != references.DECLARES
    ]


def highlights(snapshot: Snapshot, file: File, offset: int) -> list[lsp.DocumentHighlight]:
    kinds = {references.READS: lsp.DocumentHighlightKind.Read}
    return [
        lsp.DocumentHighlight(
            snapshot.location_of(each).range, kinds.get(each.role, lsp.DocumentHighlightKind.Write)
        )
        for each in uses_at(snapshot, file, offset)
        if snapshot.locate(each.position)[0] is file and snapshot.is_written_out(each)
    ]
