"""SDL's virtual devices stand in for real ones."""

import pytest

from blitzrt.window.joysticks import Gamepad, Joystick
from blitzrt.window.library import sdl

FULL = 32767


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
    assert read(gamepad) == (1, (1, 0, 1, 0, 0, 0, -1, 0), 270, 0b1_1000_0001)


def test_a_joystick_has_only_the_axes_and_hat_that_it_has(plug_in):
    index, controls = plug_in(sdl.SDL_JOYSTICK_TYPE_FLIGHT_STICK, 2, 2, 0)
    sdl.SDL_JoystickSetVirtualButton(controls, 1, 1)
    sdl.SDL_JoystickSetVirtualAxis(controls, 1, -FULL)
    assert read(Joystick(index)) == (2, [0, -1, 0, 0, 0, 0, 0, 0], -1, 2)


def test_a_joystick_has_a_hat_and_up_to_32_buttons(plug_in):
    index, controls = plug_in(sdl.SDL_JOYSTICK_TYPE_FLIGHT_STICK, 2, 40, 1)
    for button in range(40):
        sdl.SDL_JoystickSetVirtualButton(controls, button, 1)
    sdl.SDL_JoystickSetVirtualHat(controls, 0, sdl.SDL_HAT_RIGHTDOWN)
    assert read(Joystick(index))[2:] == (135, 0xFFFFFFFF)
