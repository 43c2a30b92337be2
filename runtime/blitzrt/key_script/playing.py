"""Reports a script's strokes to the engine, as a window would. The keyboard is a US one."""

from itertools import count

from blitzrt.joystick_state import JoystickState, gamepad_state
from blitzrt.key_script.reading import (
    GAMEPAD_BUTTONS,
    STICKS,
    TRIGGERS,
    Action,
    Close,
    GamepadControl,
    Key,
    MouseButton,
    Pointer,
    Stroke,
)
from blitzrt.native import lib

SHIFT_KEYS = (42, 54)
# Each row counts up from its scan code. Keys that type nothing visible are left to the keyboard.
PLAIN_ROWS = {2: b"1234567890-=", 16: b"qwertyuiop[]", 30: b"asdfghjkl;'`", 43: b"\\zxcvbnm,./"}
SHIFTED_ROWS = {2: b"!@#$%^&*()_+", 16: b"QWERTYUIOP{}", 30: b'ASDFGHJKL:"~', 43: b"|ZXCVBNM<>?"}
EITHER_WAY, KEYPAD = {55: b"*", 57: b" "}, {71: b"789-456+1230."}
PLAIN, SHIFTED = (
    {key: byte for first, row in rows.items() for key, byte in enumerate(row, first)}
    for rows in (PLAIN_ROWS | EITHER_WAY | KEYPAD, SHIFTED_ROWS | EITHER_WAY)
)

device_ids = count(1)


class ScriptedGamepad:
    def __init__(self, port: int) -> None:
        self._port = port
        self._id = 0  # while it is unplugged
        self.held: list[GamepadControl] = []
        """Of those that hold one axis, the last counts."""

    def report(self) -> None:
        values = {each.control: each.value for each in self.held}
        self._id = 0 if "off" in values else self._id or next(device_ids)
        buttons = [number in values for number in range(1, GAMEPAD_BUTTONS + 1)]
        axes = [values.get(name, 0) for name in STICKS + TRIGGERS]
        state = gamepad_state(self._id, buttons, axes) if self._id else JoystickState()
        state.report(self._port)


class KeyScript:
    def __init__(self, strokes: list[Stroke]) -> None:
        self._strokes = strokes
        self._beginning: dict[int, list[Action]] = {}  # by frame
        self._ending: dict[int, list[Action]] = {}
        for action, frames in strokes:
            self._beginning.setdefault(frames[0], []).append(action)
            self._ending.setdefault(frames[-1], []).append(action)
        ports = [action.port for action, _ in strokes if isinstance(action, GamepadControl)]
        self._gamepads = [ScriptedGamepad(port) for port in range(max(ports, default=-1) + 1)]
        self.has_gamepads = bool(ports)

    def begin(self, frame: int) -> None:
        for action in self._beginning.get(frame, ()):
            # Each stroke is a hit of its own, even during another of the same key.
            self._release(action)
            self._press(action, frame)
        for gamepad in self._gamepads:
            gamepad.report()

    def end(self, frame: int) -> None:
        for action in self._ending.get(frame, ()):
            if not self._is_held(action, frame, frame + 1):
                self._release(action)

    def _is_held(self, action: Action, first: int, last: int) -> bool:
        return any(
            held == action and first in frames and last in frames for held, frames in self._strokes
        )

    def _press(self, action: Action, frame: int) -> None:
        match action:
            case Key(scan_code):
                lib.bb_report_key(scan_code, True, False)
                is_shifted = any(self._is_held(Key(key), frame, frame) for key in SHIFT_KEYS)
                if byte := (SHIFTED if is_shifted else PLAIN).get(scan_code):
                    lib.bb_report_typing(byte)
            case MouseButton(number):
                lib.bb_report_mouse_button(number, True)
            case Pointer(x, y):
                lib.bb_report_mouse_position(x, y)
            case Close():
                lib.bb_report_close_request()
            case GamepadControl(port):
                self._gamepads[port].held.append(action)

    def _release(self, action: Action) -> None:
        match action:
            case Key(scan_code):
                lib.bb_report_key(scan_code, False, False)
            case MouseButton(number):
                lib.bb_report_mouse_button(number, False)
            case GamepadControl(port) if action in self._gamepads[port].held:
                self._gamepads[port].held.remove(action)
                self._gamepads[port].report()
