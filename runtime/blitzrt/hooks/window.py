"""The host's end of include/blitz/window.h."""

from blitzrt.host import Host
from blitzrt.native import CData, ffi
from blitzrt.window.library import start

GAMMA_TABLE_SIZE = 256 * 3


def open_window(host: Host, mode: CData) -> int:
    return host.window.set_mode(mode) if start() else 0


def retitle_window(host: Host) -> None:
    host.window.retitle()


def present_canvas(host: Host, canvas: CData, vsync: bool, gamma: CData) -> None:
    host.window.present(
        canvas, vsync, bytes(ffi.buffer(gamma, GAMMA_TABLE_SIZE)) if gamma else None
    )


def poll_window(host: Host, with_joysticks: bool) -> bool:
    return host.window.poll(with_joysticks)


def move_pointer(host: Host, x: int, y: int) -> None:
    host.window.move_pointer(x, y)


def show_pointer(host: Host, visible: bool) -> None:
    host.window.show_pointer(visible)
