"""Which program a file is checked in, and that edits leave the server right and running."""

import random
from pathlib import Path

import pytest

import blitzc
from blitzc.front_end import working_on_trees
from blitzc.lsp import outline
from editing import Editor

TEMPLATE = Path(blitzc.__file__).with_name("template") / "main.bb"
PART = "Function Part()\n    Print Shared() + lost\\x\nEnd Function\n"
LOST = "'\\' needs an object, not an int"


def test_a_file_is_checked_in_the_largest_program_that_includes_it(editor):
    editor.save("a tool.bb", 'Include "src/parts/part.bb"')
    editor.save("game.bb", 'Include "SRC\\all.bb"\nFunction Shared() : End Function\nWrong')
    editor.save("old.bb", '; Include "game.bb"')
    editor.save("src/all.bb", 'Include "src\\Parts\\Part.bb"')
    editor.save("src/parts/part.bb", "")
    problems = editor.type(PART, "src/parts/part.bb").problems()
    assert [each[:3] for each in problems] == [("game.bb", 3, 0), ("part.bb", 2, 21)]


def test_a_project_names_the_program_and_its_dialect(editor):
    editor.save("blitz.toml", 'main = "small.bb"\ndialect = "tss"')
    editor.save("small.bb", 'Include "part.bb"\nFunction Shared() : Return 1 Lor 2 : End Function')
    editor.save("large.bb", 'Include "part.bb"\nInclude "more.bb"')
    editor.save("more.bb", "")
    editor.save("part.bb", "")
    assert editor.type(PART, "part.bb").problems() == [("part.bb", 2, 21, LOST)]


def test_a_file_that_is_no_longer_included_stands_alone(editor):
    editor.save("part.bb", "")
    editor.type('Include "part.bb"\nFunction Shared() : End Function')
    editor.save("main.bb", "")
    assert len(editor.type(PART, "part.bb").problems()) == 1
    assert "no function or command 'Shared'" in editor.type("").problems()[0][3]


def test_closing_a_file_goes_back_to_what_is_saved(editor):
    editor.save("main.bb", main := 'Include "part.bb"\nFunction Shared() : End Function')
    editor.save("part.bb", PART)
    kept = dict(editor.type(main).programs.documents)
    assert editor.type(PART.replace("\\x", ""), "part.bb").problems() == []
    editor.programs = editor.programs.updated(kept)
    assert editor.problems() == [("part.bb", 2, 21, LOST)]


@pytest.mark.parametrize("file", ["blitz.toml", "userlibs/a.decls"])
def test_broken_settings_are_an_error_of_the_open_file(editor, file):
    editor.save(file, "nonsense")
    ((name, line, _, message),) = editor.type("Print 1").problems()
    assert (name, line, Path(file).name in message) == ("main.bb", 1, True)


@pytest.mark.parametrize(
    ("encoding", "declared", "word"),
    [
        ("cp1251", "1251", "меню"),
        ("cp932", "shift-jis", "表示"),
        ("utf-8-sig", None, "é😀"),
        ("cp1252", None, "é"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=repr)
def test_encodings_and_line_ends(tmp_path, encoding, declared, word, line_end):
    editor = Editor(tmp_path, *(["--encoding", declared] if declared else []))
    line = f'Print "{word}\f" + Wrong(){line_end}'
    main = f'Include "{word}.bb"{line_end}{line}'
    editor.save("main.bb", main, encoding)
    editor.save(f"{word}.bb", line_end + line, encoding)
    column = len(line.partition("Wrong")[0].encode("utf-16-le")) // 2
    assert [each[1:3] for each in editor.type(main).problems()] == [(2, column)] * 2


def test_many_errors_do_not_end_the_analysis(editor):
    editor.type("x = )\n" * 300 + "Function Last1() : End Function\nlast1¦")
    assert (len(editor.problems()), editor.completions()) == (200, ["Last1"])


def test_edits_in_functions_give_what_a_whole_analysis_gives(editor):
    chance, quick = random.Random(2), 0
    lines = ["Global g"]
    for name in "ABC":
        lines += [f"Function {name}(p)", "x = p + g", 'Print "e" + B(x)', "End Function", "g = 1"]
    typed = [
        "",
        "If x",
        "EndIf",
        "y = Wrong(",
        "Local z$ = g ; z",
        "Goto there",
        ".there",
        "C 1, 2",
    ]
    editor.type("\n".join(lines))
    for _ in range(80):
        at = chance.randrange(1, len(lines))
        lines[at : at + chance.randrange(2) * ("Function" not in lines[at])] = chance.sample(
            typed, chance.randrange(3)
        )
        fresh = Editor(editor.folder).type("\n".join(lines))
        editor.type("\n".join(lines))
        quick += not editor.found[0].is_whole
        assert editor.problems() == fresh.problems(), lines
        assert editor.colours() == fresh.colours()
        assert outline.outline(*editor.found) == outline.outline(*fresh.found)
        assert outline.folds(*editor.found) == outline.folds(*fresh.found)
        lines = [line for line in lines if line not in ("If x", "EndIf") or chance.random() < 0.5]
        editor.type("\n".join(lines))
    assert quick > 20


EVERYTHING = """\
Dialect "modern"
#define N 2
#if_ N > 1 && (N != 3)
Type T : Field a:T, s:String[N] : End Type
#endif_
/* é
*/
Dim d#(N)
Data 1, "x"
Function F:T(t:T = Null, n% = -1)
Select n
Case 1, $F : t.a.s[0] = "é😀"
Default : Delete Each T
End Select
For t = Each T : Insert t Before First T : Continue : Next
Repeat : Read d(n++) : Until n Lor !n
If n Then Return Object:T(1) ElseIf n Goto l Else Restore
.l
End Function
"""


@pytest.mark.parametrize(
    ("source", "dialect"),
    [(TEMPLATE.read_text(), "classic"), (EVERYTHING, "tss"), (EVERYTHING, "classic")],
    ids=["a game", "tss", "tss without its option"],
)
def test_no_prefix_of_a_source_breaks_anything(tmp_path, source, dialect):
    editor = Editor(tmp_path, "--warn", "--dialect", dialect)
    for length in range(len(source) + 1):
        editor.type(source[:length] + "¦").ask_everything()


@pytest.mark.parametrize(
    "source",
    [
        "x = " + "x + " * 3000,
        "Type T : Field a.T : End Type : p.T = Null : x = p" + "\\a" * 3000,
        "Function F()\nx = " + "x + " * 3000 + "1\nEnd Function",
        "If x\n" * 2000,
        "x = " + "(" * 2000,
        "\x00\x1a\ud7ff\ufeff\n\x85\u2028",
    ],
    ids=["a sum", "fields", "in a function", "blocks", "parentheses", "odd characters"],
)
def test_nor_does_a_deep_or_odd_one(editor, source):
    with working_on_trees():
        editor.type(f"{source}¦").ask_everything()
