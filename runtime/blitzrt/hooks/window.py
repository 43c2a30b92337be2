"""The host's end of include/blitz/window.h."""

from blitzrt.host import Host
from blitzrt.native import CData, ffi
from blitzrt.window.dialog import show_error
from blitzrt.window.platform import window_system
from blitzrt.window.window import title

GAMMA_TABLE_SIZE = 256 * 3


def open_window(host: Host, mode: CData) -> bool:
    if not window_system():
        return False
    host.window.set_mode(mode)
    return True


def retitle_window(host: Host) -> None:
    host.window.retitle()


def present_canvas(host: Host, canvas: CData, vsync: bool, gamma: CData) -> None:
    host.window.present(
        canvas, vsync, bytes(ffi.buffer(gamma, GAMMA_TABLE_SIZE)) if gamma else None
    )


def poll_window(host: Host, with_joysticks: bool) -> bool:
    return host.window.poll(with_joysticks)


def move_pointer(host: Host, x: int, y: int) -> bool:
    return host.window.pointer.move(x, y)


def capture_pointer(host: Host, wanted: bool) -> None:
    host.window.pointer.capture(wanted)


def show_pointer(host: Host, visible: bool) -> None:
    host.window.pointer.show(visible)


def show_error_dialog(_host: Host, text: CData) -> None:
    show_error(title(), ffi.string(text).decode(errors="replace"))
