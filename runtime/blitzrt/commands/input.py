"""The rare commands of include/blitz/commands/input.h. The rest are in the engine."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from blitzrt.encoding import encode
from blitzrt.errors import BlitzError
from blitzrt.key_script import KeyScript
from blitzrt.native import lib, slip
from blitzrt.window.preferences import Preferences

if TYPE_CHECKING:
    from blitzrt.window.joysticks import Device, Joysticks
    from blitzrt.window.window import Window

# From button 1 on, by a gamepad's family.
BUTTON_NAMES = {
    None: b"A B X Y LB RB Back Start LS RS Up Right Down Left LT RT",
    "playstation": b"Cross Circle Square Triangle L1 R1 Share Options L3 R3"
    b" Up Right Down Left L2 R2",
    "nintendo": b"B A Y X L R Minus Plus LS RS Up Right Down Left ZL ZR",
}


def set_lock(preferences: Preferences, get_window: Callable[[], Window], locks: bool) -> None:
    preferences.locks_mouse = locks
    if lib.bb_has_window():
        get_window().pointer.confine(locks)


def lock_mouse(preferences: Preferences, get_window: Callable[[], Window]) -> None:
    set_lock(preferences, get_window, True)


def unlock_mouse(preferences: Preferences, get_window: Callable[[], Window]) -> None:
    set_lock(preferences, get_window, False)


def mouse_locked(preferences: Preferences) -> int:
    return preferences.locks_mouse


def real_device(
    command: str, key_script: KeyScript, get_joysticks: Callable[[], Joysticks], port: int
) -> Device | None:
    if not 0 <= port < lib.BB_JOYSTICK_PORTS:
        slip(command, f"ports run from 0 to {lib.BB_JOYSTICK_PORTS - 1}, so {port} is always empty")
    is_real = lib.bb_JoyConnected(port) and not key_script.has_gamepads
    return get_joysticks().at(port) if is_real else None


def joy_name(key_script: KeyScript, get_joysticks: Callable[[], Joysticks], port: int) -> bytes:
    if device := real_device("JoyName", key_script, get_joysticks, port):
        return encode(device.name)
    return b"Scripted gamepad" if key_script.has_gamepads and lib.bb_JoyConnected(port) else b""


def gamepad_button_name(
    key_script: KeyScript, get_joysticks: Callable[[], Joysticks], button: int, port: int
) -> bytes:
    device = real_device("GamepadButtonName", key_script, get_joysticks, port)
    names = BUTTON_NAMES[device.family if device else None].split()
    if not 1 <= button <= len(names):
        raise BlitzError(f"a gamepad's buttons run from 1 to {len(names)}, so there is no {button}")
    return names[button - 1]


def strength(wanted: float) -> float:
    return min(wanted, 1) if wanted > 0 else 0  # NaN too


def joy_vibrate(
    key_script: KeyScript,
    get_joysticks: Callable[[], Joysticks],
    port: int,
    left: float,
    right: float,
    millisecs: int,
) -> None:
    if millisecs < 0:
        raise BlitzError(f"the time cannot be negative, as {millisecs} is")
    if device := real_device("JoyVibrate", key_script, get_joysticks, port):
        device.rumble(strength(left), strength(right), millisecs)


def stop_joy_vibrate(
    key_script: KeyScript, get_joysticks: Callable[[], Joysticks], port: int
) -> None:
    if device := real_device("StopJoyVibrate", key_script, get_joysticks, port):
        device.rumble(0, 0)


def joy_can_vibrate(
    key_script: KeyScript, get_joysticks: Callable[[], Joysticks], port: int
) -> int:
    device = real_device("JoyCanVibrate", key_script, get_joysticks, port)
    return device is not None and device.can_rumble()
