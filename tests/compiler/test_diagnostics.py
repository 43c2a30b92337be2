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
