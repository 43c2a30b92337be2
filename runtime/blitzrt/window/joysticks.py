"""Joysticks and gamepads, laid out as DirectInput shows them to a Blitz3D program."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from blitzrt.native import ffi, lib
from blitzrt.window.library import sdl

FULL_TILT = 32767

# A, B, X, Y, the bumpers, Back, Start and the sticks; by SDL's numbers.
GAMEPAD_BUTTONS = (0, 1, 2, 3, 9, 10, 4, 6, 7, 8)
GAMEPAD_HAT = (11, 14, 12, 13)  # clockwise from up
# Linux has X, Y, Z, the three turns and then the sliders; Blitz has the sliders before the turns.
JOYSTICK_AXES = (0, 1, 2, 6, 7, 3, 4, 5)


class JoystickState(NamedTuple):
    """The fields of BBJoystickState."""

    type: int = 0
    axes: Sequence[float] = ()
    hat: int = 0
    buttons: int = 0


def hat_angle(up: int, right: int, down: int, left: int) -> int:
    if up == down and right == left:
        return -1
    return round(math.degrees(math.atan2(right - left, up - down))) % 360


def as_bits(buttons: Sequence[int]) -> int:
    return sum(1 << index for index, held in enumerate(buttons[: lib.BB_JOYSTICK_BUTTONS]) if held)


def gamepad_state(buttons: Sequence[int], axes: Sequence[float]) -> JoystickState:
    left_x, left_y, right_x, right_y, left_trigger, right_trigger = axes
    return JoystickState(
        lib.BB_JOYSTICK_GAMEPAD,
        (left_x, left_y, left_trigger - right_trigger, 0, 0, right_x, right_y, 0),
        hat_angle(*(buttons[index] for index in GAMEPAD_HAT)),
        as_bits([buttons[index] for index in GAMEPAD_BUTTONS]),
    )


def joystick_state(
    buttons: Sequence[int], axes: Sequence[float], hats: Sequence[int]
) -> JoystickState:
    hat = hats[0] if hats else 0
    return JoystickState(
        lib.BB_JOYSTICK_OTHER,
        [axes[index] if index < len(axes) else 0 for index in JOYSTICK_AXES],
        hat_angle(*(hat >> bit & 1 for bit in range(4))),
        as_bits(buttons),
    )


def tilt(value: int) -> float:
    return max(value / FULL_TILT, -1)


class Gamepad:
    """A device whose controls SDL knows by name."""

    def __init__(self, index: int) -> None:
        self._device = sdl.SDL_GameControllerOpen(index)

    def read(self) -> JoystickState:
        buttons, axes = range(max(GAMEPAD_HAT) + 1), range(sdl.SDL_CONTROLLER_AXIS_MAX)
        return gamepad_state(
            [sdl.SDL_GameControllerGetButton(self._device, button) for button in buttons],
            [tilt(sdl.SDL_GameControllerGetAxis(self._device, axis)) for axis in axes],
        )

    def close(self) -> None:
        sdl.SDL_GameControllerClose(self._device)


class Joystick:
    def __init__(self, index: int) -> None:
        self._device = sdl.SDL_JoystickOpen(index)
        self._buttons = range(
            min(sdl.SDL_JoystickNumButtons(self._device), lib.BB_JOYSTICK_BUTTONS)
        )
        self._axes = range(sdl.SDL_JoystickNumAxes(self._device))
        self._hats = range(sdl.SDL_JoystickNumHats(self._device))

    def read(self) -> JoystickState:
        return joystick_state(
            [sdl.SDL_JoystickGetButton(self._device, button) for button in self._buttons],
            [tilt(sdl.SDL_JoystickGetAxis(self._device, axis)) for axis in self._axes],
            [sdl.SDL_JoystickGetHat(self._device, hat) for hat in self._hats],
        )

    def close(self) -> None:
        sdl.SDL_JoystickClose(self._device)


class Joysticks:
    """Those that are plugged in. SDL leaves out touchpads and motion sensors."""

    def __init__(self) -> None:
        self._devices: dict[int, Gamepad | Joystick] = {}  # by SDL's id, oldest first
        sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER)

    def report(self) -> None:
        """Ports have no gaps, since programs expect the first device at port 0."""
        ports_before = len(self._devices)
        self._follow_plugs()
        sdl.SDL_JoystickUpdate()
        states = [device.read() for device in self._devices.values()][: lib.BB_JOYSTICK_PORTS]
        gone = min(ports_before, lib.BB_JOYSTICK_PORTS) - len(states)
        for port, state in enumerate(states + [JoystickState()] * gone):
            lib.bb_report_joystick(port, ffi.new("BBJoystickState *", state))

    def _follow_plugs(self) -> None:
        plugged = [sdl.SDL_JoystickGetDeviceInstanceID(i) for i in range(sdl.SDL_NumJoysticks())]
        for gone in self._devices.keys() - plugged:
            self._devices.pop(gone).close()
        for index, device in enumerate(plugged):
            if device not in self._devices:
                kind = Gamepad if sdl.SDL_IsGameController(index) else Joystick
                self._devices[device] = kind(index)
