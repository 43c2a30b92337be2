"""Programs with SDL's virtual devices, which are plugged in and worked as they run."""

from pathlib import Path

import pytest

from harness import patched_host

WORK = """
    Function Work(order$)
        AppTitle order : Flip
    End Function
    Graphics 64, 64, 0, 2 : JoyCount()
"""


@pytest.fixture
def play(blitz, display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    code = Path(__file__).with_name("virtual_gamepad.py").read_text()

    def lines(source):
        with patched_host(code, blitz.folder):
            return blitz.lines(WORK + source, headless=0)

    return lines


def test_devices_come_and_go_with_their_names(play):
    assert play("""
        Print JoyCount()
        Work "plug yoke" : Work "plug pad" : id = JoyID(1)
        Print JoyCount() + " " + JoyType(0) + JoyName(0) + " " + JoyType(1) + JoyName(1)
        Print GamepadButtonName(1, 0) + " " + GamepadButtonName(1, 1)
        Print JoyCanVibrate(0) + " " + JoyCanVibrate(1) + " " + (JoyID(0) = id)
        Work "unplug yoke"
        Print JoyCount() + " " + (JoyID(0) = id) + " " + JoyConnected(1) + JoyName(1)
    """) == ["0", "2 2yoke 1pad", "A Cross", "0 1 0", "1 1 0"]


def test_the_standard_layout(play):
    assert play("""
        Work "plug pad" : Work "press y" : Work "press dpleft"
        Work "tilt lefttrigger 32767" : Work "tilt righttrigger -16384" : Work "tilt righty -32768"
        For button = 1 To 16 : Write GamepadDown(button) : Next : Print ""
        Print JoyLeftTrigger() + " " + Int(JoyRightTrigger() * 100) + " " + JoyRightY()
        Work "tilt rightx 32767" : Print JoyRightX()
        Work "unplug pad"
        Print GamepadDown(4) + " " + JoyLeftTrigger()
    """) == ["0001000000000110", "1.0 25 -1.0", "1.0", "0 0.0"]


def test_rumble_ends_on_time_when_stopped_and_with_the_program(play, blitz):
    play("""
        Work "plug pad"
        JoyVibrate 0, 1, 0.2, 50 : Delay 100 : Flip
        JoyVibrate 0, -1, 7 : Delay 100 : Flip : StopJoyVibrate
        JoyVibrate 0, 0.4, 0
    """)
    assert (blitz.folder / "rumble.log").read_text().splitlines() == [
        *("65535 13107", "0 0", "0 65535", "0 0", "26214 0", "0 0"),
    ]
