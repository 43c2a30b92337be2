"""Large programs: parts of functions, units, and the cache."""

import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from blitzc import cache, units
from blitzc.lowering import splitting
from case_files import cases_in

BLITZC = Path(sys.executable).with_name("blitzc")
RUNNING_CASES = [
    case
    for case in cases_in(Path(__file__).parents[1] / "language" / "cases")
    if case.id.startswith(("control", "types", "calls", "arrays"))
    and not case.values[0].debug
    and case.values[0].marked(">")
]


def program(functions, *, first_line="", factor=3):
    """It prints 3 * functions - 7 + factor, then divides by zero in its last line but one."""
    lines = [first_line, "Global total", *(f"F{n} 1" for n in range(functions))]
    lines += ["Print total", f"F{functions - 1} 0"]
    for n in range(functions):
        filler = [f"If total = {-k} Then total = total * {k} + {n}" for k in range(1, 30)]
        added = 1 if n < 2 else factor if n == functions // 2 else 3
        lines += [f"Function F{n}(d)", *filler, f"total = total + {added} / d", "End Function"]
    return "\n".join(lines)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BLITZLLVM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def small_units(monkeypatch):
    monkeypatch.setattr(units, "WHOLE_PROGRAM_SIZE", 0)
    monkeypatch.setattr(units, "UNIT_SIZE", 1)


@pytest.mark.parametrize("case", RUNNING_CASES)
def test_functions_may_be_cut_between_any_two_statements(case, blitz, capsys, monkeypatch):
    monkeypatch.setattr(splitting, "SPLIT_ABOVE", 0)
    monkeypatch.setattr(splitting, "PART_LENGTH", 1)
    monkeypatch.setattr(units, "WHOLE_PROGRAM_SIZE", 0)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0})
    case.check(blitz, capsys)


@pytest.mark.parametrize("debug", [False, True])
def test_no_stale_unit_is_served(blitz, folder, small_units, debug):
    for first_line, factor, line in ((";", 3, 201), (";", 5, 201), (";\n;\n;", 5, 203)):
        before = set(folder.glob("*"))
        process = blitz.run(program(6, first_line=first_line, factor=factor), debug=debug)
        assert process.stdout == f"{11 + factor}\n"
        assert f"program.bb:{line}: error" in process.stderr
        # An edit compiles its function again. Moving lines compiles only the variables.
        # The other unit is the table of places.
        assert debug or not before or len(set(folder.glob("*")) - before) <= 2


def test_an_edit_reaches_the_units_that_inlined_it(blitz, folder, small_units):
    for value in ("1", "2"):
        assert blitz.lines(f"Print F()\nFunction F()\nReturn {value}\nEnd Function") == [value]


def test_damaged_entries_are_compiled_again(blitz, folder):
    blitz.build("Print 1")
    for entry in folder.iterdir():
        entry.write_bytes(entry.read_bytes()[:100])
    assert blitz.lines("Print 1") == ["1"]


def test_an_unusable_cache_does_not_stop_a_build(blitz, folder):
    folder.touch()
    assert blitz.lines("Print 1") == ["1"]


def test_the_cache_drops_what_was_used_longest_ago_and_nothing_else(blitz, folder, monkeypatch):
    blitz.build("Print 1")
    kept = set(folder.iterdir())
    blitz.build("Print 2\nPrint 2")
    dropped = set(folder.iterdir()) - kept
    notes = folder / "notes.txt"
    notes.write_bytes(bytes(100_000))
    for age, path in enumerate([notes, *kept, *dropped]):
        os.utime(path, (age, age))
    monkeypatch.setattr(cache, "MAX_BYTES", sum(path.stat().st_size for path in kept) * 2.1)
    blitz.build("Print 1")
    blitz.build(";\nPrint 3")
    assert set(folder.iterdir()) & {notes, *kept, *dropped} == {notes, *kept}


def test_a_killed_build_and_then_two_at_once(tmp_path, folder):
    (tmp_path / "game.bb").write_text(program(40))
    terminal, stderr = pty.openpty()
    with subprocess.Popen([BLITZC, "game.bb", "-o", "a"], cwd=tmp_path, stderr=stderr) as killed:
        os.close(stderr)
        assert b"Compiling: " in os.read(terminal, 100)
        killed.kill()
    os.close(terminal)

    builds = [subprocess.Popen([BLITZC, "game.bb", "-o", name], cwd=tmp_path) for name in "ab"]
    assert [build.wait(120) for build in builds] == [0, 0]
    for name in "ab":
        assert subprocess.run([tmp_path / name], capture_output=True).stdout == b"116\n"


def test_many_jumps_to_one_label_and_many_returns_run_as_written(blitz):
    gotos = [f"If n = {k} Then n = n + 1 : Goto again" for k in range(200)]
    returns = [f's{k}$ = Str(n) : If s{k} = "{k + 50}" Then Return {k}' for k in range(200)]
    lines = [".again", *gotos, "Print F(n)", "Function F(n)", *returns, "End Function"]
    assert blitz.lines("\n".join(lines)) == ["150"]
