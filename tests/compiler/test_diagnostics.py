"""What the compiler says about a program that is wrong."""

import random
import re
from pathlib import Path

import pytest

from blitzc.cli import main
from case_files import cases_in

CASES = cases_in(Path(__file__).with_name("cases"))


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Gives the exit status and the stderr of checking a source."""
    monkeypatch.chdir(tmp_path)

    def run(source, *flags):
        Path("game.bb").write_bytes(source if isinstance(source, bytes) else source.encode())
        return main(["-c", "game.bb", *flags]), capsys.readouterr().err

    return run


@pytest.mark.parametrize("case", CASES)
def test_case(case, blitz, capsys):
    case.check(blitz, capsys)


def test_the_caret_allows_for_tabs_and_utf_8(check):
    assert check('\ufeff\tPrint "é" + Sinn(1)\r\n') == (
        1,
        "game.bb:1:14: error: there is no function or command 'Sinn'; did you mean 'Sin'?\n"
        '\tPrint "é" + Sinn(1)\n'
        "\t            ^\n",
    )


def test_places_across_includes(check):
    Path("Lib").mkdir()
    Path("Lib/Part.bb").write_text("\n\nx = (1")
    _, errors = check('Oops\nInclude "lib\\part.BB"\n  Oops')
    assert re.findall(r"(.*): error", errors) == ["game.bb:1:1", "game.bb:3:3", "Lib/Part.bb:3:7"]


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
    assert re.findall(r":(\d+):\d+: warning: (.*)", text) == [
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


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_refused_by_name(check, encoding):
    status, text = check("Print 1".encode(encoding))
    assert status == 1
    assert "game.bb is saved as UTF-16" in text


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = " + "(" * 1001 + "1" + ")" * 1001, "limit of 1000 levels"),
        ("x = " + "-" * 5000 + "1", "limit of 1000 levels"),
        ("While 1\n" * 1001, "limit of 1000 levels"),
        ("If 1 " * 1001, "limit of 1000 levels"),
        ("\n" * 1_000_001, "limit of 1,000,000 lines"),
        ("Oops\n" * 60, "stopped after 50 errors"),
    ],
    ids=["parentheses", "prefixes", "blocks", "ifs", "lines", "errors"],
)
def test_limits(check, source, words):
    status, text = check(source)
    assert status == 1
    assert text.count(words) == 1


def test_long_chains_are_not_nesting(blitz):
    sums = "a = 1 : Print " + "+".join(["a"] * 3000)
    joins = 's$ = "x" : s = s + ' + "+".join(["a"] * 100) + " : Print s"
    chain = "If a = 0\n" + "".join(f"ElseIf a = {n}\nPrint {n}\n" for n in range(1200, 0, -1))
    lines = blitz.lines(f"{sums}\n{joins}\n{chain}EndIf", debug=True)
    assert lines == ["3000", "x" + "1" * 100, "1"]


def test_mangled_programs_get_errors_and_never_a_fault(check):
    chance = random.Random(1)
    language = cases_in(Path(__file__).parents[1] / "language" / "cases")
    sources = [re.findall(r"\w+|\W", re.sub(";.*", "", case.values[0].source)) for case in language]
    for _ in range(300):
        words = list(chance.choice(sources))
        for _ in range(chance.randint(1, 3)):
            place = chance.randrange(len(words))
            words[place : place + chance.randint(0, 2)] = [chance.choice(chance.choice(sources))]
        status, text = check("".join(words))
        assert "itself failed" not in text, "".join(words)
        assert status == ("error: " in text)
