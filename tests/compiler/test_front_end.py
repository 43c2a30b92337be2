"""What the front end gives to editors."""

import random
import re
from pathlib import Path

import pytest

from blitzc import syntax
from blitzc.extents import extent
from blitzc.front_end import Checks, analyse
from blitzc.lexer import comments
from blitzc.rechecking import lines_of, recheck
from blitzc.references import Index, Symbol
from blitzc.source import Sources

pytestmark = pytest.mark.runs_no_program

GAME = """\
Type Ship
    Field x#, friend.Ship, cargo[3]
End Type
Type Rock : Field x# : End Type
Const LIMIT = 3
Global x, lead.Ship
Dim fleet.Ship(LIMIT)
Restore names
x = Move(lead, 2)
.names
Data LIMIT
Function Move#(s.Ship, by# = 1)
    x = x + 1
    Local x = x * (by + 2)
    For r.Rock = Each Rock
        If r\\x > x Then Goto names
    Next
    Select x
        Case 1, LIMIT
            fleet(x)\\friend\\cargo[1] = Len("a;b") ; a comment
    End Select
    Repeat
        s\\x = Move(New Ship)
    Until MilliSecs()
    .names
End Function
"""


def analysed(text, dialect=None):
    sources = Sources(Path("unsaved.bb"), None, dialect, lambda _: text.encode())
    return analyse(sources, Checks(warnings=["traps"]))


def lines_with(analysis, kind, key, owner=""):
    uses = Index(analysis).uses(Symbol(kind, key, owner))
    return [(analysis.sources.locate(each.position)[1], each.role[0]) for each in uses]


def test_names_are_told_apart_by_kind_and_scope():
    game = analysed(GAME)
    assert not game.diagnostics.errors
    assert lines_with(game, "global", "x") == [(6, "d"), (9, "w"), (13, "w"), (13, "r"), (14, "r")]
    assert lines_with(game, "local", "x", "move") == [(14, "d"), (16, "r"), (18, "r"), (20, "r")]
    assert lines_with(game, "field", "x", "ship") == [(2, "d"), (23, "w")]
    assert lines_with(game, "field", "x", "rock") == [(4, "d"), (16, "r")]
    assert lines_with(game, "field", "cargo", "ship") == [(2, "d"), (20, "w")]
    assert lines_with(game, "label", "names") == [(8, "r"), (10, "d")]
    assert lines_with(game, "label", "names", "move") == [(16, "r"), (25, "d")]
    assert lines_with(game, "function", "move", "move") == [(9, "r"), (12, "d"), (23, "r")]
    assert [line for line, _ in lines_with(game, "type", "ship")] == [1, 2, 6, 7, 12, 23]
    assert [line for line, _ in lines_with(game, "constant", "limit")] == [5, 7, 11, 19]


@pytest.mark.parametrize(
    ("whole", "broken"),
    [
        ("    Next\n", "\n"),
        ("Case 1, LIMIT", "Case 1, LIMIT +"),
        ("Until MilliSecs()", "Until MilliSecs("),
        ("= Move(New Ship)", "= Move(New Ship,"),
        ("= Move(New Ship)", "= Unknown(New Ship)"),
        ("by# = 1)", "by# = "),
        ("End Function", ""),
        ("Field x# :", "Field x#, :"),
    ],
)
def test_one_error_loses_no_names(whole, broken):
    game = analysed(GAME.replace(whole, broken))
    assert game.diagnostics.errors
    assert [line for line, _ in lines_with(game, "field", "x", "ship")] == [2, 23]
    assert [line for line, _ in lines_with(game, "local", "x", "move")] == [14, 16, 18, 20]


def test_comments_and_the_text_of_nodes():
    game = analysed(GAME + "/* a\n; b\n*/ ; c\n")
    file, tokens = game.sources.main, game.reader.tokens_around(0)
    assert [file.between(*span) for span in comments(file)] == [
        "; a comment",
        "/* a\n; b\n*/",
        "; c",
    ]
    texts = {file.between(*extent(node, tokens)) for node in syntax.walk(*game.tree.functions)}
    assert texts >= {
        GAME[GAME.index("Function Move") : -1],
        GAME[GAME.index("Repeat") : GAME.rindex("\n    .names")],
        GAME[GAME.index("Select x") : GAME.index("\n    Repeat")],
        "If r\\x > x Then Goto names",
        "x * (by + 2)",
        "by + 2",
        "by# = 1",
        "s.Ship",
        "MilliSecs()",
        "fleet(x)\\friend\\cargo[1]",
        "Move(New Ship)",
    }


def said(analysis, first_line):
    """Return the errors with their lines and columns. A piece of text begins at `first_line`."""
    errors = []
    for error in analysis.diagnostics.errors:
        file, line = analysis.sources.locate(error.position)
        line += 0 if file is analysis.sources.main else first_line - 1
        errors.append((line, error.position - file.line_start(error.position), error.message))
    return sorted(errors)


@pytest.mark.parametrize("dialect", ["classic", "tss"])
def test_a_function_checked_again_says_what_the_whole_program_would(dialect):
    chance = random.Random(1)
    above = GAME[: GAME.index("Function")] + (
        "#define LIMIT2 LIMIT\n" if dialect == "tss" else "\n"
    )
    words = [
        *re.findall(r"\w+|\W", GAME),
        "LIMIT2",
        "Lor",
        "Wend",
        "EndIf",
        "Else",
        "\n",
        "\n",
        "Dim",
    ]
    first_line, rechecked = above.count("\n") + 1, 0
    for _ in range(60):
        text = GAME[GAME.index("Function") :].replace(
            "by# = 1", chance.choice(["by#", "by.Nothing"])
        )
        analysis = analysed(above + text, dialect)
        for _ in range(4):
            start = chance.randrange(len(text))
            text = text[:start] + chance.choice(words) + text[start + chance.randrange(6) :]
            text = text.removesuffix("\n") + "\n"
            function = analysis.tree.functions[0]
            assert lines_of(analysis, function)
            if not (analysis := recheck(analysis, function, text)):
                break
            rechecked += 1
            assert said(analysis, first_line) == said(analysed(above + text, dialect), 0), text
    assert rechecked > 100
