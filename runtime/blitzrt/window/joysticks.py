"""Joysticks and gamepads, laid out as DirectInput shows them to a Blitz3D program."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from blitzrt.window.library import glfw

GAMEPAD, JOYSTICK = 1, 2
BUTTONS = 32

# A, B, X, Y, the bumpers, Back, Start and the sticks; GLFW has Guide after Start.
GAMEPAD_BUTTONS = (0, 1, 2, 3, 4, 5, 6, 7, 9, 10)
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
    return sum(1 << index for index, held in enumerate(buttons[:BUTTONS]) if held)


def gamepad_state(buttons: Sequence[int], axes: Sequence[float]) -> JoystickState:
    left_x, left_y, right_x, right_y, left_trigger, right_trigger = axes
    return JoystickState(
        GAMEPAD,
        (left_x, left_y, (left_trigger - right_trigger) / 2, 0, 0, right_x, right_y, 0),
        hat_angle(*buttons[glfw.GAMEPAD_BUTTON_DPAD_UP :]),
        as_bits([buttons[index] for index in GAMEPAD_BUTTONS]),
    )


def joystick_state(
    buttons: Sequence[int], axes: Sequence[float], hats: Sequence[int]
) -> JoystickState:
    hat = hats[0] if hats else 0
    return JoystickState(
        JOYSTICK,
        [axes[index] if index < len(axes) else 0 for index in JOYSTICK_AXES],
        hat_angle(*(hat >> bit & 1 for bit in range(4))),
        as_bits(buttons),
    )


def as_list(pointer_and_count: tuple[Any, int]) -> list[Any]:
    pointer, count = pointer_and_count
    return list(pointer[:count]) if count else []


def read_joystick(number: int) -> JoystickState:
    if gamepad := glfw.get_gamepad_state(number):
        return gamepad_state(gamepad.buttons, gamepad.axes)
    return joystick_state(
        as_list(glfw.get_joystick_buttons(number)),
        as_list(glfw.get_joystick_axes(number)),
        as_list(glfw.get_joystick_hats(number)),
    )


def read_joysticks() -> list[JoystickState]:
    """Return those that are plugged in, without gaps: programs expect the first at port 0."""
    numbers = range(glfw.JOYSTICK_LAST + 1)
    return [read_joystick(number) for number in numbers if glfw.joystick_present(number)]
