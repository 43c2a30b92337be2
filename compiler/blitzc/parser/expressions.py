"""The grammar of expressions."""

import math

from blitzc import numbers, syntax
from blitzc.datatypes import BY_NAME, INT, UINT
from blitzc.diagnostics import CompileError, Diagnostics
from blitzc.dialects import CLASSIC, MODERN
from blitzc.lexer import FLOAT, INTEGER, NAME, SIGILS, STRING, TYPED_NUMBER, Token
from blitzc.parser import literals
from blitzc.parser.cursor import Cursor
from blitzc.pragmas import CLAMPING, TYPE_NAMES

LEVELS = [
    ["And", "Or", "Xor"],
    ["=", "<>", "<", ">", "<=", ">="],
    ["+", "-"],
    ["Shl", "Shr", "Sar"],
    ["*", "/", "Mod"],
    ["^"],
]
PRECEDENCE = {operator: level for level, row in enumerate(LEVELS, 1) for operator in row}
TSS_LEVELS = [["Or", "Lor", "Xor"], ["And"], *LEVELS[1:]]
TSS_PRECEDENCE = {operator: level for level, row in enumerate(TSS_LEVELS, 1) for operator in row}

CAST_SIGILS = {"Int": "%", "Float": "#", "Str": "$"}
PREFIXES = {"+", "-", "~", "Abs", "Sgn", "PowTwo", "Before", "After", "Handle", *CAST_SIGILS}
SIGNS = ("+", "-")
TYPE_OPERATORS = {"New", "First", "Last"}
KEYWORD_VALUES = {
    "True": 1,
    "False": 0,
    "Pi": numbers.single(math.pi),
    "Infinity": math.inf,
    "Null": None,
}
STARTS = {NAME, INTEGER, FLOAT, TYPED_NUMBER, STRING, "(", "Not", "Object"}.union(
    PREFIXES, TYPE_OPERATORS, KEYWORD_VALUES
)


class ExpressionParser(Cursor):
    def __init__(self, tokens: list[Token], diagnostics: Diagnostics, *, is_tss: bool) -> None:
        super().__init__(tokens)
        self.is_tss = is_tss
        self.precedence = TSS_PRECEDENCE if is_tss else PRECEDENCE
        self.file_dialect = CLASSIC
        self.pragmas: frozenset[str] = frozenset()
        self.diagnostics = diagnostics
        # `a(i)` is an element only if a Dim of `a` came earlier in the text.
        self.arrays: dict[str, None] = {}

    def expression(self) -> syntax.Expression:
        """expression = ["Not"] binary"""
        if self.kind == "Not":
            return syntax.Unary(self.advance(), "Not", self.binary(0))
        return self.binary(0)

    def expressions(self) -> list[syntax.Expression]:
        """expressions = [expression {"," expression}]"""
        if self.kind not in STARTS:
            return []
        items = [self.expression()]
        while self.accept(","):
            items.append(self.expression())
        return items

    def parenthesised(self) -> list[syntax.Expression]:
        """parenthesised = "(" expressions ")" """
        self.expect("(")
        items = self.expressions()
        self.expect(")")
        return items

    def subscript(self) -> syntax.Expression:
        """subscript = "[" expression "]" """
        self.expect("[")
        index = self.expression()
        self.expect("]")
        return index

    def binary(self, looser_level: int) -> syntax.Expression:
        """binary = unary {operator unary}, each level associating to the left"""
        self.descend()
        left = self.unary()
        while (level := self.precedence.get(self.kind, 0)) > looser_level:
            operator = self.kind
            left = syntax.Binary(self.advance(), operator, left, self.binary(level))
        self.depth -= 1
        return left

    def unary(self) -> syntax.Expression:
        """unary = prefix unary | "Object" ["."] name unary | primary"""
        kind = self.kind
        if kind not in PREFIXES and kind != "Object":
            return self.primary()
        if self.is_tss and self.is_doubled_sign():
            return syntax.Literal(self.advance(), 1)
        if kind == "-" and self.is_before_suffixed_decimal():
            return self.typed_number(self.advance(), is_negative=True)
        self.descend()
        position = self.advance()
        result: syntax.Expression
        if kind == "Object":
            self.accept(":" if self.file_dialect == MODERN else ".")
            result = syntax.FromHandle(position, self.name(), self.unary())
        else:
            self.accept(CAST_SIGILS.get(kind, ""))
            result = syntax.Unary(position, kind, self.unary())
        self.depth -= 1
        return result

    def is_doubled_sign(self) -> bool:
        """In TSS, `a++` is a + 1, and `a--` is a - 1."""
        before, after = self.tokens[self.index - 1][0], self.tokens[self.index + 1][0]
        return before == self.kind in SIGNS and (after in SIGNS or after not in STARTS)

    def is_before_suffixed_decimal(self) -> bool:
        kind, text, _ = self.tokens[self.index + 1]
        return kind == TYPED_NUMBER and literals.is_decimal(text)

    def typed_number(self, position: int, *, is_negative: bool = False) -> syntax.Literal:
        value, kind = literals.typed_number(self.tokens[self.index], is_negative=is_negative)
        if not kind:
            value = self.clamped() if value > UINT.highest else numbers.wrap(int(value))
        self.advance()
        return syntax.Literal(position, value, kind)

    def integer(self) -> syntax.Literal:
        """One that is too large wraps, as in Blitz3D, and so a minus gives the lowest int."""
        text, exact = self.text, literals.exact_value(self.text)
        value = numbers.wrap(exact)
        if exact != value and text.isdigit():
            if CLAMPING in self.pragmas:
                value = self.clamped()
            elif (self.tokens[self.index - 1][0], -exact) != ("-", value):
                self.warn_of_range(value)
        elif CLAMPING in self.pragmas and exact > UINT.highest:
            value = self.clamped()
        return syntax.Literal(self.advance(), value)

    def clamped(self) -> int:
        self.warn_of_range(INT.highest)
        return INT.highest

    def warn_of_range(self, value: int) -> None:
        message = literals.out_of_range(self.text, value)
        self.diagnostics.warn(self.position, message, "literal-out-of-range")

    def primary(self) -> syntax.Expression:
        """primary = call | place | literal | "(" expression ")" | ("New"|"First"|"Last") name"""
        kind, text = self.kind, self.text
        if kind == NAME:
            name = self.name_with_sigil()
            if self.kind == "(" and not self.is_array(name):
                return syntax.Call(name.position, name, self.parenthesised())
            if self.file_dialect != CLASSIC:
                name = syntax.KnownName(name.position, name.text, name.key, name.sigil)
            return self.place_from(name)
        if kind == INTEGER:
            return self.integer()
        if kind == FLOAT:
            return syntax.Literal(self.advance(), numbers.single(float(text)))
        if kind == STRING:
            if text.count('"') == 1:  # as in Blitz3D
                message = "this string has no closing quote, and so loses its last character"
                self.diagnostics.warn(self.position, message, "unclosed-string")
            return syntax.Literal(self.advance(), text[1:-1])
        if kind == TYPED_NUMBER:
            return self.typed_number(self.position)
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if kind in KEYWORD_VALUES:
            return syntax.Literal(self.advance(), KEYWORD_VALUES[kind])
        if kind in TYPE_OPERATORS:
            return syntax.OfType(self.advance(), kind, self.name())
        if kind == "Not":
            raise CompileError(
                self.position, "'Not' can only begin an expression; put it in parentheses"
            )
        raise self.unexpected("an expression")

    def is_array(self, name: syntax.Name) -> bool:
        return name.key in self.arrays

    def name_with_sigil(self, *, declares: bool = False) -> syntax.Name:
        """name_with_sigil = name ["%" | "%%" | "#" | "##" | "$" | "." name | modern_sigil]"""
        name = self.name()
        if self.kind in SIGILS:
            name.sigil = self.kind
            self.advance()
        elif self.file_dialect == MODERN or (
            TYPE_NAMES in self.pragmas and self.begins_type_name(self.index, declares=declares)
        ):
            name.sigil = self.modern_sigil()
        elif self.kind == ".":
            self.advance()
            name.sigil = self.name()
        return name

    def begins_type_name(self, index: int, *, declares: bool = False) -> bool:
        """Tell `a:Half` from `a : half = 1`. A declaration may have a blank after the colon."""
        kind, _, position = self.tokens[index]
        if kind != ":":
            return False
        (_, name, start), (_, word, word_start) = self.tokens[index - 1], self.tokens[index + 1]
        is_joined = start + len(name) == position and (declares or position + 1 == word_start)
        return is_joined and word.lower() in BY_NAME

    def modern_sigil(self) -> str | syntax.Name | None:
        """modern_sigil = [":" ("Int" | "Float" | "Str" | "String" | name)]"""
        if not self.accept(":"):
            return None
        if sigil := CAST_SIGILS.get(self.kind):
            self.advance()
            return sigil
        name = self.name()
        return syntax.ModernType(name.position, name.text, name.key)

    def begins_field(self) -> bool:
        return self.kind == "\\" or (self.kind == "." and self.file_dialect == MODERN)

    def place(self) -> syntax.Expression:
        r"""place = name_with_sigil [parenthesised] {"\" name_with_sigil | subscript}"""
        return self.place_from(self.name_with_sigil())

    def place_from(self, name: syntax.Name) -> syntax.Expression:
        place: syntax.Expression = name
        if self.kind == "(":
            place = syntax.Element(name.position, name, self.parenthesised())
        while True:
            if self.begins_field():
                self.advance()
                place = syntax.Field(name.position, place, self.name_with_sigil())
            elif self.kind == "[":
                place = syntax.Item(name.position, place, self.subscript())
            else:
                return place
