"""Scripted keys, and input without a window. test_window.py has the real devices."""

import re
import subprocess
from pathlib import Path

import pytest

from blitzrt.window.library import sdl
from blitzrt.window.scan_codes import SCAN_CODES


def test_scripted_keys_are_held_during_their_frames(blitz):
    source = """
        For frame = 1 To 6
            seen$ = seen + KeyDown(28) + KeyDown(200) + KeyHit(200) + " "
            Flip
        Next
        Print seen + KeyHit(28) + KeyHit(28) + KeyDown(-1) + KeyHit(999)
    """
    assert blitz.lines(source, keys="28@1,200@2-4, 28@5,28@6") == ["100 011 010 010 100 100 3000"]


def test_scripted_keys_type(blitz):
    source = """
        For frame = 1 To 8 : Flip : Next
        Write WaitKey()
        For i = 1 To 6 : Write " " + GetKey() : Next
        Flip : FlushKeys
        Print " " + GetKey() + " " + KeyHit(57) + " " + KeyDown(57)
    """
    keys = "30@1,42@2-3,30@2,2@3,2@4,200@5,28@6,29@7,57@10"
    assert blitz.lines(source, keys=keys) == ["97 65 33 49 28 13 0 0 0 1"]


def test_a_new_mode_forgets_hits_but_not_the_scripts_held_keys(blitz):
    source = 'Flip : Graphics 8, 8 : Print KeyHit(57) + " " + GetKey() + " " + KeyDown(57)'
    assert blitz.lines(source, keys="57@1-9") == ["0 0 1"]


def test_a_script_moves_and_clicks_the_mouse(blitz):
    source = """
        For frame = 1 To 4
            Print MouseX() + " " + MouseY() + " " + MouseXSpeed() + " " + MouseDown(1) + KeyDown(1)
            Flip
        Next
        Print MouseWait() + " " + MouseHit(1) : FlushMouse : Print GetMouse() + MouseHit(2)
    """
    lines = blitz.lines(source, keys="x30y0@1,x25y7@3,m1@2-3,m1@5,m2@5")
    assert lines == ["30 0 30 00", "30 0 0 10", "25 7 -5 10", "25 7 0 00", "1 2", "0"]


def test_a_script_lets_go_for_a_program_that_waits_without_a_flip(blitz):
    source = "While KeyDown(28) Or MouseDown(1) : Wend : Print KeyHit(28) + KeyDown(57)"
    assert blitz.lines(source, keys="28@1,m1@1,57@1-2") == ["2"]


@pytest.mark.parametrize(
    "keys", ["28", "256@1", "28@5-2", "28@1;1@2", "m9@1", "x5y@1", "0@1", "1@0", ","]
)
def test_a_bad_script_is_explained(blitz, keys):
    assert "BLITZLLVM_KEYS must be like" in blitz.error("Flip", keys=keys)


def test_mouse_and_joysticks_without_a_window(blitz):
    assert blitz.lines("""
        MoveMouse 12, 34 : HidePointer
        Print MouseX() + " " + MouseY() + " " + MouseXSpeed() + " " + MouseDown(1) + MouseHit(-1)
        Print JoyType() + " " + JoyX(99) + " " + JoyDown(1, -1) + " " + JoyYDir() + " " + GetJoy()
    """) == ["12 34 0 00", "0 0.0 0 0 0"]


# Stands in for the window, which reports devices to the engine in the same way.
DEVICES = """
void bb_report_joystick(int port, const void *state), bb_report_mouse_wheel(float notches);
void Plug(int port, const void *state) { bb_report_joystick(port, state); }
void Scroll(float notches) { bb_report_mouse_wheel(notches); }
"""


def test_what_devices_report_reaches_the_commands(blitz):
    userlibs = blitz.folder / "userlibs"
    userlibs.mkdir()
    (userlibs / "devices.decls").write_text('.lib "devices.so"\nPlug(port,state*)\nScroll(n#)')
    compiler = ["gcc", "-xc", "-", "-shared", "-fPIC", "-o", userlibs / "devices.so"]
    subprocess.run(compiler, input=DEVICES, text=True, check=True)
    assert blitz.lines("""
        Data 0.25, -0.5, 1, -1, 0.75, 0.5, -0.25, 1
        state = CreateBank(44) : PokeInt state, 0, 2 : PokeInt state, 36, 135
        For i = 1 To 8 : Read axis# : PokeFloat state, 4 * i, axis : Next
        For i = 0 To 2 : PokeInt state, 40, %101 - i Mod 2 : Plug 1, state : Next
        Print JoyType(1) + " " + JoyHat(1) + " " + JoyType(0)
        Print JoyX(1) + " " + JoyY(1) + " " + JoyZ(1) + " " + JoyU(1) + " " + JoyV(1)
        Print JoyPitch(1) + " " + JoyYaw(1) + " " + JoyRoll(1)
        Print "" + JoyXDir(1) + JoyYDir(1) + JoyZDir(1) + JoyUDir(1) + JoyVDir(1)
        Print "" + JoyDown(2, 1) + JoyDown(3, 1) + JoyHit(1, 1) + JoyHit(1, 1)
        Print "" + GetJoy(1) + JoyWait(1) : FlushJoy : Print "" + WaitJoy(1) + JoyHit(3, 1)
        Scroll 1.5 : Scroll 1.5 : Print MouseZ()
        EnableDirectInput True : Print DirectInputEnabled()
    """) == [
        *("2 135 0", "0.25 -0.5 1.0 -1.0 0.75", "90.0 -45.0 180.0", "0-11-11"),
        *("0120", "13", "00", "3", "0"),
    ]


def test_scan_codes_are_directinputs():
    known = {"ESCAPE": 1, "0": 11, "RETURN": 28, "Z": 44, "SPACE": 57, "F10": 68, "F12": 88}
    known |= {"KP_PERIOD": 83, "RCTRL": 157, "UP": 200, "DOWN": 208, "DELETE": 211}
    assert {name: SCAN_CODES[getattr(sdl, f"SDL_SCANCODE_{name}")] for name in known} == known
    assert len(set(SCAN_CODES.values())) == len(SCAN_CODES)


def test_a_key_that_cannot_exist_is_a_slip(blitz):
    source = "Print KeyDown(256)\nPrint MouseHit(-1)\nPrint JoyDown(999) + KeyHit(255)"
    assert blitz.run(source).stderr == ""
    process = blitz.run(source, debug=True)
    assert process.stdout.split() == ["0", "0", "0"]
    places = re.findall(r"\.bb:(\d): warning: (\w+): keys", process.stderr)
    assert places == [("1", "KeyDown"), ("2", "MouseHit"), ("3", "JoyDown")]


def test_a_port_that_cannot_exist_is_a_slip_except_to_joy_type(blitz):
    source = "Print JoyType(16) + JoyHit(1, 15)\nPrint JoyXDir(16)\nPrint WaitJoy(-1)"
    assert blitz.run(source).stderr == ""
    process = blitz.run(source, debug=True)
    assert process.stdout.split() == ["0", "0", "0"]
    places = re.findall(r"\.bb:(\d): warning: (\w+): ports", process.stderr)
    assert places == [("2", "JoyXDir"), ("3", "WaitJoy")]


def test_the_manuals_mouse_look_keeps_the_camera_level(blitz):
    manual = (Path(__file__).parents[2] / "docs" / "input.md").read_text()
    recipe = re.search(r"```blitzbasic\n(.*?MouseXSpeed.*?)```", manual, re.DOTALL)[1]
    source = f"""
        Graphics3D 400, 400, 0, 2 : camera = CreateCamera() : MoveMouse 200, 200
        For frame = 1 To 4
            Flip False
            {recipe}
            Write Int(EntityPitch(camera)) + " " + Int(EntityYaw(camera)) + " "
            Print Int(EntityRoll(camera))
        Next
    """
    process = blitz.run(source, keys="x200y280@2,x320y200@3,x200y399@4,x200y399@5")
    assert process.stdout.splitlines() == ["20 0 0", "20 -30 0", "70 -30 0", "89 -30 0"]
