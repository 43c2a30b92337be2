"""The parser's place in a list of tokens."""

from blitzc import syntax
from blitzc.diagnostics import CompileError, NotUnderstoodError
from blitzc.lexer import END_OF_FILE, NAME, NEWLINE, Token
from blitzc.source import readable

MAX_NESTING = 1000


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.depth = 0
        self.move_to(tokens, 0)

    def move_to(self, tokens: list[Token], index: int) -> None:
        self.tokens, self.index = tokens, index
        self.kind, self.text, self.position = tokens[index]

    def advance(self) -> int:
        """Pass the token, and return its position."""
        position = self.position
        self.index += 1
        self.kind, self.text, self.position = self.tokens[self.index]
        return position

    def accept(self, kind: str) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str) -> int:
        if self.kind != kind:
            raise self.unexpected(f"'{kind}'")
        return self.advance()

    def name(self) -> syntax.Name:
        if self.kind != NAME:
            raise self.unexpected("a name")
        text = self.text
        return syntax.Name(self.advance(), text, text.lower())

    def descend(self) -> None:
        """Count a level of nesting, which the caller takes off `depth` again."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise CompileError(self.position, f"nested past the limit of {MAX_NESTING} levels")

    def unexpected(self, wanted: str) -> CompileError:
        if self.kind == NEWLINE:
            found = "the end of the line"
        elif self.kind == END_OF_FILE:
            found = "the end of the file"
        elif self.kind != NAME and self.text.isalpha() and self.text.isascii():
            found = f"the keyword '{self.kind}'"
        elif len(self.text) == 1 and not " " < self.text <= "~":
            found = f"the byte ${ord(self.text):02X}"
        else:
            found = f"'{readable(self.text[:40])}'"
        return NotUnderstoodError(self.position, f"expected {wanted}, not {found}")
