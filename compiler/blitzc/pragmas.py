"""The choices that a program makes in `;#pragma` comments, at the top of its main file."""

import re

from blitzc.diagnostics import Diagnostics, suggestion
from blitzc.lexer import NEWLINE, STRING, Token, comments
from blitzc.source import SourceFile, readable

CLAMPING = "clamping"
ENTITY_OVERRIDES = "entity-overrides"
FIELD_DEFAULTS = "field-defaults"
LEFT_TO_RIGHT = "sane-evaluation-order"
TYPE_NAMES = "type-names"
ALL = (CLAMPING, ENTITY_OVERRIDES, FIELD_DEFAULTS, LEFT_TO_RIGHT, TYPE_NAMES)
MEANINGS = {"modern": ALL} | {name: (name,) for name in ALL}

PRAGMA = r"(?i);#pragma\b([^;]*)"
# These are directives of TSS that have been made comments.
NOT_OURS = ("message", "no_macro")


def read_pragmas(file: SourceFile, tokens: list[Token], diagnostics: Diagnostics) -> frozenset[str]:
    """To older compilers they are comments, so a mistake in one is no error."""
    chosen: set[str] = set()
    if not re.search(PRAGMA, file.text):
        return frozenset()
    head_end = first_statement(tokens) if file.start == 0 else 0
    for start, end in comments(file):
        match = re.match(PRAGMA, file.between(start, end))
        words = list(re.finditer(r"[^\s,]+", match[1])) if match else []
        if not match or not words or words[0][0] in NOT_OURS:
            continue
        if start >= head_end:
            message = "a pragma only counts before the first statement of the main file"
            diagnostics.warn(start, message, "ignored-pragma")
            continue
        for word in words:
            name = word[0].lower().removeprefix("no-")
            if name not in MEANINGS:
                message = f"there is no pragma '{readable(name)}'{suggestion(name, MEANINGS)}"
                diagnostics.warn(start + match.start(1) + word.start(), message, "ignored-pragma")
            elif name == word[0].lower():
                chosen.update(MEANINGS[name])
            else:
                chosen.difference_update(MEANINGS[name])
    return frozenset(chosen)


def first_statement(tokens: list[Token]) -> int:
    """Return its position. A Dialect line may come before the pragmas as well as after them."""
    code = (token for token in tokens if token[0] != NEWLINE)
    _, text, position = next(code)
    if text.lower() == "dialect" and next(code)[0] == STRING:
        return next(code)[2]
    return position
