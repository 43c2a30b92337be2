"""The blanks between the tokens of one line, and their letter case.

It goes by tokens and not by the tree, so that macros and lines that `#if_` leaves out are covered.
"""

from collections.abc import Container, Mapping
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from blitzc.commands import Commands
from blitzc.datatypes import BY_NAME
from blitzc.lexer import NAME, NEWLINE, SIGILS, Token
from blitzc.parser.expressions import CAST_SIGILS, PREFIXES, SIGNS, STARTS, TYPE_OPERATORS
from blitzc.parser.statements import MODES

DECLARING = {"Const", "Dim", "Field", "Function", "Global", "Local"}
BEFORE_PLAIN_NAMES = {"Each", "Gosub", "Goto", "Restore", "Type", *TYPE_OPERATORS}
BEFORE_STATEMENTS = {"Continue", "Default", "Else", "End Function", "End Select", "End Type"}
BEFORE_STATEMENTS |= {"EndIf", "Exit", "Forever", "Next", "Repeat", "Wend"}
STATEMENTS = {"Case", "Data", "Delete", "ElseIf", "For", "Gosub", "Goto", "If", "Include", "Insert"}
STATEMENTS |= {"Read", "Restore", "Return", "Select", "Type", "Until", "While"}
STATEMENTS |= DECLARING | BEFORE_STATEMENTS
LITERALS = STARTS - PREFIXES - TYPE_OPERATORS - {NAME, "(", "Not", "Object"}
OF_PLACES = ("=", "\\", "[", ".")


class Style(NamedTuple):
    is_tss: bool
    is_modern: bool
    commands: Mapping[str, str]  # their spellings, by key
    macros: Container[str]


@cache
def command_spellings() -> dict[str, str]:
    """Only Blitz3D's own, so that a release with new commands changes no file."""
    return {key: each.name for key, each in Commands().items() if not each.is_extension}


def spellings_for(tokens: list[Token]) -> dict[str, str]:
    own = {name[1].lower() for word, name in pairwise(tokens) if word[0] in ("Function", "Dim")}
    return {key: name for key, name in command_spellings().items() if key not in own}


class After(Enum):
    """What has just been passed."""

    STATEMENT = auto()  # or nothing yet
    CALLEE = auto()  # a name that begins a statement
    OPERAND = auto()
    OPERATOR = auto()  # or a keyword that an operand follows
    PREFIX = auto()  # a keyword like Abs, which may look like a function


class Line:
    def __init__(self, tokens: list[Token], style: Style) -> None:
        self.tokens = tokens
        self.style = style
        self.kinds = [kind for kind, _, _ in tokens] + [NEWLINE] * 3
        self.is_directive = style.is_tss and self.kinds[0] == "#"
        # Text that is no Blitz can stand where `#if_` leaves it out.
        self.is_foreign = self.is_directive or not "".join(self.kinds).isascii()
        self.words = [text for _, text, _ in tokens]
        self.is_joined = [False] * (len(tokens) + 2)  # to the token before
        self.starts: list[int] = []  # of statements
        self.after = After.STATEMENT
        index = 0
        while index < len(tokens) and not self.is_foreign:
            index = self.take(index) + 1

    def text(self) -> str:
        pairs = zip(self.is_joined, self.words, strict=False)
        return "".join(word if is_joined else f" {word}" for is_joined, word in pairs).lstrip(" ")

    def take(self, index: int) -> int:
        """Settle a token and those that belong to it. Return the index of the last."""
        kind, after = self.kinds[index], self.after
        if kind == NAME:
            return self.name(index)
        self.respell(index)
        self.after = After.OPERATOR
        if kind in STATEMENTS:
            self.starts.append(index)
        if kind in BEFORE_STATEMENTS or kind in ("Then", ":"):
            self.after = After.STATEMENT
        elif kind in LITERALS:
            self.after = After.OPERAND
        elif kind in (")", "]"):
            self.is_joined[index], self.after = True, After.OPERAND
        elif kind == ",":
            self.is_joined[index] = True
        elif kind == "(":
            is_call = after is After.CALLEE and not self.begins_argument(index)
            self.is_joined[index] |= is_call or after in (After.OPERAND, After.PREFIX)
            self.is_joined[index + 1] = True
        elif kind in ("[", "\\") or self.is_field_dot(index, after):
            self.is_joined[index] = self.is_joined[index + 1] = True
        elif kind == ".":
            return self.label(index)
        elif kind in SIGNS and after is After.OPERAND:
            return self.infix_sign(index)
        elif self.words[index] in (*SIGNS, "~", "!"):
            self.is_joined[index + 1] = True
        elif kind in PREFIXES or kind == "Object":
            return self.prefix(index)
        return index

    def respell(self, index: int) -> None:
        """TSS's `&` and its kin stay as they are."""
        kind, word = self.kinds[index], self.words[index]
        is_keyword = word[0].isalpha() and word not in self.style.macros
        if is_keyword or word in ("=<", "=>", "><"):
            self.words[index] = kind

    def name(self, index: int) -> int:
        if self.is_mode(index):
            self.words[index] = MODES[self.words[index].lower()]
            return index
        begins = self.after in (After.STATEMENT, After.OPERAND)
        self.starts += [index] * begins
        self.after = After.CALLEE if begins else After.OPERAND
        before = self.kinds[index - 1]
        if before in BEFORE_PLAIN_NAMES:
            return index
        last, word = self.sigil_end(index), self.words[index]
        following = self.kinds[last + 1]
        is_called = following not in OF_PLACES if begins else following == "("
        if is_called and before not in ("\\", ".") and word not in self.style.macros:
            self.words[index] = self.style.commands.get(word.lower(), word)
        return last

    def is_mode(self, index: int) -> bool:
        """Whether it is the Out of `Function F(Out n)`, or one of its kin."""
        is_placed = self.kinds[index - 1] in ("(", ",") and self.kinds[index + 1] == NAME
        is_in_heading = self.kinds[0] == "Function" and ")" not in self.kinds[:index]
        return is_placed and is_in_heading and self.words[index].lower() in MODES

    def sigil_end(self, name: int) -> int:
        mark = name + 1
        if self.kinds[mark] in SIGILS:
            self.is_joined[mark] = True
            return mark
        if self.kinds[mark + 1] not in (NAME, *CAST_SIGILS):
            return name
        if self.style.is_modern:
            is_typed = self.kinds[mark] == ":"
            is_typed &= self.after is not After.CALLEE or self.kinds[mark + 2] == "="
        else:
            is_typed = self.kinds[mark] == "." or self.is_type_colon(mark)
        if not is_typed:
            return name
        self.is_joined[mark] = True
        is_exact = self.style.is_modern or self.kinds[mark] == "."
        self.is_joined[mark + 1] = is_exact or self.touches(mark + 1)
        if self.kinds[mark + 1] != NAME:
            self.respell(mark + 1)
        return mark + 1

    def is_type_colon(self, index: int) -> bool:
        """Under a pragma, blanks tell `a:Half` from `a : half = 1`. So they are kept."""
        if self.kinds[index] != ":" or self.words[index + 1].lower() not in BY_NAME:
            return False
        declares = not DECLARING.isdisjoint(self.kinds[:index])
        return self.touches(index) and (declares or self.touches(index + 1))

    def touches(self, index: int) -> bool:
        """Whether a token was written against the one before it."""
        _, text, position = self.tokens[index - 1]
        return position + len(text) == self.tokens[index][2]

    def is_field_dot(self, index: int, after: After) -> bool:
        is_dot = self.style.is_modern and self.kinds[index] == "."
        return is_dot and after in (After.CALLEE, After.OPERAND)

    def begins_argument(self, opening: int) -> bool:
        """Tell `Plot (x + 1) * 2, y` from `Plot(x, y)` and `a(i) = 1`."""
        depth, index = 1, opening + 1
        while depth and (kind := self.kinds[index]) != NEWLINE:
            depth, index = depth + (kind == "(") - (kind == ")"), index + 1
        return self.kinds[index] not in (NEWLINE, ":", "Else", "ElseIf", *OF_PLACES)

    def label(self, index: int) -> int:
        # `a(1).x` stays as it is, and so keeps its warning.
        self.is_joined[index] = self.kinds[index - 1] in (")", "]") and self.touches(index)
        self.is_joined[index + 1], self.after = True, After.STATEMENT
        self.starts.append(index)
        return index + 1

    def infix_sign(self, index: int) -> int:
        kind, second, third = self.kinds[index : index + 3]
        if self.style.is_tss and second == kind and (third in SIGNS or third not in STARTS):
            self.is_joined[index] = self.is_joined[index + 1] = True  # a++
            self.after = After.OPERAND
            return index + 1
        return index

    def prefix(self, index: int) -> int:
        """`Abs`, `Int%`, or `Object.Ship`."""
        self.after = After.PREFIX
        is_object, mark = self.kinds[index] == "Object", index + 1
        if is_object and self.kinds[mark] in (".", ":"):
            self.is_joined[mark] = self.is_joined[mark + 1] = True
            return mark + 1
        if self.kinds[mark] in SIGILS:
            self.is_joined[mark] = True
            return mark
        return mark if is_object else index
