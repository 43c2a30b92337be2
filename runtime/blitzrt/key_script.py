"""BLITZLLVM_KEYS: keys of a US keyboard that are held during given frames, and the mouse."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from blitzrt.errors import BlitzError
from blitzrt.native import lib

NUMBER = r"\s*\+?(\d{1,18}) *"
STROKE = re.compile(rf" *(?:{NUMBER}|m{NUMBER}|x{NUMBER}y{NUMBER})@{NUMBER}(?:-{NUMBER})?", re.A)
LARGEST = 2**31 - 1
SHIFT_KEYS = (42, 54)
# Each row counts up from its scan code. Keys that type nothing visible are left to the keyboard.
PLAIN_ROWS = {2: b"1234567890-=", 16: b"qwertyuiop[]", 30: b"asdfghjkl;'`", 43: b"\\zxcvbnm,./"}
SHIFTED_ROWS = {2: b"!@#$%^&*()_+", 16: b"QWERTYUIOP{}", 30: b'ASDFGHJKL:"~', 43: b"|ZXCVBNM<>?"}
EITHER_WAY, KEYPAD = {55: b"*", 57: b" "}, {71: b"789-456+1230."}
PLAIN, SHIFTED = (
    {key: byte for first, row in rows.items() for key, byte in enumerate(row, first)}
    for rows in (PLAIN_ROWS | EITHER_WAY | KEYPAD, SHIFTED_ROWS | EITHER_WAY)
)


class Action(NamedTuple):
    """Has one of these."""

    key: int | None = None
    mouse_button: int | None = None
    pointer: tuple[int, int] | None = None


class Stroke(NamedTuple):
    action: Action
    frames: range


def read_stroke(text: str) -> Stroke | None:
    if not (match := STROKE.fullmatch(text)):
        return None
    key, button, x, y, first, last = (int(digits or -1) for digits in match.groups())
    frames = range(first, (first if last < 0 else last) + 1)
    if first < 1 or not frames or max(x, y, frames[-1]) > LARGEST:
        return None
    if x >= 0:
        return Stroke(Action(pointer=(x, y)), frames)
    if 1 <= button <= 8:
        return Stroke(Action(mouse_button=button), frames)
    return Stroke(Action(key=key), frames) if 1 <= key <= 255 else None


def read_strokes(text: str) -> Iterator[Stroke]:
    for item in text.removesuffix(",").split(","):
        if not (stroke := read_stroke(item)):
            raise BlitzError(
                "BLITZLLVM_KEYS must be like 28@5,200@20-80,x320y240@90,m1@91: scan codes from 1 "
                "to 255, places for the pointer or mouse buttons from 1 to 8, each at a frame or "
                f'a range of frames counted from 1; not "{text}"'
            )
        yield stroke


class KeyScript:
    def __init__(self, text: str) -> None:
        self._strokes = list(read_strokes(text))
        self._beginning: dict[int, list[Action]] = {}  # by frame
        self._ending: dict[int, list[Action]] = {}
        for action, frames in self._strokes:
            self._beginning.setdefault(frames[0], []).append(action)
            self._ending.setdefault(frames[-1], []).append(action)

    def begin(self, frame: int) -> None:
        for action in self._beginning.get(frame, ()):
            # Each stroke is a hit of its own, even during another of the same key.
            self._release(action)
            self._press(action, frame)

    def end(self, frame: int) -> None:
        for action in self._ending.get(frame, ()):
            if not self._is_held(action, frame, frame + 1):
                self._release(action)

    def _is_held(self, action: Action, first: int, last: int) -> bool:
        return any(
            held == action and first in frames and last in frames for held, frames in self._strokes
        )

    def _press(self, action: Action, frame: int) -> None:
        if action.pointer:
            lib.bb_report_mouse_position(*action.pointer)
        elif action.key:
            lib.bb_report_key(action.key, True, False)
            is_shifted = any(self._is_held(Action(key), frame, frame) for key in SHIFT_KEYS)
            if byte := (SHIFTED if is_shifted else PLAIN).get(action.key):
                lib.bb_report_typing(byte)
        elif action.mouse_button is not None:
            lib.bb_report_mouse_button(action.mouse_button, True)

    def _release(self, action: Action) -> None:
        if action.key:
            lib.bb_report_key(action.key, False, False)
        elif action.mouse_button:
            lib.bb_report_mouse_button(action.mouse_button, False)
