"""Tells that a program with errors was written for Blitz3D TSS."""

from collections.abc import Container, Iterable, Iterator
from functools import cache

from blitzc.diagnostics import Diagnostic
from blitzc.dialects import PASS_TSS
from blitzc.lexer import FLOAT, INTEGER, NAME, NEWLINE, SIGILS, STRING, TYPED_NUMBER, Token
from blitzc.parser.expressions import KEYWORD_VALUES, SIGNS, STARTS
from blitzc.parser.preprocessor import DIRECTIVES, predefined_macros
from blitzc.parser.reading import Reader

OPERAND_ENDS = {NAME, INTEGER, FLOAT, TYPED_NUMBER, STRING, ")", "]", *SIGILS, *KEYWORD_VALUES}
OPERAND_STARTS = STARTS.difference(SIGNS)
PREDEFINED = {name.removeprefix("__") for name in predefined_macros(debug=False)}


def first_sign_of_tss(
    files: Iterable[list[Token]], reader: Reader, commands: Container[str]
) -> Diagnostic | None:
    """Return the one error to show, since the others would only follow from the wrong dialect."""
    is_own = cache(lambda key: key in commands or reader.declares(key))
    for tokens in files:
        for word, position in signs_in(tokens):
            if not is_own(word.lower()):
                return Diagnostic(
                    position, "error", f"there is no '{word}' in this dialect; {PASS_TSS}"
                )
    return None


def signs_in(tokens: list[Token]) -> Iterator[tuple[str, int]]:
    for index, (kind, text, position) in enumerate(tokens[:-1]):
        key, after = text.lower(), tokens[index + 1]
        before = tokens[index - 1][0] if index else NEWLINE
        if kind == "#" and before == NEWLINE and after[1] in DIRECTIVES:
            yield f"#{after[1]}", position
        elif key == "lor" and before in OPERAND_ENDS and after[0] in OPERAND_STARTS:
            yield "Lor", position
        elif key == "powtwo" and after[0] in OPERAND_STARTS:
            yield "PowTwo", position
        elif kind == "_" == after[0] and tokens[index + 2][1] in PREDEFINED:
            yield f"__{tokens[index + 2][1]}", position
