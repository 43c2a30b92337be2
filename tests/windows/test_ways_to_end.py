"""What Windows has in place of signals. Those of tests/endings that apply run there too."""

import subprocess

import numpy as np
import pytest

import systems

CTRL_C, CTRL_BREAK, CLOSE, SHUTDOWN = 0, 1, 2, 6
# This is how a console tells a process of an event.
CONSOLE = """
#include <windows.h>
void Raise(int event) {
    void *routine = GetProcAddress(GetModuleHandleW(L"kernelbase"), "CtrlRoutine");
    CreateThread(NULL, 0, routine, (void *)(INT_PTR)event, 0, NULL);
}
int Crash(void) { return *(volatile int *)8; }
int Survive(void) { return IsBadReadPtr((void *)8, 1); }
"""


@pytest.fixture
def blitz(blitz):
    (blitz.folder / "userlibs").mkdir()
    (blitz.folder / "userlibs/a.decls").write_text('.lib "a"\nRaise(event)\nCrash()\nSurvive%()')
    systems.current.build_library(CONSOLE, blitz.folder / "userlibs/a")
    return blitz


@pytest.fixture
def launch(blitz, launcher):
    def run(source):
        blitz.build(source)
        return subprocess.check_output(launcher, cwd=blitz.folder, text=True, timeout=120)

    return run


@pytest.mark.parametrize(
    ("event", "status"),
    [(CTRL_C, "C000013A"), (CTRL_BREAK, "C000013A"), (CLOSE, "8F"), (SHUTDOWN, "8F")],
)
def test_an_event_of_the_console_lets_a_save_finish(blitz, launch, event, status):
    source = f"""
        WriteLine WriteFile("log.txt"), "kept"
        save = WriteFile("save.dat") : Raise {event}
        start = MilliSecs()
        For i = 1 To 600 : WriteInt save, i : While MilliSecs() < start + i : Wend : Next
        CloseFile save : Repeat : Forever
    """
    assert launch(source) == status
    assert (blitz.folder / "save.dat").read_bytes() == np.arange(1, 601, dtype="<i4").tobytes()
    assert (blitz.folder / "log.txt").read_bytes() == b"kept\r\n"


def test_a_graphical_program_needs_no_standard_handles(blitz, launch, monkeypatch):
    monkeypatch.setenv("BLITZLLVM_HEADLESS", "1")
    source = """
        Graphics 8, 8 : Print String("unseen", 9999) : Flip
        WriteLine WriteFile("log.txt"), GraphicsWidth() + " " + LoadImage("gone.png")
    """
    assert launch(source) == "0"
    assert (blitz.folder / "log.txt").read_bytes() == b"8 0\r\n"


def test_neither_does_input_or_an_error(blitz, launch):
    assert launch('WriteLine WriteFile("log.txt"), "<" + Input("?") + ">" : RuntimeError ""') == "1"
    assert (blitz.folder / "log.txt").read_bytes() == b"<>\r\n"


def test_a_fault_in_a_dll_has_a_place_unless_the_dll_handles_it(blitz):
    process = blitz.run('WriteLine WriteFile("log.txt"), "kept" : Print Survive()\nCrash')
    assert (process.returncode, process.stdout) == (1, "1\n")
    assert process.stderr == f"{blitz.folder}/program.bb:2: error: Memory access violation\n"
    assert (blitz.folder / "log.txt").read_bytes() == b"kept\r\n"


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize(
    "work",
    ["Local more[200] : more[depth And 127] = 1", "Print FileType(depth)", "s$ = Sin(depth)"],
    ids=["large frames", "in the runtime", "in the C library"],
)
def test_a_stack_overflow_is_reported_wherever_it_happens(blitz, work, debug):
    source = f"""
        WriteLine WriteFile("log.txt"), "kept" : Deep 1
        Function Deep(depth) : Local some[200] : {work} : Print Deep(depth + 1) + some[depth And 7]
        End Function
    """
    assert blitz.error(source, debug=debug).startswith(
        f"{blitz.folder}/program.bb:2: error: Stack overflow\n"
    )
    assert (blitz.folder / "log.txt").read_bytes() == b"kept\r\n"


def test_the_stack_is_as_deep_as_on_linux(blitz):
    source = """
        Print Deep(7000)
        Function Deep(depth)
            Local kilobyte[255] : kilobyte[depth And 255] = 1
            If depth Then Return Deep(depth - 1) + kilobyte[depth Mod 256]
        End Function
    """
    assert blitz.lines(source) == ["7000"]
