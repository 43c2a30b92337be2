"""Programs from before typed numbers, in which a name may follow a number without a blank.

Statements need nothing between them, so `If a = 1u = 2` has always assigned 2 to u.
"""

import copy
from collections.abc import Container
from itertools import pairwise
from operator import itemgetter

from blitzc.diagnostics import Diagnostics
from blitzc.lexer import BEFORE_LABELS, NAME, TYPED_NUMBER, Token, plain_tokens
from blitzc.parser.reading import Reader
from blitzc.pragmas import TYPE_NAMES

NEWER_SIGILS = ("%%", "##")


def doubtful_numbers(reader: Reader, commands: Container[str]) -> list[Token]:
    """Return the typed numbers, if every one ends in a name that the program uses elsewhere."""
    files = reader.tokens.values()
    kinds = set().union(*(map(itemgetter(0), tokens) for tokens in files))
    if (
        TYPED_NUMBER not in kinds
        or TYPE_NAMES in reader.pragmas
        or kinds.intersection(NEWER_SIGILS)
    ):
        return []
    names = {
        (before[0] in BEFORE_LABELS, text.lower())
        for tokens in files
        for before, (kind, text, _) in pairwise([tokens[-1], *tokens])
        if kind == NAME
    }
    found = [token for tokens in files for token in tokens if token[0] == TYPED_NUMBER]
    for token in {each[1]: each for each in found}.values():
        _, *rest = (text.lower() for _, text, _ in plain_tokens(token))
        is_label = rest[0] == "."
        if (is_label, rest[is_label]) not in names and (is_label or rest[0] not in commands):
            return []
    return found


def warn_of_older_reading(doubtful: list[Token], diagnostics: Diagnostics) -> None:
    for token in doubtful:
        number, *rest = (text for _, text, _ in plain_tokens(token))
        message = f"this is {number}, and then a statement that begins with '{''.join(rest)}'"
        advice = "with ;#pragma modern it is one number"
        diagnostics.warn(token[2], f"{message}; {advice}", "older-reading")


def without_typed_numbers(reader: Reader) -> Reader:
    def split(tokens: list[Token]) -> list[Token]:
        return [
            part
            for token in tokens
            for part in (plain_tokens(token) if token[0] == TYPED_NUMBER else [token])
        ]

    older = copy.copy(reader)
    older.has_typed_numbers = False
    older.tokens = {start: split(tokens) for start, tokens in reader.tokens.items()}
    older.included = {
        name: split(file) if isinstance(file, list) else file
        for name, file in reader.included.items()
    }
    return older
