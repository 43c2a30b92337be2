"""Each warning, and the options that choose among them."""

import re
from pathlib import Path

import pytest

from blitzc.cli import main
from blitzc.warning_names import NAMES


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Gives the exit status and the stderr of checking a source."""
    monkeypatch.chdir(tmp_path)

    def run(source, *flags):
        Path("game.bb").write_text(source)
        return main(["-c", "game.bb", *flags]), capsys.readouterr().err

    return run


@pytest.fixture
def found(check):
    """Gives the line and the name of each warning."""

    def run(source, *flags):
        status, text = check(source, *flags)
        assert status == 0, text
        return [f"{line} {name}" for line, name in re.findall(r":(\d+):\d+: .*\[-W(.*)\]", text)]

    return run


def test_warnings_are_optional_and_do_not_fail_the_build(check):
    source = """
        Global unset
        score = 1 : lives = 3
        Print scroe + unset + lives
        t = MilliSecs : Print t
        Function Show(n)
            Print lives + n
            score = score + 1
            t = n : Print t
        End Function"""
    assert check(source) == (0, "")
    status, text = check(source, "--warn")
    assert status == 0
    assert re.findall(r":(\d+):\d+: warning: (.*) \[", text) == [
        ("2", "'unset' is read but never written"),
        ("4", "'scroe' is read but never written; did you mean 'score'?"),
        ("5", "'MilliSecs' without parentheses is a variable; to call it, write MilliSecs()"),
        ("7", "'lives' is a new local here: the main program's 'lives' is not Global"),
        ("8", "'score' is a new local here: the main program's 'score' is not Global"),
    ]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("Global score = 1\nscroe = score + 1", "'scroe' is written but never read; did you mean"),
        ("n = 1 : Print n\nFunction F()\nn = 2\nEnd Function", "'n' is a new local here"),
        ("Global speed = 0.3", "'speed' is an int, so the fraction of 0.3 is lost"),
        ("Const G = -9.8", "the fraction of -9.8"),
        ("x = x + 0.25", "the fraction of 0.25"),
        ("Dim a(1) : a(0) = .5", "'a' is an int"),
        ("Type T\nField v\nEnd Type\np.T = New T : p\\v = 1.5", "'v' is an int"),
        ("For i = 0 To 1 Step 1.5 : Next", "'i' is an int"),
        ("F 0.5\nFunction F(size)\nEnd Function", "'size' is an int"),
        ("Function F(size = 0.5)\nEnd Function", "'size' is an int"),
        ("Function Half()\nReturn 0.5\nEnd Function", "'Half' is an int"),
        ('Print "hello', "no closing quote"),
    ],
)
def test_lints(check, source, words):
    assert check(source) == (0, "")
    status, text = check(source, "--warn")
    assert (status, text.count("warning: "), words in text) == (0, 1, True)


def test_everyday_blitz_is_no_trap(check):
    source = """
        light = CreateLight()
        Local spare = 1
        half = GraphicsWidth() * 0.5 : whole = 2.0 : third = 100 * 0.333
        Plot half + whole + third, 1.5"""
    assert check(source, "--warn") == (0, "")


@pytest.mark.parametrize("line", ["p\\other.x = Null", "all(0) = all(1).x"])
def test_a_dotted_field_that_compiles_is_always_warned_of(check, line):
    types = "Type T\nField x, other.T\nEnd Type\np.T = New T : Dim all.T(1)\n"
    status, text = check(types + line)
    assert (status, "a field is written" in text) == (0, True)


def in_function(body, heading="F(n)", use="Print F(1)"):
    return f"{use}\nFunction {heading}\n{body}\nEnd Function"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("score = 1\nPrint scroe + score", "2 misspelt-variable"),
        ("Print left1\nPrint left2", "1 unwritten-variable, 2 unwritten-variable"),
        ("spare1 = 1\nspare2 = 2\nKEY_UP = 200", "1 unread-variable, 2 unread-variable"),
        ("Global g = 1\n" + in_function("Local g = n : Return g"), "4 shadowed-global"),
        ("Global n = 1\n" + in_function("Return n"), "3 shadowing-parameter"),
        ("f# = Rnd(1)\nn = f : Print n", "2 float-to-int"),
        ("f# = Rnd(1) : a = Int(f) : b = Floor(f) : c = 2 ^ a : Print b + c", ""),
        (in_function("Print n"), "4 missing-return"),
        (in_function("If n Then Return"), "4 missing-return"),
        (in_function("Print n", use="F 1"), ""),
        (in_function("If n Then Return n * 2"), "4 missing-return"),
        (in_function("Select n\nCase 1 : Return 5\nEnd Select"), "6 missing-return"),
        (in_function("Repeat\nIf n Then Return 5 Else Exit\nForever"), "6 missing-return"),
        (in_function("If n Then Return True"), "4 implicit-return"),
        (in_function("If n Then Return 5", use="F 1"), "4 implicit-return"),
        (in_function("If n Then Return 5 Else Return 6"), ""),
        (in_function('If n Then Return 5\nRuntimeError "no"'), ""),
        (in_function("Select n\nCase 1 : Return 5\nDefault : Return 6\nEnd Select"), ""),
        (in_function("While True\nIf n Then Return 5\nWend"), ""),
        (in_function("Return n\nPrint 1\nPrint 2"), "4 dead-code"),
        ("For i = 1 To 2\nExit\nPrint i\nNext\nPrint 1", "3 dead-code"),
        ("Repeat\nFor i = 1 To 2 : Exit : Next\nForever\nPrint 1", "4 dead-code"),
        ("Goto l\nPrint 1\n.l\nEnd\nGlobal late = 1", "2 dead-code, 5 dead-code"),
        ("Gosub l : End\n.l : Print 1 : Return", ""),
        ("Goto l\nIf 1\n.l\nEndIf\nPrint 1", ""),
        ('RuntimeError "no" : End\nGlobal bare\nData 1', ""),
        ("Repeat\nIf Rand(2) = 1 Then Exit\nForever\nPrint 1", ""),
    ],
)
def test_names_and_lines(found, source, expected):
    assert ", ".join(found(source, "-Wall")) == expected
    assert found(source) == []


@pytest.mark.parametrize(
    ("source", "is_missing"),
    [
        (r'LoadImage "GFX\Ship.PNG"', False),
        ('LoadImage "gfx/shop.png"', True),
        ('Const D$ = "gfx/" : LoadMesh D + "ship.b3d"', True),
        ('LoadBuffer 0, "none.png"', True),
        ('LoadImage "gfx/" + Rand(3)', False),
        ('If FileType("own.png") Then LoadImage "OWN.png"', False),
        ('SaveBuffer 0, "shot.bmp" : LoadImage "shot.bmp"', False),
        ('ChangeDir "gfx" : LoadImage "ship.png"', False),
        (in_function("LoadSound s", "F(n, s$)", 'F 1, "none.ogg"'), True),
        (in_function('s = "sfx/" + s : LoadSound s', "F(s$)", 'F "none.ogg"'), False),
        (in_function("Print s", "LoadSound(s$)", 'LoadSound "none.ogg"'), False),
    ],
)
def test_missing_media(found, tmp_path, source, is_missing):
    (tmp_path / "gfx").mkdir()
    (tmp_path / "gfx/ship.png").touch()
    assert found(source, "-Wmissing-media") == ["1 missing-media"] * is_missing


MIXED = "\n\nf# = nothing\nn = f : Print n\nPrint Infinity\n/*"


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ("", "5 6"),
        ("--warn -Wno-unclosed-comment", "3 5"),
        ("-Wall -Wno-traps", "4 5 6"),
        ("-Wno-all", ""),
        ("-Wfloat-to-int -Wno-all", "4"),
        ("-Wno-unwritten-variable -Wall", "4 5 6"),
        ("-Wno-float-to-int -Wfloat-to-int", "4 5 6"),
        ("-Werror -Wno-error", "5 6"),
        ("-Werror -Wno-error=unclosed-comment -Wno-infinity-variable", "6"),
    ],
)
def test_options(found, options, lines):
    assert sorted({each[0] for each in found(MIXED, *options.split())}) == lines.split()


def test_a_constant_is_offered_as_it_is_spelled(check):
    assert "mean 'MaxLives'?" in check("Const MaxLives = 3 : Print maxlifes", "--warn")[1]


def test_errors_leave_no_output(check, tmp_path, capsys):
    assert check("Print nothing", "-Werror") == (0, "")
    status, text = check("Print nothing\nspare = 1", "--warn", "-Werror=unread-variable")
    assert (status, re.findall(r": (warning|error): .*(\[.*)", text)) == (
        1,
        [("warning", "[-Wunwritten-variable]"), ("error", "[-Werror=unread-variable]")],
    )
    assert main(["game.bb", "-Wall", "-Werror", "-o", "game"]) == 1
    assert not (tmp_path / "game").exists()


def test_a_comment_allows_its_line(found):
    source = "Print one ; on purpose: -Wno-unwritten-variable\nPrint two ; -Wno-dead-code"
    assert found(source, "--warn", "-Wno-misspelt-variable") == ["2 unwritten-variable"]


def test_a_project_chooses_and_options_win(found, tmp_path):
    (tmp_path / "blitz.toml").write_text('warnings = ["traps", "no-unread-variable"]')
    source = "Print nothing\nspare = 1"
    assert found(source) == found(source, "-Wall") == ["1 unwritten-variable"]
    assert found(source, "-Wunread-variable", "-Wno-traps") == ["2 unread-variable"]


def test_an_unknown_name_is_refused(check, tmp_path):
    status, text = check("", "-Wno-deadcode")
    assert (status, "did you mean 'dead-code'?" in text) == (2, True)
    (tmp_path / "blitz.toml").write_text('warnings = ["x"]')
    status, text = check("")
    assert (status, "blitz.toml: there is no warning 'x'; the names are" in text) == (1, True)


def test_the_manual_has_every_name():
    page = (Path(__file__).parents[2] / "docs/warnings.md").read_text()
    assert sorted(re.findall(r"(?m)^\| `([a-z][a-z-]+)` \|", page)) == sorted(NAMES)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Print 2147483647 : Print -2147483648 : Print 0xFFFFFFFF : Print $1FFFFFFFF", []),
        (
            "Print 2147483648\nPrint 0x100000000",
            ["1 literal-out-of-range", "2 literal-out-of-range"],
        ),
        (";#pragma modern\nPrint -2147483648", ["2 literal-out-of-range"]),
        (";#pragma modrn\nPrint 1\n;#pragma modern", ["1 ignored-pragma", "3 ignored-pragma"]),
        ('Dialect "secure"\n;#pragma modern ; all of them\n;#pragma message "hi"', []),
        ("Local a:Long=5 : a = Long : Print a", ["1 older-reading"]),
        (";#pragma modern\nLocal a:Lonng=5:a = Lonng : Local b:c=a : b = c", ["2 older-reading"]),
        ("If Rand(2)=1u=2\nPrint u", ["1 older-reading"]),
        (
            "Print 0.5 * 0.1d\nPrint 0.1 * 1.d\nPrint Double(Pi)",
            ["2 imprecise-constant", "3 imprecise-constant"],
        ),
        ("Function F(InOut n)\nIf n Then n = 0\nEnd Function", ["3 inout-parameter-unwritten"]),
        ("F n : Print n\nFunction F(Out n) : n = 1 : End Function", []),
    ],
)
def test_of_numbers_parameters_and_pragmas(found, source, expected):
    assert found(source, "--warn") == expected
