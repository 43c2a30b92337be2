"""The host's end of include/blitz/typing.h."""

from blitzrt.native import CData
from blitzrt.window import clipboard
from blitzrt.window.keyboard import place_choices
from blitzrt.window.window import Window


def place_input_method(window: Window, area: CData) -> None:
    in_window = window.pointer.in_window
    place_choices(in_window(area.left, area.top), in_window(area.right, area.bottom))


def read_clipboard() -> bytes:
    return clipboard.read()


def write_clipboard(text: bytes) -> None:
    clipboard.write(text)
