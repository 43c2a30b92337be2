"""A runtime error says where it happened in every build, and a player is told of it."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from PIL import ImageGrab

MISTAKES = {
    "Print thing\\size": "Memory access violation: an object does not exist",
    "thing\\size = 1": "Memory access violation: an object does not exist",
    "Print 1 / zero": "Integer divide by zero",
    "Print PeekByte(12345 + zero, 0)": "PeekByte: ",
    "PositionEntity 12345, 0, 0, 0": "PositionEntity: ",
    "Print TextureName(12345)": "TextureName: ",
    "Print ReadAvail(12345)": "ReadAvail: ",
    'RuntimeError "Out of cheese"': "Out of cheese",
    "Print later(1)": "Memory access violation: an array is used before its Dim",
}


@pytest.mark.parametrize(("mistake", "message"), MISTAKES.items())
def test_a_release_build_gives_file_line_and_function(blitz, mistake, message):
    (blitz.folder / "part.bb").write_text(
        f"; Included\nFunction Inner(thing.Thing, zero)\n{mistake}\nEnd Function"
    )
    error = blitz.error("""
        Type Thing : Field size : End Type
        If Len(CommandLine()) Then Dim later(3)
        Include "part.bb"
        Graphics3D 8, 8
        Inner First Thing, Len(CommandLine())
    """)
    assert error.startswith(f"{blitz.folder}/part.bb:3: error: {message}")
    assert error.endswith("\n    in function Inner\n")


def test_a_place_that_the_optimiser_has_blurred_is_not_given_as_exact(blitz):
    error = blitz.error("""
        Type Thing : Field size : End Type
        thing.Thing = Object.Thing(Len(CommandLine()))
        If MilliSecs() Then
            thing\\size = 1
        Else
            thing\\size = 2
        EndIf
    """)
    assert "program.bb:4: error: " in error or "or near there" in error


def test_runaway_recursion_has_a_place(blitz):
    error = blitz.error("""
        Print Deep(1)
        Function Deep$(depth) : Return Deep(depth + 1) + depth : End Function
    """)
    assert error == f"{blitz.folder}/program.bb:2: error: Stack overflow\n    in function Deep\n"


@pytest.mark.skipif(not shutil.which("gdb"), reason="needs gdb")
def test_gdb_stops_at_an_error(blitz):
    program = blitz.build('Fail\nFunction Fail()\nRuntimeError "here"\nEnd Function', debug=True)
    command = ["gdb", "-batch", "-ex", "run", "-ex", "backtrace", program]
    stack = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert "Fail () at" in stack
    assert "program.bb:3" in stack


FAILING = 'AppTitle "Quest" : Graphics 64, 64, 0, 2\nScaleImage LoadImage("gone.png"), 0, 0'


@contextmanager
def started(blitz, display, source=FAILING, **variables):
    state = blitz.folder / "state"
    environment = {**os.environ, "DISPLAY": display, "XDG_STATE_HOME": state, **variables}
    program = blitz.build(source)
    with subprocess.Popen(program, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
    deadline = time.monotonic() + 60
    while ImageGrab.grab(xdisplay=display).getbbox():
        assert time.monotonic() < deadline, "the dialog has stayed"
        time.sleep(0.1)


def xdotool(display, *arguments):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.check_output(command, env={"DISPLAY": display}, text=True, timeout=60)


def box_of_dialog(display):
    """It is found by its picture, since xdotool's search misses a title in UTF-8."""
    deadline = time.monotonic() + 60
    while not (box := ImageGrab.grab(xdisplay=display).getbbox()):
        assert time.monotonic() < deadline, "no dialog has appeared"
        time.sleep(0.1)
    return box


def test_a_player_gets_a_dialog_and_a_log(blitz, display):
    with started(blitz, display) as process:
        assert "program.bb:2: error: ScaleImage: " in process.stderr.readline()
        left, _, right, bottom = box_of_dialog(display)
        assert process.poll() is None
        # Its button. Without a window manager it never has the focus, and ignores keys.
        xdotool(display, "mousemove", (left + right) // 2, bottom - 25, "click", 1)
        assert process.wait(60) == 1
    log = (blitz.folder / "state/blitzc/log/program.log").read_text()
    assert "program.bb:2: error: ScaleImage: " in log
    assert "gone.png" in log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_the_dialog_goes_with_the_program(blitz, display, number):
    with started(blitz, display) as process:
        box_of_dialog(display)
        process.send_signal(number)
        process.communicate(timeout=60)  # which waits for all that have inherited stderr
        assert process.returncode == -number


def test_a_player_is_told_of_an_error_before_the_first_graphics_mode(blitz, display):
    source = 'Graphics ReadInt(ReadFile("options.dat")), 480'
    with started(blitz, display, source) as process:
        box_of_dialog(display)
        assert process.poll() is None
    assert "options.dat" in (blitz.folder / "state/blitzc/log/program.log").read_text()


def test_a_program_without_graphics_never_waits(blitz, display):
    with started(blitz, display, 'LoadSound "gone.wav" : RuntimeError "usage"') as process:
        assert process.wait(60) == 1


@pytest.mark.parametrize("variable", ["BLITZLLVM_HEADLESS", "BLITZLLVM_FRAMES"])
def test_a_scripted_run_never_waits(blitz, display, variable):
    with started(blitz, display, **{variable: "1"}) as process:
        assert process.wait(60) == 1
