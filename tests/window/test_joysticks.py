"""SDL's virtual devices, and imitations of Linux's, stand in for real ones."""

import os
import struct
import subprocess
import tty
from pathlib import Path

import pytest

from blitzrt.window.joysticks import Gamepad, Joystick
from blitzrt.window.library import sdl
from window.desktops import answer, bare_x11

FULL = 32767
EV_SYN, EV_KEY, BTN_TRIGGER = 0, 1, 0x120


@pytest.fixture
def plug_in():
    def plugged(kind, axes, buttons, hats):
        index = sdl.SDL_JoystickAttachVirtual(kind, axes, buttons, hats)
        return index, sdl.SDL_JoystickOpen(index)

    sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER)
    yield plugged
    sdl.SDL_QuitSubSystem(sdl.SDL_INIT_GAMECONTROLLER)


def read(device):
    sdl.SDL_JoystickUpdate()
    return device.read()


def test_a_gamepad_looks_as_it_does_through_directinput(plug_in):
    index, controls = plug_in(sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
    gamepad = Gamepad(index)
    for name in "A", "START", "LEFTSTICK", "DPAD_LEFT":
        button = getattr(sdl, f"SDL_CONTROLLER_BUTTON_{name}")
        sdl.SDL_JoystickSetVirtualButton(controls, button, 1)
    tilts = {"LEFTX": FULL, "RIGHTY": -FULL - 1, "TRIGGERLEFT": FULL, "TRIGGERRIGHT": -FULL - 1}
    for name, tilt in tilts.items():
        sdl.SDL_JoystickSetVirtualAxis(controls, getattr(sdl, f"SDL_CONTROLLER_AXIS_{name}"), tilt)
    assert read(gamepad)[:5] == (1, (1, 0, 1, 0, 0, 0, -1, 0), 270, 0b1_1000_0001, (1, 0))


def test_a_joystick_has_only_the_axes_and_hat_that_it_has(plug_in):
    index, controls = plug_in(sdl.SDL_JOYSTICK_TYPE_FLIGHT_STICK, 2, 2, 0)
    sdl.SDL_JoystickSetVirtualButton(controls, 1, 1)
    sdl.SDL_JoystickSetVirtualAxis(controls, 1, -FULL)
    assert read(Joystick(index))[:4] == (2, [0, -1, 0, 0, 0, 0, 0, 0], -1, 2)


def test_a_joystick_has_a_hat_and_up_to_32_buttons(plug_in):
    index, controls = plug_in(sdl.SDL_JOYSTICK_TYPE_FLIGHT_STICK, 2, 40, 1)
    for button in range(40):
        sdl.SDL_JoystickSetVirtualButton(controls, button, 1)
    sdl.SDL_JoystickSetVirtualHat(controls, 0, sdl.SDL_HAT_RIGHTDOWN)
    assert read(Joystick(index))[2:4] == (135, 0xFFFFFFFF)


@pytest.fixture
def devices():
    """By name, the two ends of a terminal. SDL tells devices apart by number, which files lack."""
    ends = {name: os.openpty() for name in ("TOUCHPAD", "SENSOR", "STICK")}
    yield ends
    for ours, theirs in ends.values():
        os.close(ours)
        os.close(theirs)


def test_port_0_is_the_stick_behind_a_touchpad_and_a_motion_sensor(blitz, tmp_path, devices):
    imitation, source = tmp_path / "evdev.so", Path(__file__).with_name("fake_evdev.c")
    subprocess.run(["gcc", "-shared", "-fPIC", source, "-o", imitation], check=True)
    executable = blitz.build("""
        Write JoyType()
        Print " " + Int(JoyX() * 10) + " " + Int(JoyY() * 10) + " " + JoyDown(1) + JoyDown(2)
        Print GetJoy() + " " + WaitJoy()
    """)
    paths = {name: os.ttyname(theirs) for name, (_, theirs) in devices.items()}
    variables = {"LD_PRELOAD": str(imitation), "SDL_JOYSTICK_DEVICE": ":".join(paths.values())}
    ours, theirs = devices["STICK"]
    tty.setraw(theirs)
    with bare_x11() as desktop, desktop.start(executable, **variables, **paths) as process:
        assert answer(process) == "2 10 -5 01"
        for event in (EV_KEY, BTN_TRIGGER, 1), (EV_SYN, 0, 0):
            os.write(ours, struct.pack("llHHi", 0, 0, *event))
        assert answer(process) == "2 1"
