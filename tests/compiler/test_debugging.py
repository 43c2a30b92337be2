"""Call stacks, and what a debugger and a profiler see."""

import platform
import re
import shutil
import subprocess

import pytest

PROGRAM = """
    Type Ship
        Field name$, speed#, cargo[2]
    End Type
    Global level = 7
    Dim scores(3)
    scores(2) = 50
    s.Ship = New Ship : s\\name = "Kestrel" : s\\speed = 2.5 : s\\cargo[1] = 9
    Print Outer(s, 0)
    Function Outer(s.Ship, n)
        doubled# = s\\speed * 2
        Return Inner(n)
    End Function
    Include "inner.bb"
"""


@pytest.fixture
def blitz(blitz):
    (blitz.folder / "inner.bb").write_text("Function Inner(n)\n\nReturn 1 / n\nEnd Function")
    return blitz


def test_a_debug_build_gives_the_call_stack(blitz):
    assert blitz.error(PROGRAM, debug=True).replace(f"{blitz.folder}/", "").splitlines() == [
        "inner.bb:3: error: Integer divide by zero",
        "program.bb:11: called Inner",
        "program.bb:8: called Outer",
    ]


def test_pending_gosubs_are_callers_too(blitz):
    source = "Gosub done\nGosub one\n.done : Return\n.one : Gosub two\n.two : Inner 0\n"
    error = blitz.error(source + 'Include "inner.bb"', debug=True)
    assert error.replace(f"{blitz.folder}/", "").splitlines()[1:] == [
        "program.bb:5: called Inner",
        "program.bb:4: Gosub",
        "program.bb:2: Gosub",
    ]


def test_a_release_build_gives_the_line_of_a_division(blitz):
    assert blitz.error(PROGRAM).splitlines() == [
        f"{blitz.folder}/inner.bb:3: error: Integer divide by zero",
        "    in function Inner",
    ]


def test_a_deep_call_stack_is_cut_short(blitz):
    lines = blitz.error("F\nFunction F()\nF\nEnd Function", debug=True).splitlines()
    assert len(lines) == 42
    assert lines[-1].endswith("program.bb:1: called F")


def under_gdb(executable, *commands):
    if not shutil.which("gdb"):
        pytest.skip("needs gdb")
    arguments = [word for command in commands for word in ("-ex", command)]
    shown = subprocess.run(
        ["gdb", "-nx", "-batch", *arguments, executable],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    if "ptrace" in shown.stderr:
        pytest.skip("gdb may not trace processes here")
    return shown


@pytest.mark.skipif(platform.machine() != "x86_64", reason="elsewhere Stop traps in the C library")
def test_gdb_halts_on_the_line_of_a_stop(blitz):
    program = blitz.build("n = 5\nStop\nPrint n + 1", debug=True)
    shown = under_gdb(program, "run", "p n", "continue")
    assert "program.bb:2\n2\tStop\n$1 = 5\n6\n" in shown.stdout


def test_gdb_steps_through_lines_and_shows_variables(blitz):
    commands = ["break Outer", "run", "next", "p doubled", "p level", "p scores[2]"]
    commands += ["p s->cargo", 'printf "%s\\n", s->name->text', "step", "backtrace"]
    shown = under_gdb(blitz.build(PROGRAM, debug=True), *commands)
    assert re.findall(r"\$\d = (.*)", shown.stdout) == ["5", "7", "50", "{0, 9, 0}"], shown
    assert "\nKestrel\n" in shown.stdout
    frames = re.findall(r"#\d .*?(\w+) \(.*\) at .*?(\w+\.bb:\d+)", shown.stdout)
    assert frames == [
        ("Inner", "inner.bb:3"),
        ("Outer", "program.bb:11"),
        ("bb_main", "program.bb:8"),
    ]


def test_gdb_shows_elements_of_global_local_and_passed_arrays(blitz):
    source = """
        Global whole[3] : whole[1] = 3 : Show whole
        Function Show(passed[3])
            Local own[3] : own[1] = 4
            Print own[1]
        End Function
    """
    commands = ["break program.bb:4", "run", "p whole[1]", "p passed[1]", "p own[1]"]
    shown = under_gdb(blitz.build(source, debug=True), *commands)
    assert re.findall(r"\$\d = (.*)", shown.stdout) == ["3", "3", "4"], shown


def test_a_release_build_keeps_the_names_that_a_profiler_shows(blitz):
    source = "Print Walk(MilliSecs())\nFunction Walk(n)\nIf n Then Print Walk(n / 3)\nEnd Function"
    assert "function.Walk" in subprocess.check_output(["nm", blitz.build(source)], text=True)


def test_gdb_shows_every_number_type(blitz):
    source = """
        ;#pragma modern
        Type Sample
            Field tiny:Byte, exact##, rough:Half
        End Type
        Global big:ULong = -1
        Dim wide%%(2) : wide(1) = -5000000000i64
        s.Sample = New Sample : s\\tiny = -3 : s\\exact = 0.1d : s\\rough = 1.5 : Show s, n:UShort
        Function Show:Void(s.Sample, Out n:UShort)
            n = -1
            Print n
        End Function
    """
    values = ["big", "wide[1]", "s->tiny + 0", "s->exact", "s->rough", "n"]
    commands = ["break program.bb:10", "run", *(f"p {each}" for each in values), "whatis big"]
    shown = under_gdb(blitz.build(source, debug=True), *commands)
    expected = [str(2**64 - 1), "-5000000000", "-3", "0.10000000000000001", "1.5", "65535"]
    assert re.findall(r"\$\d = (.*)", shown.stdout) == expected, shown
    assert "type = ULong" in shown.stdout
