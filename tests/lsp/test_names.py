"""Hover, definitions, uses, renaming, the outline, folds and colours."""

import pytest

from blitzc.lsp import navigation, outline, renaming
from editing import Editor, text_in, with_edits

MAIN = """\
Include "lib\\Ships.bb"
Const Title$ = "Sea" + "!"
Global speed#, lead.Ship ; the one in front
Dim grid(4, size)
speed = Move(lead) + Tool()
Goto done
.done
"""
SHIPS = """\
; A thing that floats.
Type Ship
    Field speed#, cargo$[2]
End Type

;-----
; Moves a ship.
; Twice, if need be.
Function Move#(s.Ship, times = 2)
    If s <> Null
        Local gain = Abs(times)
        s\\speed = speed + gain
    Else
        Print "é😀" + Title + speed
    EndIf
End Function
"""


@pytest.fixture
def game(editor):
    editor.save("main.bb", MAIN)
    editor.save("lib/ships.bb", SHIPS)
    editor.save("blitz.toml", 'encoding = "utf-8"')
    editor.save("userlibs/tools.decls", '.lib "tools.dll"\n\nTool%()')
    return editor


def point_at(game, marked):
    name, text = ("main.bb", MAIN) if marked.replace("¦", "") in MAIN else ("lib/ships.bb", SHIPS)
    return game.type(text.replace(marked.replace("¦", ""), marked, 1), name)


def short(location):
    start = location.range.start
    return location.uri.rpartition("/")[2], start.line + 1, start.character


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("= ¦Move", "Function Move#(s.Ship, times=2)\n\nMoves a ship.\nTwice, if need be."),
        ("(lead¦)", "Global lead.Ship\n\nthe one in front"),
        ("+ Ti¦tle", 'Const Title$ = "Sea!"'),
        ("s\\¦speed", "Field speed# ; of Ship"),
        (
            "s.¦Ship",
            "Type Ship\n    Field speed#\n    Field cargo$[2]\nEnd Type\n\nA thing that floats.",
        ),
        ("g¦rid", "Dim grid(4, ?)"),
        ("+ ¦gain", "Local gain"),
        ("(¦times)", "times ; a parameter"),
        ("¦Tool", "Tool()\n\nFrom tools.dll."),
        ("A¦bs", "Abs(number)\n\nGives a number without its sign."),
        ("; Mo¦ves", None),
    ],
)
def test_hover(game, marked, expected):
    assert point_at(game, marked).hover() == expected


def test_a_command_has_its_documentation(editor):
    expected = "Len(string$)\n\nCounts the bytes.\n\n`string`: The text."
    assert editor.type('x = l¦en("")').hover() == expected


def test_a_command_has_its_modes_and_errors(editor):
    text = editor.type("Set¦Blend 1").hover()
    assert "\n- 3: The colours are added" in text
    assert text.endswith("Errors: Any other mode is an error.")


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("= ¦Move", ("ships.bb", 9, 9)),
        ("Title + spe¦ed", ("main.bb", 3, 7)),
        ("s\\¦speed", ("ships.bb", 3, 10)),
        ("Goto ¦done", ("main.bb", 7, 1)),
        ("¦size", ("main.bb", 4, 12)),
        ("lib¦", ("ships.bb", 1, 0)),
        ("¦Tool", ("tools.decls", 3, 0)),
    ],
)
def test_definitions(game, marked, expected):
    assert short(navigation.definition(*point_at(game, marked).place)) == expected


def test_uses_cross_files_and_count_columns_as_the_editor_does(game):
    uses = navigation.uses(*point_at(game, "Global ¦speed").place, with_declaration=False)
    assert sorted(map(short, uses)) == [
        ("main.bb", 5, 0),
        ("ships.bb", 12, 18),
        ("ships.bb", 14, 30),
    ]


def test_renaming_leaves_namesakes_alone(game):
    main, ships = renaming.rename(*point_at(game, "Global ¦speed").place, "pace").changes.values()
    assert with_edits(MAIN, main) == MAIN.replace("speed", "pace")
    assert with_edits(SHIPS, ships) == SHIPS.replace("= speed", "= pace").replace(
        "+ speed", "+ pace"
    )


@pytest.mark.parametrize(
    ("marked", "name", "words"),
    [
        ("Global ¦speed", "gain", "taken"),
        ("Local ¦gain", "lead", "taken"),
        ("Local ¦gain", "times", "taken"),
        ("= ¦Move", "Print", "taken"),
        ("¦grid", "Move", "taken"),
        ("s\\¦speed", "Cargo", "taken"),
        ("= ¦Move", "Next", "keyword"),
        ("= ¦Move", "Move#", "without a sigil"),
        ("¦Print", "Say", "a command"),
        ("¦Else", "Other", "no name"),
    ],
)
def test_a_renaming_that_would_change_the_program_is_refused(game, marked, name, words):
    with pytest.raises(renaming.RefusalError, match=words):
        renaming.rename(*point_at(game, marked).place, name)


@pytest.mark.parametrize(
    ("source", "words"), [("¦x = 1\nPrint x +", "syntax error"), ("#define Y x\n¦x = Y", "macro")]
)
def test_so_is_one_that_may_miss_a_use(tmp_path, source, words):
    with pytest.raises(renaming.RefusalError, match=words):
        renaming.rename(*Editor(tmp_path, "--dialect", "tss").type(source).place, "z")


def test_outline_and_search(game):
    ship, move = outline.outline(*game.type(SHIPS, "lib/ships.bb").found)
    assert [text_in(SHIPS, field.range) for field in ship.children] == ["speed#", "cargo$[2]"]
    assert text_in(SHIPS, move.range) == SHIPS[SHIPS.index("Function") : -1]
    names = [each.name for each in outline.outline(*game.type(MAIN).found)]
    assert names == ["Title", "speed", "lead", "grid", "done"]
    found = outline.search(game.programs.snapshots, "SPd")
    assert {(each.name, each.container_name) for each in found} == {
        ("speed", None),
        ("speed", "Ship"),
    }


def test_folds(game):
    folds = outline.folds(*game.type(SHIPS, "lib/ships.bb").found)
    lines = [(each.start_line + 1, each.end_line + 1) for each in folds]
    assert lines == [(2, 3), (6, 8), (9, 15), (10, 12), (13, 14)]


def test_colours(tmp_path):
    source = (
        '#define N 2\n/* a\n*/\nConst c = N\nFunction F(p)\nPrint "😀" + p + c ; é\nEnd Function'
    )
    assert Editor(tmp_path, "--dialect", "tss").type(source).colours() == [
        ("/* a", "comment"),
        ("*/", "comment"),
        ("Const", "keyword"),
        ("c", "variable", "declaration", "readonly"),
        ("N", "macro"),
        ("Function", "keyword"),
        ("F", "function", "declaration"),
        ("p", "parameter", "declaration"),
        ("Print", "function", "defaultLibrary"),
        ('"😀"', "string"),
        ("p", "parameter"),
        ("c", "variable", "readonly"),
        ("; é", "comment"),
        ("End Function", "keyword"),
    ]
