"""The controls of joysticks and gamepads, laid out as DirectInput shows them to Blitz3D."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from blitzrt.native import ffi, lib

# Linux has X, Y, Z, the three turns and then the sliders; Blitz has the sliders before the turns.
JOYSTICK_AXES = (0, 1, 2, 6, 7, 3, 4, 5)


class JoystickState(NamedTuple):
    """The fields of BBJoystickState. The defaults are those of an empty port."""

    type: int = 0
    axes: Sequence[float] = ()
    hat: int = 0
    buttons: int = 0
    triggers: Sequence[float] = ()
    id: int = 0

    def report(self, port: int) -> None:
        lib.bb_report_joystick(port, ffi.new("BBJoystickState *", self))


def hat_angle(up: int, right: int, down: int, left: int) -> int:
    if up == down and right == left:
        return -1
    return round(math.degrees(math.atan2(right - left, up - down))) % 360


def as_bits(buttons: Sequence[int]) -> int:
    return sum(1 << index for index, held in enumerate(buttons[: lib.BB_JOYSTICK_BUTTONS]) if held)


def gamepad_state(device: int, buttons: Sequence[int], axes: Sequence[float]) -> JoystickState:
    """The last four buttons are the direction pad, clockwise from up."""
    left_x, left_y, right_x, right_y, left_trigger, right_trigger = axes
    return JoystickState(
        lib.BB_JOYSTICK_GAMEPAD,
        (left_x, left_y, left_trigger - right_trigger, 0, 0, right_x, right_y, 0),
        hat_angle(*buttons[-4:]),
        as_bits(buttons[:-4]),
        (left_trigger, right_trigger),
        device,
    )


def joystick_state(
    device: int, buttons: Sequence[int], axes: Sequence[float], hats: Sequence[int]
) -> JoystickState:
    hat = hats[0] if hats else 0
    return JoystickState(
        lib.BB_JOYSTICK_OTHER,
        [axes[index] if index < len(axes) else 0 for index in JOYSTICK_AXES],
        hat_angle(*(hat >> bit & 1 for bit in range(4))),
        as_bits(buttons),
        id=device,
    )
