"""The numbers are those of Microsoft's documentation of each function."""

import pytest

import systems
from harness import Blitz
from stand_ins.declaring import declare
from window.desktops import HEIGHT, WIDTH, Box, answer, eventually, x11
from window.test_dialog import active_window

DECLS = """
    .lib "user32.dll"
    GetDesktopWindow%()
    GetActiveWindow%()
    GetFocus%()
    GetForegroundWindow%()
    FindWindow%(class$, title$) : "FindWindowA"
    FindByTitle%(class%, title*) : "FindWindowW"
    GetSystemMetrics%(index)
    GetClientRect%(window, rect*)
    GetWindowRect%(window, rect*)
    GetWindowLong%(window, index) : "GetWindowLongA"
    SetWindowLong%(window, index, value) : "SetWindowLongA"
    SetWindowPos%(window, after, x, y, width, height, flags)
    ShowWindow%(window, how)
    GetCursorPos%(point*)
    ScreenToClient%(window, point*)
    ClipCursor%(rect*)
    GetAsyncKeyState%(key)
    LoadKeyboardLayout%(name$, flags) : "LoadKeyboardLayoutA"
    MapVirtualKeyEx%(code, kind, layout) : "MapVirtualKeyExA"
    OpenClipboard%(window)
    CloseClipboard%()
    EmptyClipboard%()
    HasFormat%(format) : "IsClipboardFormatAvailable"
    GetClipboardData$(format)
    SetClipboardData%(format, text$)
    MessageBox%(window, text$, title$, style) : "MessageBoxA"
    UntitledBox%(window, text$, title%, style) : "MessageBoxA"
    GetWindowTextLength%(window) : "GetWindowTextLengthA"
"""
INTS = """
    Function Ints$(bank, count)
        For i = 0 To count - 1 : all$ = all + " " + PeekInt(bank, 4 * i) : Next
        Return Trim(all)
    End Function
"""


@pytest.fixture(autouse=True)
def userlibs(tmp_path):
    declare(tmp_path, DECLS)


def test_the_window_and_the_desktop_of_a_headless_run(blitz):
    source = """
    own = SystemProperty("AppHWND") : rect = CreateBank(16)
    AppTitle "Hi" : Graphics 64, 48, 0, 2
    Print (own <> 0) + " " + (GetFocus() = own) + (GetActiveWindow() = own)
    Print (FindWindow("Blitz Runtime Class", "hi") = own) + " " + FindWindow("", "Ho")
    PokeInt rect, 0, Asc("H") + Asc("i") Shl 16 : Print FindByTitle(0, rect) = own
    Print GetSystemMetrics(0) + " " + GetSystemMetrics(1) + " " + GetSystemMetrics(80)
    GetClientRect GetDesktopWindow(), rect : Print Ints(rect, 4)
    GetWindowRect own, rect : Print Ints(rect, 4)
    Print GetClientRect(12345, rect)
    Print Hex(SetWindowLong(own, -16, $80000000) And $C00000) + " " + GetWindowMode()
    Print Hex(GetWindowLong(own, -16))
    SetWindowLong own, -16, $CF0000 : Print GetWindowMode()
    ClipCursor rect : Write MouseLocked() : ClipCursor 0 : Print MouseLocked()
    """
    assert blitz.lines(source + INTS) == [
        *("1 11", "1 0", "1", "1920 1080 1", "0 0 1920 1080", "0 0 64 48", "0"),
        *("00C00000 4", "90000000", "3", "10"),
    ]


def test_keys_and_the_pointer(blitz):
    source = """
    Graphics 64, 48, 0, 2 : point = CreateBank(8)
    For frame = 1 To 4
        Write GetAsyncKeyState(Asc("A")) + " " + (GetAsyncKeyState($10) < 0)
        Print (GetAsyncKeyState($26) < 0) + "" + (GetAsyncKeyState(2) < 0) + KeyHit(30)
        Flip
    Next
    GetCursorPos point : ScreenToClient GetActiveWindow(), point : Print Ints(point, 2)
    us = LoadKeyboardLayout("00000409", 0) : Print Hex(us)
    Print MapVirtualKeyEx(16, 1, us) + " " + MapVirtualKeyEx($70, 0, us)
    Print MapVirtualKeyEx(54, 1, us) + " " + MapVirtualKeyEx(54, 3, us)
    Print Chr(MapVirtualKeyEx($BC, 2, us)) + MapVirtualKeyEx($70, 2, us)
    """
    assert blitz.lines(source + INTS, keys="30@2-3,54@2,200@3,m2@3,x10y20@4") == [
        *("0 0000", "-32767 1001", "-32768 0110", "0 0000"),
        *("10 20", "04090409", "81 59", "16 161", ",0"),
    ]


def test_the_clipboard_is_that_of_the_commands_and_a_dialog_takes_its_default(blitz):
    source = """
    Graphics 8, 8
    Write HasFormat(1) : Write OpenClipboard(0) : EmptyClipboard
    SetClipboardData 1, "a" + Chr(13) + Chr(10) + "b" : CloseClipboard
    Print HasFormat(1) + "" + HasFormat(2) + Len(GetClipboardContents()) + Len(GetClipboardData(1))
    EmptyClipboard : Print HasFormat(1)
    Print MessageBox(0, "Go on?", "Game", 0) + " " + MessageBox(0, "Go on?", "Game", $124)
    UntitledBox 0, "Lost", 0, 0
    """
    process = blitz.run(source)
    assert process.stdout.splitlines() == ["011034", "0", "1 7"]
    assert '"Game: Go on?", so the answer is No' in process.stderr
    assert '"Error: Lost", so the answer is OK' in process.stderr


def test_a_bank_that_is_too_small_is_an_error(blitz):
    error = blitz.error("Graphics 8, 8 : GetClientRect GetDesktopWindow(), CreateBank(12)")
    assert "GetClientRect: it needs a bank or object of 16 bytes, and was given 12" in error


PROGRAM = """
    own = SystemProperty("AppHWND") : rect = CreateBank(16)
    AppTitle "Framed" : Graphics 200, 150, 0, 2 : ClsColor 255, 0, 255
    Repeat
        Select Chr(GetKey())
        Case "r" : GetWindowRect own, rect : Print Ints(rect, 4)
        Case "p" : GetCursorPos rect : Write Ints(rect, 2) + " "
            ScreenToClient own, rect : Print Ints(rect, 2)
        Case "b" : SetWindowLong own, -16, $80000000 : SetWindowPos own, 0, 40, 50, 400, 300, $40
        Case "f" : SetWindowPos own, 0, 0, 0, GetSystemMetrics(0), GetSystemMetrics(1), $40
        Case "h" : ShowWindow own, 0 : Print "hidden"
            While FileType("show") = 0 : Flip : Delay 1 : Wend : Print ShowWindow(own, 5)
        Case "c" : PokeInt rect, 0, 100 : PokeInt rect, 4, 100
            PokeInt rect, 8, 200 : PokeInt rect, 12, 150 : Print ClipCursor(rect)
        Case "u" : Print ClipCursor(0)
        Case "t" : Print GetWindowTextLength(own)
        Case "y" : OpenClipboard 0 : EmptyClipboard : SetClipboardData 1, "copied"
            Write GetClipboardData(1) : Print " " + CloseClipboard() + GetClipboardContents()
        Case "m" : Print MessageBox(0, "Sure?", "Question", $104)
        End Select
        Cls : Flip : Delay 1
    Forever
"""


def test_on_a_desktop(tmp_path):
    def ask(key):
        desktop.xdotool("key", key)
        return answer(process)

    executable = Blitz(tmp_path).build(PROGRAM + INTS)
    with x11() as desktop, desktop.start(executable) as process:
        desktop.focus(box := desktop.await_size(200, 150))
        left, top, right, bottom = map(int, ask("r").split())
        assert 0 <= box.x - left == right - box.x - 200 < 10 < box.y - top < 50
        assert 0 <= bottom - box.y - 150 < 10
        eventually(lambda: ask("p") == f"{box.x + 50} {box.y + 60} 50 60")
        assert ask("y") == "copied 1copied"
        if systems.on_windows():  # the handle is one that the system's own functions take
            assert ask("t") == "6"

        desktop.xdotool("key", "b")
        eventually(lambda: desktop.box() == Box(40, 50, 400, 300))
        desktop.focus(desktop.box())
        assert ask("r") == "40 50 440 350"
        desktop.point_at(150, 125)
        assert ask("c") == "1"
        desktop.xdotool("mousemove_relative", 300, 300)
        assert desktop.pointer() == pytest.approx((199, 149), abs=1)
        assert ask("u") == "1"

        assert ask("h") == "hidden"
        desktop.await_emptiness()
        (tmp_path / "show").touch()
        assert answer(process) == "0"
        desktop.focus(desktop.await_size(400, 300))
        desktop.xdotool("key", "f")
        eventually(lambda: desktop.box() == Box(WIDTH // 2 - 400, 0, 800, HEIGHT))

        desktop.xdotool("key", "m")
        eventually(lambda: active_window(desktop, "Question"))
        desktop.xdotool("key", "Return")
        assert answer(process) == "7"
