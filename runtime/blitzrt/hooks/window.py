"""The host's end of include/blitz/window.h."""

from collections.abc import Callable

from blitznative.constants import BB_GAMMA_LEVELS

from blitzrt.native import CData, ffi
from blitzrt.window.joysticks import Joysticks
from blitzrt.window.platform import window_system
from blitzrt.window.window import Window

GAMMA_TABLE_SIZE = 3 * BB_GAMMA_LEVELS


def open_window(get_window: Callable[[], Window], mode: CData) -> bool:
    if not window_system():
        return False
    get_window().set_mode(mode)
    return True


def adjust_window(window: Window, mode: CData) -> None:
    window.adjust(mode)


def retitle_window(window: Window) -> None:
    window.retitle()


def present_canvas(window: Window, canvas: CData, vsync: bool, gamma: CData) -> None:
    window.present(canvas, vsync, bytes(ffi.buffer(gamma, GAMMA_TABLE_SIZE)) if gamma else None)


def poll_window(
    window: Window, get_joysticks: Callable[[], Joysticks], with_joysticks: bool
) -> None:
    window.poll()
    if with_joysticks:
        get_joysticks().report()


def move_pointer(window: Window, x: int, y: int) -> bool:
    return window.pointer.move(x, y)


def capture_pointer(window: Window, wanted: bool) -> None:
    window.pointer.capture(wanted)


def show_pointer(window: Window, visible: bool) -> None:
    window.pointer.show(visible)
