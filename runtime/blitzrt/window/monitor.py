"""The monitor that the window is on."""

from typing import NamedTuple

from blitzrt.window.library import sdl
from blitzrt.window.system import is_wayland

USUAL_REFRESH_RATE = 60
WINDOW_ID = 1  # SDL counts from there, and a program has one window


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Monitor:
    """The primary one, until there is a window."""

    def __init__(self) -> None:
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
        largest = sdl.SDL_DisplayMode()
        if is_wayland() and sdl.SDL_GetDisplayMode(self._index, 0, largest) == 0:
            return largest.w, largest.h
        return self.area[2:]

    @property
    def refresh_rate(self) -> int:
        mode = sdl.SDL_DisplayMode()
        sdl.SDL_GetDesktopDisplayMode(self._index, mode)
        return mode.refresh_rate or USUAL_REFRESH_RATE
