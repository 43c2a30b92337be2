"""Completion, signatures and quick fixes."""

import pytest
from lsprotocol import types as lsp

from blitzc.lsp.fixes import add_setting
from editing import Editor, with_edits

ABOVE = """\
Type Ship
    Field speed#, friend.Ship, escorts.Ship[2]
End Type
Const SpeedLimit = 3
Global spare.Ship
Dim fleet.Ship(3)
spot = 1
.Start
; Makes it faster.
Function SpeedUp#(ship.Ship, by# = 1.5)
    spin = 2
    .again
"""
FIELDS = ["escorts", "friend", "speed"]


def within_function(editor, line):
    return editor.type(f"{ABOVE}{line}\nEnd Function\n")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ship\\¦", FIELDS),
        ("If ship\\friend\\¦", FIELDS),
        ("Print fleet(Len(Str(1)) + 1)\\escorts[(1)]\\¦ + 1", FIELDS),
        ("other.Ship\\fr¦", ["friend"]),
        ("spin\\¦", []),
        ("x = New ¦", ["Ship"]),
        ("Local other.¦", ["Ship"]),
        ("Goto ¦", ["again"]),
        ("Restore ¦", ["Start"]),
        ("Local sp¦", []),
        ("; sp¦", []),
        ('Print "sp¦"', []),
        ("x = 1¦", []),
        ("positionent¦", ["PositionEntity"]),
        ("If spin positionent¦", ["PositionEntity"]),
        ("x = positionent¦", []),
        ("Fore¦", ["Forever", "Before"]),
    ],
)
def test_completion(editor, line, expected):
    assert within_function(editor, line).completions() == expected


def test_the_nearest_names_come_first_and_only_those_in_scope(editor):
    inside = within_function(editor, "x = sp¦").completions()
    assert inside[:4] == ["spin", "spare", "SpeedLimit", "SpeedUp"]
    outside = editor.type(f"{ABOVE}End Function\nx = sp¦").completions()
    assert ("spot" in inside, "spin" in outside, outside[0]) == (False, False, "spot")


def test_completion_in_the_other_dialects(tmp_path):
    modern = 'Dialect "modern"\nType Ship\nField speed\nEnd Type\nLocal s:Ship\n'
    assert Editor(tmp_path).type(f"{modern}Print s.¦").completions() == ["speed"]
    assert Editor(tmp_path).type(f"{modern}Local t:S¦").completions()[:3] == [
        "Ship",
        "Short",
        "String",
    ]
    tss = Editor(tmp_path, "--dialect", "tss").type("#define POWTWO_MAX 3\nx = powt¦")
    assert tss.completions() == ["PowTwo", "POWTWO_MAX"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('Include "¦"', ["menu.bb", "GFX"]),
        ('t = LoadTexture("gfx\\¦")', ["wall é.png", "Walls"]),
        ('t = LoadImage("r¦', ["read me.txt"]),
        ('path$ = "./gfx/walls/¦', ["brick.png"]),
        ('Load 1, "m¦', ["menu.bb", "read me.txt"]),
        ('Load "m¦', []),
        ('Include "none/¦', []),
    ],
)
def test_file_names(editor, line, expected):
    for name in ("menu.bb", "read me.txt", ".hidden", "GFX/wall é.png", "GFX/Walls/brick.png"):
        editor.save(name, "")
    assert editor.type(f"Function Load(a$, File$) : End Function\n{line}").completions() == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("x = SpeedUp#(¦", "SpeedUp#(*ship.Ship*, by#=1.5)"),
        ("SpeedUp fleet(Min(1, 2)), ¦", "SpeedUp#(ship.Ship, *by#=1.5*)"),
        ('Print Mid$("a,(", (1 + ¦', "Mid$(string$, *start*, count=-1)"),
        ("Plot (1 + 2) * 3, fleet(¦", "Plot x, *y*"),
        ("If spin > 1 Then Cls : Plot ¦", "Plot *x*, y"),
        ("If spin Plot 1, ¦", "Plot x, *y*"),
        ("Plot 1, 2 : ¦", None),
        ("Plot = ¦", None),
        ("Plot 1, ; ¦", None),
    ],
)
def test_signatures(editor, line, expected):
    assert within_function(editor, line).signature() == expected


def test_a_signature_explains_the_parameter(editor):
    assert editor.type('Print Instr("a", "b", ¦').parameter_help().startswith("The position at")


def test_the_signature_among_namesakes_follows_the_arguments(tmp_path):
    source = "Function F(a) : End Function\nFunction F(a, b$) : End Function\nF(1, ¦"
    assert Editor(tmp_path, "--dialect", "tss").type(source).signature() == "F(a, *b$*)"


TYPE = "Type T : Field size : End Type : p.T = New T\n"


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ('Print "é😀" + Sinn(1)', 'Print "é😀" + Sin(1)'),
        (f"{TYPE}p\\sise = 1", f"{TYPE}p\\size = 1"),
        (f"{TYPE}p.size = 1", f"{TYPE}p\\size = 1"),
        (f"{TYPE}p->size = 1", f"{TYPE}p\\size = 1"),
        (f"{TYPE}p = New T()", f"{TYPE}p = New T"),
        ("x = a != b", "x = a <> b"),
        ("x = a == b", "x = a = b"),
        ("x = !a", "x = Not a"),
        ("x = a&&b", "x = a And b"),
        ("x = a || b", "x = a Or b"),
        ("x = a << 2", "x = a Shl 2"),
        ("x = a % b", "x = a Mod b"),
        ("x = a ** 2", "x = a ^ 2"),
        ("x = &hFF", "x = $FF"),
        ("x# = 1f", "x# = 1.f"),
        ("x%% = 5000000000", "x%% = 5000000000i64"),
        ("x += 2 ; up", "x = x + 2 ; up"),
        ("x++", "x = x + 1"),
        ("x--", "x = x - 1"),
        ("x = 1 // one", "x = 1 ; one"),
        ("Print 'héllo'", 'Print "héllo"'),
        ("x =\xa01", "x = 1"),
        ("While 1\n  break\nWend", "While 1\n  Exit\nWend"),
        ("For i = 1 To 2\nNext i", "For i = 1 To 2\nNext"),
        ("Function F()\nEndFunction", "Function F()\nEnd Function"),
        ("If a\n\tCls\nElse\n\tCls\n\nFlip", "If a\n\tCls\nElse\n\tCls\nEndIf\n\nFlip"),
    ],
)
def test_quick_fixes(editor, wrong, right):
    fix = editor.type(wrong).fixes()[0]
    assert with_edits(wrong, fix.edit.changes[editor.document.uri]) == right
    assert [each for each in editor.type(right).problems() if "UTF-8" not in each[3]] == []


@pytest.mark.parametrize(
    ("wrong", "title", "right"),
    [
        ("score = 1 : Print scroe", "Change", "score = 1 : Print score"),
        ("Print MilliSecs", "Change", "Print MilliSecs()"),
        ("n = 1 : Print n{F}", "Make 'n'", "Global n = 1 : Print n{F}"),
        ("Local n = Rand(1, 2){F}", "Make 'n'", "Global n = Rand(1, 2){F}"),
        ("Cls\nIf 1\n\tn# = 1\nEndIf{F}", "Make 'n'", "Cls\nGlobal n#\nIf 1\n\tn# = 1\nEndIf{F}"),
        (
            "Global n\nFunction F()\nLocal n = 2\nEnd Function",
            "Assign",
            "Global n\nFunction F()\nn = 2\nEnd Function",
        ),
        ("Local v\nv = 0.5 : Print v%", "Declare", "Local v#\nv = 0.5 : Print v#"),
        (
            "{T}v : End Type : p.T = New T : p\\v = .5",
            "Declare",
            "{T}v# : End Type : p.T = New T : p\\v = .5",
        ),
        (
            "Local n = (Rnd(1) + 1) * Rnd(2) ; x",
            "Round",
            "Local n = Int((Rnd(1) + 1) * Rnd(2)) ; x",
        ),
        (
            "Print F()\nFunction F$()\n  Cls\nEnd Function",
            "Add",
            'Print F()\nFunction F$()\n  Cls\n  Return ""\nEnd Function',
        ),
        ("End\n\tPrint 1\n.l", "Remove", "End\n.l"),
        ('LoadImage "GFX\\shipp.png"', "Change", 'LoadImage "GFX\\ship.png"'),
        ('Print "é', "Close", 'Print "é"'),
        ("Print n", "Allow", "Print n ; -Wno-unwritten-variable"),
        ("Print n ; zero", "Allow", "Print n ; zero -Wno-unwritten-variable"),
    ],
)
def test_quick_fixes_of_warnings(tmp_path, wrong, title, right):
    parts = {"F": "\nFunction F()\nPrint n\nEnd Function", "T": "Type T : Field "}
    wrong, right = wrong.format(**parts), right.format(**parts)
    editor = Editor(tmp_path, "-Wall", "--encoding", "utf-8")
    editor.save("gfx/ship.png", "")
    (fix,) = (each for each in editor.type(wrong).fixes() if each.title.startswith(title))
    assert with_edits(wrong, fix.edit.changes[editor.document.uri]) == right
    assert editor.type(right).problems() == []


def test_formatting(editor):
    assert (
        editor.type('if a\r\nprint"😀"\r\nendif').formatted() == 'If a\r\n\tPrint "😀"\r\nEndIf\r\n'
    )
    second = lsp.Range(lsp.Position(1, 0), lsp.Position(2, 0))
    assert editor.type("if a\nx=1\nendif\n").formatted(second) == "if a\n\tx = 1\nendif\n"
    assert editor.type("x=(").formatted() == "x=("


def test_no_fix_is_offered_that_would_change_a_sum(editor):
    assert editor.type("x *= a + b").fixes() == []


def test_an_option_that_is_asked_for_goes_into_the_project(editor):
    editor.save("libs/tools.decls", '.lib "tools.dll"\nTool%()')
    editor.save("game.bb", source := "Print Tool() Lor 1")
    for _ in range(2):
        (fix,) = editor.type(source, "game.bb").fixes()
        add_setting(editor.document.path, *fix.command.arguments[1:])
        editor.programs = editor.programs.afresh(editor.programs.documents)
    assert editor.problems() == []
    expected = 'main = "game.bb"\ndialect = "tss"\nuserlibs = ["libs"]\n'
    assert (editor.folder / "blitz.toml").read_text() == expected
