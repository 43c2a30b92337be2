"""A build takes the IR of unchanged functions from the one before, and never a stale one."""

import subprocess
import sys

import pytest

from blitzc import driver, lowering, units
from blitzc.diagnostics import Diagnostics
from blitzc.source import Sources

PROGRAM = """Const A = 1, B = A + 1
Type T
    Field x, y
End Type
Global g = 5, t.T = New T
Dim grid(2, 2)
t\\y = 9 : grid(1, 1) = 4
Print Outer() : Print Other()
Print Fails(0)
Function Outer$()
    Return Inner() + " " + Abs(-B) + " " + g / 2 + " " + t\\y + " " + grid(1, 1) + " " + Len("abc")
End Function
Function Inner(n = 3)
    Return n * 1.5
End Function
Function Other()
    Return 7
End Function
Function Fails(n)
    Return 1 / n
End Function
"""
EDITS = {
    "a body": (("Return 7", "Return 8"), "4 2 2 9 4 3 8", ["Other"]),
    "moved lines": (("Function Outer", "\n\nFunction Outer"), "4 2 2 9 4 3 7", []),
    "a Const of a Const": (("A = 1", "A = 5"), "4 6 2 9 4 3 7", ["Outer"]),
    "a default": (("n = 3", "n = 4"), "6 2 2 9 4 3 7", ["Outer", "Inner"]),
    "a result": (("Inner(n", "Inner#(n"), "4.5 2 2 9 4 3 7", ["Outer", "Inner"]),
    "a command's name": (
        ("Function Other", "Function Len(s$)\nEnd Function\nFunction Other"),
        "4 2 2 9 4 0 7",
        ["Outer", "Len"],
    ),
    "a Global's type": (("g = 5", "g# = 5"), "4 2 2.5 9 4 3 7", None),
    "a field": (("x, y", "x$, z, y"), "4 2 2 9 4 3 7", None),
    "a Dim elsewhere": (
        ("Return 7", "Dim grid(5, 5) : Return 7"),
        "4 2 2 9 4 3 7",
        None,
    ),
}


@pytest.mark.runs_no_program
@pytest.mark.parametrize(("edit", "printed", "lowered_again"), EDITS.values(), ids=EDITS)
def test_only_what_an_edit_reaches_is_lowered(blitz, monkeypatch, edit, printed, lowered_again):
    monkeypatch.setattr(driver, "REMEMBER_ABOVE", 0)
    monkeypatch.setattr(units, "WHOLE_PROGRAM_SIZE", 0)
    blitz.build(PROGRAM)
    lowered, define = [], lowering.define
    monkeypatch.setattr(lowering, "define", lambda c, f: lowered.append(f.name) or define(c, f))
    source = PROGRAM.replace(*edit)
    process = blitz.run(source)
    assert process.stdout.split() == printed.split()
    line = source.splitlines().index("    Return 1 / n") + 1
    assert f"program.bb:{line}: error: Integer divide by zero" in process.stderr
    everything = ["Outer", "Inner", "Other", "Fails"]
    assert lowered == ["", *(everything if lowered_again is None else lowered_again)]


FINGERPRINTS = """
from pathlib import Path
from blitzc import diagnostics, driver, source
sources = source.Sources(Path("game.bb"))
program = driver.analyse(sources, diagnostics.Diagnostics(), fingerprints=True)
print(*(each.fingerprint for each in (program.main, *program.functions)))
"""


def test_fingerprints_are_the_same_in_every_process_and_follow_declarations(tmp_path):
    (tmp_path / "game.bb").write_text("F\nFunction F()\nBeep 1\nEnd Function")
    (tmp_path / "userlibs").mkdir()

    def fingerprints(declaration):
        (tmp_path / "userlibs/a.decls").write_text(f'.lib "a"\n{declaration}')
        return subprocess.check_output([sys.executable, "-c", FINGERPRINTS], cwd=tmp_path).split()

    first, again, other = map(fingerprints, ("Beep(n%)", "Beep(n%)", "Beep(n#)"))
    assert first == again
    assert (first[0] == other[0], first[1] == other[1]) == (True, False)


@pytest.mark.runs_no_program
def test_defaults_modes_and_pragmas_are_not_stale(blitz, monkeypatch):
    monkeypatch.setattr(driver, "REMEMBER_ABOVE", 0)
    source = """;#pragma modern
        Const START = 1
        Type A : Field n = START : End Type
        Type B : Field n = 20 : End Type
        Show
        Function Show() : x = 3 : Twice x : Print Str(New A) + Str(New B) + x : End Function
        Function Twice(InOut n) : n = 2 * n : End Function
    """
    assert blitz.lines(source) == ["[1][20]6"]
    source = source.replace("= 1", "= 2").replace("InOut", "In")
    assert blitz.lines(source) == ["[2][20]3"]
    assert blitz.lines(source.replace("modern", "no-modern")) == ["[0][0]3"]


@pytest.mark.runs_no_program
def test_a_blank_that_decides_a_type_is_not_overlooked(blitz, monkeypatch):
    monkeypatch.setattr(driver, "REMEMBER_ABOVE", 0)
    source = """;#pragma modern
        Global g :Double = 1
        Show
        Function Show() : g = 0.25 : Print g : End Function
    """
    assert blitz.lines(source) == ["0"]
    assert blitz.lines(source.replace(" :Double", ":Double")) == ["0.25"]


@pytest.mark.runs_no_program
def test_data_that_moves_to_another_file_is_not_stale(blitz, monkeypatch):
    monkeypatch.setattr(driver, "REMEMBER_ABOVE", 0)
    source = 'Show\nFunction Show() : Restore b : Read n : Print n : End Function\nInclude "b.bb"\n'
    (blitz.folder / "b.bb").write_text(".b\nData 2")
    assert blitz.lines(source + "Data 1") == ["2"]
    (blitz.folder / "b.bb").write_text("Data 1\n.b\nData 2")
    assert blitz.lines(source) == ["2"]


@pytest.mark.parametrize(
    ("line", "matters"),
    [
        ("Const A:Long = 1, B:Byte = 2", False),
        ("Const B = 2 : Const A = 1", False),
        ("Const A = 2 Data 1", True),
        ("Const A = 2 : Print 1", True),
    ],
)
def test_a_line_of_consts_alone_is_no_part_of_the_main_program(tmp_path, line, matters):
    def fingerprint(text):
        (tmp_path / "game.bb").write_text(f";#pragma modern\n{text}")
        sources = Sources(tmp_path / "game.bb")
        return driver.analyse(sources, Diagnostics(), fingerprints=True).main.fingerprint

    assert (fingerprint(line) != fingerprint(line.replace("1", "3"))) == matters
