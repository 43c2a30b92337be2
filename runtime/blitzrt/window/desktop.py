"""The desktop and the program's window on it, by handle, as Windows shows them to a program.

On Windows the handles are the system's own, so that its other functions take them too. A headless
run has a window in the top left corner of its one display, and never loads SDL.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from blitzrt.native import lib
from blitzrt.platform import system
from blitzrt.window.area import Area
from blitzrt.window.displays import HEADLESS
from blitzrt.window.virtual_keys import US_LAYOUT, with_letters_at

if TYPE_CHECKING:
    from blitzrt.window.window import Window

# For where the system has none to give.
DESKTOP_HANDLE, WINDOW_HANDLE = 0x10010, 0x7FFF0010


def has_display() -> bool:
    if not lib.bb_expects_display():
        return False
    from blitzrt.window.platform import window_system

    return window_system() is not None


def monitor_areas() -> list[Area]:
    """The primary one comes first."""
    if not has_display():
        return [Area(0, 0, HEADLESS.width, HEADLESS.height)]
    from blitzrt.window.monitor import monitors

    return [monitor.area for monitor in monitors()]


class Desktop:
    def __init__(self, get_window: Callable[[], Window]) -> None:
        self._get_window = get_window
        self.handle = system.call_windows("user32", "GetDesktopWindow") or DESKTOP_HANDLE
        self.keys_seen_down: dict[int, bool] = {}
        """By virtual key, as the program was last told."""

    @cached_property
    def window_handle(self) -> int:
        """It is 0 for a program without graphics."""
        if not lib.bb_is_graphical:
            return 0
        if system.HAS_WINDOWS_API and has_display():
            return self._get_window().native_handle
        return WINDOW_HANDLE

    def is_own(self, handle: int) -> bool:
        return handle != 0 and handle == self.window_handle

    def window(self) -> Window | None:
        """Return it open, as Blitz3D's is from the start, unless there is none."""
        if lib.bb_is_graphical:
            lib.bb_InFocus()  # which opens it
        return self._get_window() if lib.bb_has_window() else None

    def is_visible(self) -> bool:
        window = self.window()
        return not window or window.frame.is_visible

    def inside(self) -> Area:
        if window := self.window():
            return window.frame.area()
        return Area(0, 0, lib.bb_GraphicsWidth(), lib.bb_GraphicsHeight())

    def borders(self) -> tuple[int, int, int, int]:
        window = self.window()
        return window.frame.borders() if window else (0, 0, 0, 0)

    def outside(self) -> Area:
        return self.inside().with_borders(*self.borders())

    def pointer(self) -> tuple[int, int]:
        """Over the window it is where MouseX and MouseY have it, in mouse-look and scripts too."""
        place = lib.bb_MouseX(), lib.bb_MouseY()
        if not (window := self.window()):
            return place
        if not lib.bb_settings.keys and (elsewhere := window.pointer.on_desktop()):
            return elsewhere
        inside, (x, y) = window.frame.area(), window.pointer.in_window(*place)
        return inside.x + x, inside.y + y

    @cached_property
    def layout(self) -> dict[int, int]:
        """The virtual key of each scan code."""
        if not has_display():
            return US_LAYOUT
        from blitzrt.window.keyboard import letter_places

        return with_letters_at(letter_places())
