"""Userlibs, where Windows differs. Those of tests/language run there too."""

import subprocess

import pytest

import systems
from blitzc.kits import downloads
from tools import wine


@pytest.fixture
def userlibs(tmp_path):
    folder = tmp_path / "userlibs"
    folder.mkdir()
    (folder / "a.decls").write_text('.lib "answer.dll"\nAnswer%()')
    return folder


def test_a_32_bit_dll_is_called_that(blitz, userlibs):
    (blitz.folder / "answer.c").write_text("int Answer(void) { return 42; }")
    for arguments in (
        "cc -target x86-windows-gnu -O2 -c answer.c -o answer.obj",
        "lld-link -dll -noentry -nodefaultlib -safeseh:no answer.obj -out:userlibs/answer.dll",
    ):
        subprocess.run([downloads.zig(), *arguments.split()], cwd=blitz.folder, check=True)
    assert "answer.dll: it is a 32-bit DLL, and a 64-bit program needs" in blitz.error("Answer")


def test_a_dll_finds_those_beside_it_and_a_missing_one_is_blamed(blitz, userlibs):
    systems.current.build_library("int Half(void) { return 21; }", userlibs / "half")
    source = "int Half(void); int Answer(void) { return 2 * Half(); }"
    wine.compile_text(source, userlibs / "answer.dll", [userlibs / "half.dll"])
    assert blitz.lines("Print Answer()") == ["42"]
    (userlibs / "half.dll").unlink()
    assert "answer.dll: a DLL that it needs is missing" in blitz.error("Answer")


def test_a_dll_that_is_absent_or_damaged(blitz, userlibs):
    assert 'Answer: cannot load the library "answer.dll"' in blitz.error("Answer")
    (userlibs / "answer.dll").write_bytes(b"MZ")
    assert "answer.dll: it, or a DLL that it needs, is no 64-bit DLL" in blitz.error("Answer")


def test_the_functions_of_windows_itself(blitz, userlibs):
    (userlibs / "a.decls").write_text("""
        .lib "kernel32.dll"
        api_MulDiv%(a, b, c) : "MulDiv"
        api_Length%(text$) : "lstrlenA"
        api_Copy(to*, from*, count) : "RtlMoveMemory"
        .lib "user32"
        api_Metric%(which) : "GetSystemMetrics"
    """)
    source = """
        from = CreateBank(4) : copy = CreateBank(4) : PokeInt from, 0, 77 : api_Copy copy, from, 4
        Print api_MulDiv(6, 14, 2) + " " + api_Length("four") + " " + PeekInt(copy, 0)
        Print api_Metric(0) + "x" + api_Metric(1)
    """
    assert blitz.lines(source) == ["42 4 77", systems.DESKTOP]


def test_a_program_that_exports_the_runtime_is_the_same_each_time(blitz):
    first, second = (blitz.build("DottedIP 0").with_suffix(".exe").read_bytes() for _ in range(2))
    assert first == second
