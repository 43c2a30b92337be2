"""The monitor that the window is on."""

from typing import NamedTuple

from blitzrt.window.library import sdl
from blitzrt.window.platform import WindowSystem

USUAL_REFRESH_RATE = 60
WINDOW_ID = 1  # SDL counts from there, and a program has one window


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Monitor:
    """The primary one, until there is a window."""

    def __init__(self, system: WindowSystem) -> None:
        self._system = system
        self._index = max(sdl.SDL_GetWindowDisplayIndex(sdl.SDL_GetWindowFromID(WINDOW_ID)), 0)

    @property
    def area(self) -> Area:
        area = sdl.SDL_Rect()
        sdl.SDL_GetDisplayBounds(self._index, area)
        return Area(area.x, area.y, area.w, area.h)

    @property
    def work_area(self) -> Area:
        """What panels and docks leave."""
        area = sdl.SDL_Rect()
        sdl.SDL_GetDisplayUsableBounds(self._index, area)
        return Area(area.x, area.y, area.w, area.h) if min(area.w, area.h) > 0 else self.area

    @property
    def size_in_pixels(self) -> tuple[int, int]:
        mode = self._system.monitor_mode(self._index)
        return mode.w, mode.h

    @property
    def refresh_rate(self) -> int:
        return self._system.monitor_mode(self._index).refresh_rate or USUAL_REFRESH_RATE
