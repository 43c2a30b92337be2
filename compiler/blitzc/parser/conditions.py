"""The conditions of #if_ and #elseif_.

either     = both {"||" both}
both       = comparison {"&&" comparison}
comparison = operand {("==" | "!=" | "<" | "<=" | ">" | ">=") operand}
operand    = ["-"] number | "True" | "False" | name | "(" either ")"
"""

from blitzc.diagnostics import CompileError
from blitzc.lexer import FLOAT, INTEGER, NAME, NEWLINE, TYPED_NUMBER, Token
from blitzc.numbers import COMPARISONS
from blitzc.parser.cursor import Cursor
from blitzc.parser.literals import integer_value, typed_number


def holds(tokens: list[Token]) -> bool:
    """The tokens have no macros left, and end with the line."""
    condition = Condition([*tokens, tokens[-1]])
    value = condition.either()
    if condition.kind != NEWLINE:
        raise condition.unexpected("'||', '&&' or a comparison")
    return bool(value)


class Condition(Cursor):
    """A name that is no macro has the value None, and makes every comparison false."""

    def unexpected(self, wanted: str) -> CompileError:
        """A plain error, since the habits of other languages are right here."""
        return CompileError(self.position, super().unexpected(wanted).message)

    def either(self) -> float | None:
        self.descend()
        value = self.both()
        while self.accept("Lor"):
            value = any((value, self.both()))
        self.depth -= 1
        return value

    def both(self) -> float | None:
        value = self.comparison()
        while self.accept("And"):
            self.accept("And")  # "&&" is two tokens, as is "=="
            value = all((value, self.comparison()))
        return value

    def comparison(self) -> float | None:
        left = self.operand()
        while (operator := self.kind) in COMPARISONS:
            self.advance()
            if operator == "=":
                self.accept("=")
            right = self.operand()
            left = left is not None and right is not None and COMPARISONS[operator](left, right)
        return left

    def operand(self) -> float | None:
        if self.accept("("):
            value = self.either()
            self.expect(")")
            return value
        sign = -1 if self.accept("-") else 1
        kind, text = self.kind, self.text
        if kind not in (NAME, INTEGER, FLOAT, TYPED_NUMBER, "True", "False"):
            raise self.unexpected("a number or a macro")
        position = self.advance()
        if kind == TYPED_NUMBER:
            return sign * typed_number((kind, text, position))[0]
        if kind in (INTEGER, FLOAT):
            return sign * (integer_value(text) if text[0] in "$%" else float(text))
        return None if kind == NAME else sign * (kind == "True")
