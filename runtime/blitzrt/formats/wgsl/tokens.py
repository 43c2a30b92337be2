"""Cuts WGSL into tokens, and refuses what would overflow the stack of wgpu's compiler."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from blitzrt.formats import FormatError

MAX_BYTES = 256 << 10
MAX_NESTING = 50
MAX_CHAIN = 500

TOKEN = re.compile(
    r"(?P<blank>\s+|//.*)|(?P<comment>/\*)|(?P<name>[^\W\d]\w*)|(?P<number>\.?\d[\w.]*)"
    r"|(?P<sign>[-+*/%&|^~!=<>.,:;@(){}\[\]])"
)
COMMENT_EDGE = re.compile(r"/\*|\*/")
BRACKETS = {"(": ")", "[": "]", "{": "}"}


class ShaderError(FormatError):
    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line
        """0 if it is about the whole file."""


class Token(NamedTuple):
    text: str
    is_name: bool
    line: int
    is_apart: bool
    """A space or a comment comes before it."""


def decode(data: bytes) -> str:
    """Only comments are likely to be other than ASCII, so no encoding is an error."""
    if len(data) > MAX_BYTES:
        raise ShaderError(f"it has more than {MAX_BYTES:,} bytes")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return re.sub(r"\r\n?", "\n", data.decode("utf-16" if is_wide else "utf-8-sig", "replace"))


def end_of_comment(text: str, start: int, line: int) -> int:
    depth = 0
    for edge in COMMENT_EDGE.finditer(text, start):
        depth += 1 if edge[0] == "/*" else -1
        if not depth:
            return edge.end()
    raise ShaderError("this comment never ends", line)


def cut(text: str) -> Iterator[Token]:
    position, line, last_end = 0, 1, 0
    while position < len(text):
        if not (match := TOKEN.match(text, position)):
            raise ShaderError(f"WGSL has no use for the character {text[position]!a}", line)
        end = end_of_comment(text, position, line) if match["comment"] else match.end()
        if match["comment"] or match["blank"]:
            line += text.count("\n", position, end)
        else:
            yield Token(match[0], bool(match["name"]), line, position > last_end)
            last_end = end
        position = end


def check_depth(tokens: list[Token]) -> None:
    """A chain, such as a long sum or a row of `else if`, makes a tree as deep as nesting does."""
    opened: list[tuple[Token, int]] = []
    chain = 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        chain += not token.text[-1].isalnum() and not token.is_name
        if token.text in BRACKETS:
            opened.append((token, chain))
        elif token.text in BRACKETS.values():
            if not opened:
                raise ShaderError(f"this `{token.text}` closes nothing", token.line)
            opener, chain = opened.pop()
            if token.text != BRACKETS[opener.text]:
                raise ShaderError(f"this `{opener.text}` is never closed", opener.line)
        goes_on = following and following.text == "else"
        if token.text in (",", ";") or (token.text == "}" and not goes_on):
            chain = opened[-1][1] if opened else 0
        if len(opened) > MAX_NESTING:
            raise ShaderError(f"brackets are nested more than {MAX_NESTING} deep", token.line)
        if chain > MAX_CHAIN:
            raise ShaderError(f"a statement has more than {MAX_CHAIN} operations", token.line)
    if opened:
        raise ShaderError(f"this `{opened[-1][0].text}` is never closed", opened[-1][0].line)


def tokens_of(text: str) -> list[Token]:
    tokens = list(cut(text))
    check_depth(tokens)
    return tokens


def text_of(tokens: Iterable[Token]) -> str:
    """Each token is on the line that it was read from."""
    pieces: list[str] = []
    line = 1
    for token in tokens:
        pieces += "\n" * (token.line - line) or " " * token.is_apart, token.text
        line = token.line
    return "".join(pieces)
