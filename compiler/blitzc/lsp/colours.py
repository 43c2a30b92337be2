"""Semantic tokens. Keywords, strings and comments are among them, for editors without a grammar."""

from collections.abc import Iterator

from lsprotocol import types as lsp

from blitzc import references
from blitzc.datatypes import BY_NAME
from blitzc.lexer import FLOAT, INTEGER, NAME, STRING, TYPED_NUMBER, Token, comments, index_at
from blitzc.lsp.snapshots import WORD, File, Snapshot
from blitzc.parser.statements import MODES
from blitzc.source import SourceFile

TYPES = [
    "comment",
    "function",
    "keyword",
    "label",
    "macro",
    "number",
    "parameter",
    "property",
    "string",
    "struct",
    "variable",
]
MODIFIERS = ["declaration", "readonly", "static", "defaultLibrary"]
LEGEND = lsp.SemanticTokensLegend(TYPES, MODIFIERS)

Colour = tuple[int, int]
Span = tuple[int, int, Colour]  # with an offset and a length


def colour(kind: str, *modifiers: str) -> Colour:
    return TYPES.index(kind), sum(1 << MODIFIERS.index(each) for each in modifiers)


OF_SYMBOLS = {
    references.ARRAY: colour("variable", "static"),
    references.COMMAND: colour("function", "defaultLibrary"),
    references.CONSTANT: colour("variable", "readonly"),
    references.FIELD: colour("property"),
    references.FUNCTION: colour("function"),
    references.GLOBAL: colour("variable", "static"),
    references.LABEL: colour("label"),
    references.LOCAL: colour("variable"),
    references.PARAMETER: colour("parameter"),
    references.TYPE: colour("struct"),
}
OF_LITERALS = dict.fromkeys((INTEGER, FLOAT, TYPED_NUMBER), colour("number")) | {
    STRING: colour("string")
}
COMMENT, KEYWORD, MACRO = colour("comment"), colour("keyword"), colour("macro")
DECLARATION = 1 << MODIFIERS.index("declaration")


def colours(snapshot: Snapshot, file: File, start: int, end: int) -> lsp.SemanticTokens:
    """Return those between two offsets, each as five numbers relative to the one before it."""
    start = file.line_starts[file.line_of(start)]  # since one may be only partly in the range
    names = list(name_spans(snapshot, file, start, end))
    spans = {
        offset: span
        for span in (
            *names,
            *token_spans(snapshot, file, start, end, {span[0] for span in names}),
            *comment_spans(file),
        )
        if start <= (offset := span[0]) < end
    }
    data: list[int] = []
    starts, line, last_line, last_column = [*file.line_starts, len(file.text)], -1, 0, 0
    is_plain = True
    for offset, length, (kind, modifiers) in sorted(spans.values()):
        if offset >= starts[line + 1]:
            line = file.line_of(offset)
            document = file.contents.document
            is_plain = (document.lines[line] if document else file.line_text(line)).isascii()
        column = offset - starts[line] if is_plain else file.column(line, offset)
        width = length if is_plain else file.column(line, offset + length) - column
        data += line - last_line, column - last_column * (line == last_line), width, kind, modifiers
        last_line, last_column = line, column
    return lsp.SemanticTokens(data)


def name_spans(snapshot: Snapshot, file: File, start: int, end: int) -> Iterator[Span]:
    functions = [
        each
        for each in snapshot.functions_in(file)
        if snapshot.locate(each.position)[1] < end and snapshot.locate(each.end)[1] >= start
    ]
    for part in dict.fromkeys([*snapshot.parts_without_lines(), *functions]):
        for position, text, symbol, role in snapshot.index.of(part):
            home, offset = snapshot.locate(position)
            if home is file:
                kind, modifiers = OF_SYMBOLS[symbol.kind]
                yield (
                    offset,
                    len(text),
                    (kind, modifiers | DECLARATION * (role == references.DECLARES)),
                )


def token_spans(
    snapshot: Snapshot, file: File, start: int, end: int, named: set[int]
) -> Iterator[Span]:
    has_macros = snapshot.analysis.sources.is_tss
    for piece in file.pieces:
        tokens, shift = (
            snapshot.analysis.reader.tokens_around(piece.start),
            piece.offset - piece.start,
        )
        first, last = max(piece.start, start - shift), min(piece.end, end - shift)
        for index in range(index_at(tokens, first), index_at(tokens, last)):
            kind, text, position = tokens[index]
            offset = position + shift
            word = WORD.match(file.text, offset) if has_macros else None
            if word and text and not text.startswith(word[0]):
                yield offset, len(word[0]), MACRO
            elif kind in OF_LITERALS:
                yield offset, len(text), OF_LITERALS[kind]
            elif offset not in named and is_keyword(tokens, index):
                yield offset, len(text), KEYWORD


def is_keyword(tokens: list[Token], index: int) -> bool:
    """For a token that is none of the program's names."""
    kind, text, _ = tokens[index]
    if kind != NAME:
        return text.isascii() and text[:1].isalpha()
    key, before = text.lower(), tokens[index - 1][0]
    if key in MODES:
        return before in ("(", ",") and tokens[index + 1][0] == NAME
    return key in BY_NAME and before == ":"


def comment_spans(file: File) -> Iterator[Span]:
    for start, end in comments(SourceFile(file.path, file.text, 0, 0)):
        for line in file.text[start:end].split("\n"):
            if line:
                yield start, len(line), COMMENT
            start += len(line) + 1
