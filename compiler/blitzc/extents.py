"""Where a node begins and ends. The parser keeps one position, and the tokens tell the rest."""

from blitzc import syntax
from blitzc.lexer import Token, index_at

NESTING = {"(": 1, "[": 1, ")": -1, "]": -1}
BLOCKS = (syntax.If, syntax.Select, syntax.Loop, syntax.Function, syntax.Type)
CLOSERS = {"EndIf", "End Select", "Wend", "Next", "Until", "Forever", "End Function", "End Type"}


def extent(node: syntax.Node, tokens: list[Token]) -> tuple[int, int]:
    """Return the positions of its first character, and of the one after its last.

    The tokens are those of its file: `analysis.reader.tokens_around(node.position)`."""
    first, last = token_range(node, tokens)
    return tokens[first][2], tokens[last][2] + len(tokens[last][1])


def token_range(node: syntax.Node, tokens: list[Token]) -> tuple[int, int]:
    first = index_at(tokens, node.position)
    if isinstance(node, BLOCKS) and node.end and not getattr(node, "until", None):
        last = index_at(tokens, node.end)
        while tokens[last][0] not in CLOSERS and last > first and tokens[last - 1][0] == "\n":
            last -= 1
        return first, last if tokens[last][0] in CLOSERS else max(first, last - 1)
    last, low, high = first, tokens[0][2], tokens[-1][2]
    for part in syntax.walk(node):
        positions = [part.position, getattr(part, "end", 0) or part.position]
        if isinstance(part, syntax.Damaged | syntax.Broken):
            positions += [token[2] for token in part.tokens]
        if low <= part.position <= high:  # and not in a file that it includes
            first = min(first, index_at(tokens, min(positions)))
            has_sigil = isinstance(part, syntax.Name) and isinstance(part.sigil, str)
            end = index_at(tokens, max(positions))
            last = max(last, end + has_sigil + (has_sigil and tokens[end + 1][0] == ":"))
    following = [kind for kind, _, _ in tokens[last + 1 : last + 3]]
    if following == ["(", ")"] and not isinstance(node, syntax.Name):  # a call without arguments
        last += 2
    return with_brackets(first, last, tokens)


def with_brackets(first: int, last: int, tokens: list[Token]) -> tuple[int, int]:
    """Widen a range until each bracket in it has its partner."""
    depth = 0
    for kind, _, _ in tokens[first : last + 1]:
        depth += NESTING.get(kind, 0)
        if depth < 0 and first and tokens[first - 1][0] == "(":
            first, depth = first - 1, 0
    while depth > 0 and NESTING.get(tokens[last + 1][0]) == -1:
        last, depth = last + 1, depth - 1
    return first, last
