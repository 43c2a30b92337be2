"""The joysticks and gamepads that are plugged in."""

from abc import ABC, abstractmethod

from blitzrt.joystick_state import JoystickState, gamepad_state, joystick_state
from blitzrt.native import lib
from blitzrt.window.library import sdl

FULL_TILT = 32767
FULL_RUMBLE = 65535

# A, B, X, Y, the bumpers, Back, Start, the sticks, and up, right, down and left; by SDL's numbers.
GAMEPAD_BUTTONS = (0, 1, 2, 3, 9, 10, 4, 6, 7, 8, 11, 14, 12, 13)
FAMILIES = {
    sdl.SDL_CONTROLLER_TYPE_PS3: "playstation",
    sdl.SDL_CONTROLLER_TYPE_PS4: "playstation",
    sdl.SDL_CONTROLLER_TYPE_PS5: "playstation",
    sdl.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: "nintendo",
    sdl.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: "nintendo",
}


def tilt(value: int) -> float:
    return max(value / FULL_TILT, -1)


class Device(ABC):
    family: str | None = None
    """Whose names its buttons bear, unless those are an Xbox's."""

    def __init__(self, index: int) -> None:
        self._joystick = sdl.SDL_JoystickOpen(index)
        self._id = sdl.SDL_JoystickInstanceID(self._joystick) + 1
        self._has_rumbled = False
        self.name = (sdl.SDL_JoystickName(self._joystick) or b"Joystick").decode(errors="replace")

    @abstractmethod
    def read(self) -> JoystickState: ...

    def can_rumble(self) -> bool:
        return bool(sdl.SDL_JoystickHasRumble(self._joystick))

    def rumble(self, heavy: float, light: float, milliseconds: int = 0) -> None:
        """Strengths run from 0 to 1. Without a time it goes on."""
        self._has_rumbled = True
        strengths = round(heavy * FULL_RUMBLE), round(light * FULL_RUMBLE)
        sdl.SDL_JoystickRumble(self._joystick, *strengths, milliseconds)

    def close(self) -> None:
        if self._has_rumbled:
            self.rumble(0, 0)
        sdl.SDL_JoystickClose(self._joystick)


class Gamepad(Device):
    """A device whose controls SDL knows by name."""

    def __init__(self, index: int) -> None:
        super().__init__(index)
        self._gamepad = sdl.SDL_GameControllerOpen(index)
        self.family = FAMILIES.get(sdl.SDL_GameControllerGetType(self._gamepad))
        if name := sdl.SDL_GameControllerName(self._gamepad):
            self.name = name.decode(errors="replace")

    def read(self) -> JoystickState:
        axes = range(sdl.SDL_CONTROLLER_AXIS_MAX)
        return gamepad_state(
            self._id,
            [sdl.SDL_GameControllerGetButton(self._gamepad, button) for button in GAMEPAD_BUTTONS],
            [tilt(sdl.SDL_GameControllerGetAxis(self._gamepad, axis)) for axis in axes],
        )

    def close(self) -> None:
        sdl.SDL_GameControllerClose(self._gamepad)
        super().close()


class Joystick(Device):
    def __init__(self, index: int) -> None:
        super().__init__(index)
        self._buttons = range(
            min(sdl.SDL_JoystickNumButtons(self._joystick), lib.BB_JOYSTICK_BUTTONS)
        )
        self._axes = range(sdl.SDL_JoystickNumAxes(self._joystick))
        self._hats = range(sdl.SDL_JoystickNumHats(self._joystick))

    def read(self) -> JoystickState:
        return joystick_state(
            self._id,
            [sdl.SDL_JoystickGetButton(self._joystick, button) for button in self._buttons],
            [tilt(sdl.SDL_JoystickGetAxis(self._joystick, axis)) for axis in self._axes],
            [sdl.SDL_JoystickGetHat(self._joystick, hat) for hat in self._hats],
        )


class Joysticks:
    """Those that are plugged in. SDL leaves out touchpads and motion sensors."""

    def __init__(self) -> None:
        self._devices: dict[int, Device] = {}  # by SDL's id, oldest first
        sdl.SDL_InitSubSystem(sdl.SDL_INIT_GAMECONTROLLER)

    def close(self) -> None:
        """A motor would outlast the program."""
        while self._devices:
            self._devices.popitem()[1].close()

    def at(self, port: int) -> Device:
        """The port was last reported as filled."""
        return list(self._devices.values())[port]

    def report(self) -> None:
        """Ports have no gaps, since programs expect the first device at port 0."""
        ports_before = len(self._devices)
        self._follow_plugs()
        sdl.SDL_JoystickUpdate()
        states = [device.read() for device in self._devices.values()][: lib.BB_JOYSTICK_PORTS]
        gone = min(ports_before, lib.BB_JOYSTICK_PORTS) - len(states)
        for port, state in enumerate(states + [JoystickState()] * gone):
            state.report(port)

    def _follow_plugs(self) -> None:
        plugged = [sdl.SDL_JoystickGetDeviceInstanceID(i) for i in range(sdl.SDL_NumJoysticks())]
        for gone in self._devices.keys() - plugged:
            self._devices.pop(gone).close()
        for index, device in enumerate(plugged):
            if device not in self._devices:
                kind = Gamepad if sdl.SDL_IsGameController(index) else Joystick
                self._devices[device] = kind(index)
