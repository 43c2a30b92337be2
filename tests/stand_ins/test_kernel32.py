import os

import pytest

import systems
from stand_ins.declaring import declare

DECLS = """
    .lib "kernel32.dll"
    GlobalMemoryStatus(status*)
    GetModuleFileName%(module, name*, size) : "GetModuleFileNameA"
    GetWideName%(module, name*, size) : "GetModuleFileNameW"
    FlushFileBuffers%(file)
    .lib "winmm.dll"
    timeBeginPeriod%(period)
    timeEndPeriod%(period)
"""


@pytest.fixture(autouse=True)
def userlibs(tmp_path):
    declare(tmp_path, DECLS)


def test_memory_is_told_in_eight_ints(blitz):
    source = """
        Type Status : Field length, load, total, free, a, b, c, d, beyond : End Type
        Graphics 8, 8 : s.Status = New Status : GlobalMemoryStatus s
        Print s\\length : Print s\\load : Print s\\total : Print s\\free : Print s\\beyond
    """
    length, load, total, free, beyond = map(int, blitz.lines(source))
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    assert (length, total, beyond) == (32, min(installed, 2**31 - 1), 0)
    assert 0 <= load <= 100
    assert 0 < free <= total


def test_the_programs_own_path_a_flushed_file_and_the_timers_period(blitz):
    source = """
        Graphics 8, 8 : name = CreateBank(999) : length = GetModuleFileName(0, name, 999)
        For i = 0 To length - 1 : path$ = path + Chr(PeekByte(name, i)) : Next
        Print Replace(path, SystemProperty("appdir"), "") + " " + FileType(path)
        Print (GetWideName(0, name, 499) = length) + " " + GetModuleFileName(0, name, 3)
        file = WriteFile("log") : WriteInt file, 1
        Print FileSize("log") + " " + FlushFileBuffers(file) + " " + FileSize("log")
        Print timeBeginPeriod(1) + " " + timeEndPeriod(1) + " " + timeBeginPeriod(0)
    """
    name = "program.exe" if systems.on_windows() else "program"
    assert blitz.lines(source) == [f"{name} 1", "1 3", "0 1 4", "0 0 97"]


def test_a_game_with_a_stand_in_is_not_asked_for_the_render_target_flag(blitz):
    source = """
        Graphics3D 8, 8 : timeBeginPeriod 1
        SetBuffer TextureBuffer(CreateTexture(4, 4)) : Plot 1, 1 : Print Hex(ReadPixel(1, 1))
    """
    assert blitz.lines(source, debug=True) == ["FFFFFFFF"]
