"""The monitors."""

from blitzrt.window.area import Area
from blitzrt.window.library import sdl
from blitzrt.window.platform import WindowSystem, window_system

USUAL_REFRESH_RATE = 60


class Monitor:
    """Without an index it is the one that the window is on, or until then the primary one."""

    def __init__(self, system: WindowSystem, index: int | None = None) -> None:
        self._system = system
        if index is None:
            index = max(sdl.SDL_GetWindowDisplayIndex(system.game_window), 0)
        self.index = index

    @property
    def name(self) -> str:
        name: bytes = sdl.SDL_GetDisplayName(self.index) or b""
        return name.decode(errors="replace") or f"Display {self.index + 1}"

    @property
    def scale(self) -> float:
        return self._system.monitor_scale(self.index)

    @property
    def area(self) -> Area:
        area = sdl.SDL_Rect()
        sdl.SDL_GetDisplayBounds(self.index, area)
        return Area(area.x, area.y, area.w, area.h)

    @property
    def work_area(self) -> Area:
        """What panels and docks leave."""
        area = sdl.SDL_Rect()
        sdl.SDL_GetDisplayUsableBounds(self.index, area)
        return Area(area.x, area.y, area.w, area.h) if min(area.w, area.h) > 0 else self.area

    @property
    def size_in_pixels(self) -> tuple[int, int]:
        mode = self._system.monitor_mode(self.index)
        return mode.w, mode.h

    @property
    def refresh_rate(self) -> int:
        return self._system.monitor_mode(self.index).refresh_rate or USUAL_REFRESH_RATE


def monitors() -> list[Monitor]:
    system = window_system()
    return [Monitor(system, i) for i in range(sdl.SDL_GetNumVideoDisplays())] if system else []
