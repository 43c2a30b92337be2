"""Gives a name another spelling throughout its program, unless that would change its meaning."""

import re
from collections.abc import Container

from lsprotocol import types as lsp

from blitzc import references
from blitzc.lexer import KINDS, TSS_KINDS
from blitzc.lsp.snapshots import File, Snapshot
from blitzc.references import Reference, Symbol


class RefusalError(Exception):
    """Tells the programmer why nothing was renamed."""


def renamed_at(snapshot: Snapshot, file: File, offset: int) -> Reference:
    if not (reference := snapshot.reference_at(file, offset)):
        raise RefusalError("There is no name of the program here.")
    if reference.symbol.kind == references.COMMAND:
        raise RefusalError(f"'{reference.text}' is a command, and keeps its name.")
    tree, scopes = snapshot.analysis.tree, snapshot.analysis.scopes
    is_damaged = any(scope.is_damaged for scope in (scopes.main, *scopes.functions.values()))
    if is_damaged or not tree.checkable or not all(each.checkable for each in tree.functions):
        raise RefusalError("The program has a syntax error, which may hide a use. Mend that first.")
    return reference


def range_to_rename(snapshot: Snapshot, file: File, offset: int) -> lsp.Range:
    return snapshot.location_of(renamed_at(snapshot, file, offset)).range


def rename(snapshot: Snapshot, file: File, offset: int, name: str) -> lsp.WorkspaceEdit:
    symbol, analysis = renamed_at(snapshot, file, offset).symbol, snapshot.analysis
    key, preprocessor = name.lower(), analysis.reader.preprocessor
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise RefusalError("A name is a letter, and then letters, digits or '_', without a sigil.")
    if key in (TSS_KINDS if analysis.sources.is_tss else KINDS) or key == "end":
        raise RefusalError(f"'{name}' is a keyword.")
    is_macro = preprocessor and name in preprocessor.macros
    if is_macro or (key != symbol.key and any(key in names for names in rivals(snapshot, symbol))):
        raise RefusalError(f"The name '{name}' is taken.")

    symbols = {symbol}
    if symbol.kind == references.FUNCTION:  # with all that share its name
        functions = (
            scope
            for node, scope in analysis.scopes.functions.items()
            if node.name.key == symbol.key
        )
        symbols |= {symbol._replace(owner=references.owner_name(scope)) for scope in functions}
    changes: dict[str, list[lsp.TextEdit]] = {}
    for use in (use for each in symbols for use in snapshot.index.uses(each)):
        if not snapshot.is_written_out(use):
            raise RefusalError(f"A macro uses '{use.text}', so it has to be renamed by hand.")
        location = snapshot.location_of(use)
        changes.setdefault(location.uri, []).append(lsp.TextEdit(location.range, name))
    return lsp.WorkspaceEdit(changes)


def rivals(snapshot: Snapshot, symbol: Symbol) -> list[Container[str]]:
    """Return the name spaces in which a new name must be free."""
    shared, scopes, home = (
        snapshot.analysis.globals,
        snapshot.analysis.scopes,
        snapshot.index.home_of(symbol),
    )
    scope = scopes.functions[home] if home else scopes.main
    callees: list[Container[str]] = [
        shared.functions,
        shared.commands,
        snapshot.analysis.tree.arrays,
    ]
    match symbol.kind:
        case references.TYPE:
            return [shared.structs]
        case references.FIELD:
            return [shared.structs[symbol.owner].fields]
        case references.LABEL:
            return [scope.labels]
        case references.FUNCTION:
            return callees
        case references.LOCAL | references.PARAMETER:
            return [scope.locals, shared.entities]
    everywhere = (each.locals for each in (scopes.main, *scopes.functions.values()))
    variables: list[Container[str]] = [shared.entities, *everywhere]
    return variables + callees if symbol.kind == references.ARRAY else variables
