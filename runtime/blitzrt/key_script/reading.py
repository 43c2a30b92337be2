"""The items of a script."""

import os
import re
from dataclasses import dataclass
from typing import NamedTuple

from blitzrt.errors import BlitzError
from blitzrt.native import ffi, lib

NUMBER = r"\s*\+?(\d{1,18}) *"
STROKE = re.compile(rf" *([^@]*)@{NUMBER}(?:-{NUMBER})?", re.A)
GAMEPAD = re.compile(r"(?:(\d\d?):)?j(?:(\d\d?)|([a-z]+)=([-+]?(?:\d*\.)?\d+)|off) *", re.A)
LARGEST = 2**31 - 1
STICKS, TRIGGERS = ("x", "y", "rx", "ry"), ("lt", "rt")
GAMEPAD_BUTTONS = 14  # the triggers follow


@dataclass(frozen=True)
class Key:
    scan_code: int


@dataclass(frozen=True)
class MouseButton:
    number: int


@dataclass(frozen=True)
class Pointer:
    x: int
    y: int


@dataclass(frozen=True)
class Close:
    pass


@dataclass(frozen=True)
class GamepadControl:
    port: int
    control: int | str
    """A button's number, an axis's name, or "off" for the plug."""
    value: float = 1


Action = Key | MouseButton | Pointer | Close | GamepadControl


class Stroke(NamedTuple):
    action: Action
    frames: range


def read_gamepad_control(match: re.Match[str]) -> GamepadControl | None:
    port, button, axis = int(match[1] or 0), match[2], match[3]
    if port >= lib.BB_JOYSTICK_PORTS:
        return None
    if button:
        controls = dict(enumerate([*range(1, GAMEPAD_BUTTONS + 1), *TRIGGERS], 1))
        return GamepadControl(port, controls[int(button)]) if int(button) in controls else None
    if axis:
        value, lowest = float(match[4]), -1 if axis in STICKS else 0
        is_possible = axis in STICKS + TRIGGERS and lowest <= value <= 1
        return GamepadControl(port, axis, value) if is_possible else None
    return GamepadControl(port, "off")


def read_action(text: str) -> Action | None:
    if match := re.fullmatch(NUMBER, text, re.A):
        return Key(int(match[1])) if 1 <= int(match[1]) <= 255 else None
    if match := re.fullmatch(f"m{NUMBER}", text, re.A):
        return MouseButton(int(match[1])) if 1 <= int(match[1]) <= 8 else None
    if match := re.fullmatch(f"x{NUMBER}y{NUMBER}", text, re.A):
        x, y = map(int, match.groups())
        return Pointer(x, y) if max(x, y) <= LARGEST else None
    if match := GAMEPAD.fullmatch(text):
        return read_gamepad_control(match)
    return Close() if text.rstrip(" ") == "close" else None


def read_stroke(text: str) -> Stroke:
    if (match := STROKE.fullmatch(text)) and (action := read_action(match[1])):
        first, last = int(match[2]), int(match[3] or match[2])
        if 1 <= first <= last <= LARGEST:
            return Stroke(action, range(first, last + 1))
    raise BlitzError(
        "BLITZLLVM_KEYS must be like 28@5,200@20-80,x320y240@90,m1@91,j1@92,jx=-0.5@93,close@99: "
        "scan codes from 1 to 255, places for the pointer, mouse buttons from 1 to 8, a gamepad's "
        "buttons from 1 to 16, its sticks (jx, jy, jrx, jry) from -1 to 1, its triggers (jlt, jrt) "
        "from 0 to 1, joff or close, each at a frame or a range of frames counted from 1; "
        f'not "{text}"'
    )


def read_variable() -> list[Stroke]:
    if not lib.bb_settings.keys:
        return []
    text = os.fsdecode(ffi.string(lib.bb_settings.keys))
    return [read_stroke(item) for item in text.removesuffix(",").split(",")]
