"""How a declaration reaches a stand-in. What each one does is tested beside this file."""

import pytest

import systems
from blitzc.cli import main as blitzc

DECLS = """
.lib "libs\\WinMM.DLL"
Now%() : "_timeGetTime@0"
NowAsFloat#(unused$, more*) : "timeGetTime"
NowAsLong%%(unused:Half, more##) : "timeGetTime"
NowAsByte:UByte(unused:ULong) : "timeGetTime"
Unheard%() : "noSuchFunction"
.lib "libs\\ZlibWapi.DLL"
Bound%(size) : "compressBound"
.lib "unknown.dll"
Other%()
Uncalled%()
"""


@pytest.fixture(autouse=True)
def userlibs(tmp_path):
    folder = tmp_path / "userlibs"
    (folder / "libs").mkdir(parents=True)
    (folder / "any.decls").write_text(DECLS)
    (folder / "libs/winmm.dll").write_bytes(b"MZ")
    return folder


def test_it_is_found_by_the_exported_name_however_it_is_declared(blitz):
    source = """
        Graphics 8, 8
        early = MilliSecs() : now = Now() : as_float# = NowAsFloat("a", 0) : late = MilliSecs()
        Print (now - early >= 0 And late - now >= 0) + " " + (Abs(as_float - now) < 1000)
    """
    assert blitz.lines(source) == ["1 1"]


@pytest.fixture
def library(userlibs):
    """It has no name of Windows' own, for which Wine would load its own DLL."""
    systems.current.build_library(
        "int compressBound(void) { return 42; }", userlibs / "libs/zlibwapi"
    )
    return next(userlibs.glob("libs/zlibwapi.*"))


def test_an_own_library_wins(blitz, library):
    assert blitz.lines("Graphics 8, 8 : Print Bound(1000)") == ["42"]


def test_an_own_library_that_is_broken_is_an_error(blitz, library):
    library.write_bytes(library.read_bytes()[:500])
    error = blitz.error("Graphics 8, 8 : Print Bound(1000)")
    assert ":1: error: cannot load " in error
    assert f"{library.name}: " in error.lower()
    assert "remove it to use the stand-ins" in error


def test_a_function_without_one_is_an_error_when_it_is_called(blitz):
    process = blitz.run('Graphics 8, 8 : Print "first" : If Now() = 1 Then Other\nUnheard')
    assert process.stdout == "first\n"
    assert ":2: error: Unheard: " in process.stderr
    assert "no stand-in for noSuchFunction of libs\\WinMM.DLL" in process.stderr


def test_those_without_one_are_listed(tmp_path, capsys):
    (tmp_path / "program.bb").write_text("Now : Other : Unheard")
    assert blitzc([str(tmp_path / "program.bb"), "-c", "--list-missing", "--target", "linux"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Other: unknown.dll Other",
        "Unheard: libs\\WinMM.DLL noSuchFunction",
    ]


def test_one_is_listed_only_if_the_main_program_leads_to_it(tmp_path, capsys):
    (tmp_path / "program.bb").write_text("""
        Select 1 : Case Outer() : End Select
        Function Outer() : If Now() Then Return 1 + Inner() Else Outer
        End Function
        Function Inner() : Repeat : Until Other() : End Function
        Function Wrapper() : Unheard : Wrapper : End Function
    """)
    assert blitzc([str(tmp_path / "program.bb"), "-c", "--list-missing", "--target", "linux"]) == 0
    assert capsys.readouterr().out == "Other: unknown.dll Other\n"


def test_it_may_be_declared_with_other_number_types(blitz):
    source = """
        Graphics 8, 8
        start = MilliSecs() : wide%% = NowAsLong(1, 2) : narrow = NowAsByte(3) : last_ = MilliSecs()
        Print start <= wide And wide <= last_
        Print narrow >= 0 And narrow < 256 And UByte(narrow - start) <= last_ - start
    """
    assert blitz.lines(source) == ["1", "1"]
