"""The icon and the displays. The rest of include/blitz/commands/window.h is in the engine."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from blitzrt.encoding import decode, encode
from blitzrt.native import lib, note
from blitzrt.window.displays import Display, displays
from blitzrt.window.preferences import Preferences

if TYPE_CHECKING:
    from blitzrt.window.window import Window


def app_icon(preferences: Preferences, get_window: Callable[[], Window], file: bytes) -> int:
    from blitzrt.window.icon import read_icon

    if (icon := read_icon(file)) is None:
        return 0
    preferences.icon = icon
    if lib.bb_has_window():
        get_window().set_icon(icon)
    return 1


def message_box(title: bytes, text: bytes) -> None:
    from blitzrt.window.dialog import has_a_player, show_message

    if (
        lib.bb_settings.headless
        or not has_a_player()
        or not show_message(decode(title), decode(text))
    ):
        note(f"{decode(title)}: {decode(text)}")


def numbered(display: int) -> Display:
    """A wrong number is no slip, since a display can be unplugged at any time."""
    return dict(enumerate(displays(), 1)).get(display, Display())


def count_displays() -> int:
    return len(displays())


def primary_display() -> int:
    return 1


def display_name(display: int) -> bytes:
    return encode(numbered(display).name)


def display_width(display: int) -> int:
    return numbered(display).width


def display_height(display: int) -> int:
    return numbered(display).height


def display_refresh_rate(display: int) -> int:
    return numbered(display).refresh_rate


def display_scale(display: int) -> float:
    return numbered(display).scale


def get_window_display(preferences: Preferences, get_window: Callable[[], Window]) -> int:
    return 1 + (get_window().monitor.index if lib.bb_has_window() else preferences.first_monitor)


def set_window_display(
    preferences: Preferences, get_window: Callable[[], Window], display: int
) -> None:
    if 1 <= display <= count_displays() and display != get_window_display(preferences, get_window):
        preferences.first_monitor = display - 1
        if lib.bb_has_window():
            get_window().move_to(display - 1)


def desktop_width(preferences: Preferences, get_window: Callable[[], Window]) -> int:
    return display_width(get_window_display(preferences, get_window))


def desktop_height(preferences: Preferences, get_window: Callable[[], Window]) -> int:
    return display_height(get_window_display(preferences, get_window))


def dpi_scale_x(preferences: Preferences, get_window: Callable[[], Window]) -> float:
    return display_scale(get_window_display(preferences, get_window))


dpi_scale_y = dpi_scale_x
