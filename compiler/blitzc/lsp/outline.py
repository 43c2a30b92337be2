"""The declarations of a file or of all open programs, and what an editor can fold away."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from lsprotocol import types as lsp
from lsprotocol.types import SymbolKind

from blitzc import references, syntax
from blitzc.extents import extent
from blitzc.lexer import comments
from blitzc.lsp.descriptions import function_signature
from blitzc.lsp.snapshots import File, Snapshot
from blitzc.source import SourceFile

MOST_SYMBOLS = 500
KINDS = {
    references.ARRAY: SymbolKind.Array,
    references.CONSTANT: SymbolKind.Constant,
    references.GLOBAL: SymbolKind.Variable,
    references.LABEL: SymbolKind.Key,
}


def outline(snapshot: Snapshot, file: File) -> list[lsp.DocumentSymbol]:
    def symbol(
        node: syntax.Function | syntax.Type | syntax.Declaration, kind: SymbolKind
    ) -> lsp.DocumentSymbol:
        name = node.name
        start, end = extent(node, snapshot.analysis.reader.tokens_around(node.position))
        whole = snapshot.location(start, max(end, name.position + len(name.text))).range
        return lsp.DocumentSymbol(
            name.text,
            kind,
            whole,
            snapshot.location(name.position, name.position + len(name.text)).range,
        )

    symbols = []
    for function in snapshot.functions_in(file):
        symbols.append(symbol(function, SymbolKind.Function))
        symbols[-1].detail = function_signature(snapshot, function).code.removeprefix(
            function.name.text
        )
    for node in snapshot.analysis.tree.types:
        if snapshot.locate(node.position)[0] is file:
            symbols.append(symbol(node, SymbolKind.Struct))
            symbols[-1].children = [symbol(field, SymbolKind.Field) for field in node.fields]
    for each in snapshot.index.of(None):
        is_listed = each.role == references.DECLARES and each.symbol.kind in KINDS
        if is_listed and snapshot.locate(each.position)[0] is file:
            place = snapshot.location_of(each).range
            symbols.append(lsp.DocumentSymbol(each.text, KINDS[each.symbol.kind], place, place))
    return sorted(symbols, key=lambda each: (each.range.start.line, each.range.start.character))


def flat_outline(snapshot: Snapshot, file: File) -> list[lsp.SymbolInformation]:
    symbols = []
    for outer in outline(snapshot, file):
        for each in (outer, *(outer.children or ())):
            location, container = (
                lsp.Location(file.uri, each.range),
                None if each is outer else outer.name,
            )
            symbols.append(
                lsp.SymbolInformation(location, each.name, each.kind, container_name=container)
            )
    return symbols


def search(snapshots: Iterable[Snapshot], query: str) -> list[lsp.SymbolInformation]:
    """Return the declarations that have the letters of the query in their order, the best first."""
    key = query.lower()
    found = {
        (file.path, offset): (name, kind, container, file, offset)
        for snapshot in snapshots
        for position, name, kind, container in declarations(snapshot)
        if has_in_order(name.lower(), key)
        for file, offset in [snapshot.locate(position)]
    }
    best = sorted(found.values(), key=lambda each: (key not in each[0].lower(), len(each[0])))
    return [
        lsp.SymbolInformation(
            lsp.Location(file.uri, file.range(offset, offset + len(name))),
            name,
            kind,
            container_name=container,
        )
        for name, kind, container, file, offset in best[:MOST_SYMBOLS]
    ]


def declarations(snapshot: Snapshot) -> Iterator[tuple[int, str, SymbolKind, str | None]]:
    """Yield the position, the name, the kind, and the Type that holds it."""
    tree = snapshot.analysis.tree
    for function in tree.functions:
        yield function.name.position, function.name.text, SymbolKind.Function, None
    for node in tree.types:
        yield node.name.position, node.name.text, SymbolKind.Struct, None
        for field in node.fields:
            yield field.position, field.name.text, SymbolKind.Field, node.name.text
    for each in snapshot.index.of(None):
        if each.role == references.DECLARES and each.symbol.kind in KINDS:
            yield each.position, each.text, KINDS[each.symbol.kind], None


def has_in_order(name: str, letters: str) -> bool:
    rest = iter(name)
    return all(letter in rest for letter in letters)


def folds(snapshot: Snapshot, file: File) -> list[lsp.FoldingRange]:
    tree, found = snapshot.analysis.tree, []
    for start, end in block_spans([*tree.main, *tree.types, *snapshot.functions_in(file)]):
        (home, first), (other, last) = snapshot.locate(start), snapshot.locate(end)
        if home is file is other:  # the closing keyword stays in sight
            found.append(lsp.FoldingRange(file.line_of(first), max(0, file.line_of(last) - 1)))
    return sorted(
        (each for each in [*found, *comment_folds(file)] if each.end_line > each.start_line),
        key=lambda each: each.start_line,
    )


def block_spans(nodes: list[syntax.Node]) -> Iterator[tuple[int, int]]:
    """Yield the positions of the keywords at both ends of each block."""
    while nodes:
        match node := nodes.pop():
            case syntax.If() | syntax.Select() if node.end:
                edges = [
                    *(branch.position for branch in node.branches),
                    node.otherwise_at,
                    node.end,
                ]
                yield from pairwise(edge for edge in edges if edge is not None)
                if isinstance(node, syntax.Select):
                    yield node.position, node.end
                nodes += [
                    *node.otherwise,
                    *(each for branch in node.branches for each in branch.body),
                ]
            case syntax.Loop() | syntax.Function():
                yield node.position, node.end
                nodes += node.body
            case syntax.Type():
                yield node.position, node.end


def comment_folds(file: File) -> list[lsp.FoldingRange]:
    """Comments on lines of their own, one after another, make one fold."""
    runs: list[lsp.FoldingRange] = []
    for start, end in comments(SourceFile(file.path, file.text, 0, 0)):
        first, last = file.line_of(start), file.line_of(end - 1)
        if file.text[file.line_starts[first] : start].strip():
            continue
        if runs and runs[-1].end_line == first - 1:
            runs[-1].end_line = last
        else:
            runs.append(lsp.FoldingRange(first, last, kind=lsp.FoldingRangeKind.Comment))
    return runs
