"""The window's place, size and border."""

from ctypes import c_int

from blitzrt.native import CData, lib
from blitzrt.window.area import Area
from blitzrt.window.library import Handle, pixel_size_of, sdl
from blitzrt.window.monitor import Monitor
from blitzrt.window.platform import WindowSystem

Size = tuple[int, int]


def enlarged(size: Size, scale: float, room: Area) -> Size:
    """A window is enlarged only as far as it fits, and is never shrunk."""
    scale = max(1, min(scale, room.width / size[0], room.height / size[1]))
    return round(size[0] * scale), round(size[1] * scale)


def centred(size: Size, on: Area, room: Area) -> Area:
    """As much of it as possible lies in the room, and its top left corner always does."""
    width, height = size
    x = min(on.x + (on.width - width) // 2, room.x + room.width - width)
    y = min(on.y + (on.height - height) // 2, room.y + room.height - height)
    return Area(max(x, room.x), max(y, room.y), width, height)


class Frame:
    def __init__(self, window: Handle, system: WindowSystem) -> None:
        self._window = window
        self._system = system
        self._style: int = lib.BB_WINDOW_FIXED
        self._screen_size = 1, 1
        self._area_before: Area | None = None  # the window came to fill its monitor
        self._was_maximized = False
        self._next_monitor: Monitor | None = None
        """To fill after one more picture, since Wayland leaves a full screen only with one."""

    @property
    def monitor(self) -> Monitor:
        return self._next_monitor or Monitor(self._system)

    def size_in_pixels(self) -> Size:
        return pixel_size_of(self._window)

    def set_mode(self, mode: CData) -> None:
        self._start_on(self._take_on(mode))

    def move_to(self, monitor: Monitor) -> None:
        if self._system.allows_placing:
            self._leave_full_screen()
            sdl.SDL_RestoreWindow(self._window)
            self._start_on(monitor)
        elif self._has(sdl.SDL_WINDOW_FULLSCREEN) or self._next_monitor:
            self._leave_full_screen()
            self._next_monitor = monitor

    def put(self, area: Area) -> None:
        """Give the inside this place on the desktop. A full screen stays as it is."""
        if self._style == lib.BB_WINDOW_FULL_SCREEN:
            return
        if self._style == lib.BB_WINDOW_BORDERLESS and area == self.monitor.area:
            self._fill(self.monitor)
        elif area != self.area():
            self._area_before = None
            self._float(area)

    def borders(self) -> tuple[int, int, int, int]:
        """Return how thick the frame is on the left, top, right and bottom."""
        left, top, right, bottom = c_int(), c_int(), c_int(), c_int()
        if not self._has(sdl.SDL_WINDOW_BORDERLESS | sdl.SDL_WINDOW_FULLSCREEN):
            sdl.SDL_GetWindowBordersSize(self._window, top, left, bottom, right)
        return left.value, top.value, right.value, bottom.value

    @property
    def is_visible(self) -> bool:
        return not self._has(sdl.SDL_WINDOW_HIDDEN)

    def show(self, visible: bool) -> None:
        (sdl.SDL_ShowWindow if visible else sdl.SDL_HideWindow)(self._window)

    def minimize(self) -> None:
        sdl.SDL_MinimizeWindow(self._window)

    def maximize(self) -> None:
        if self._style == lib.BB_WINDOW_RESIZABLE:
            sdl.SDL_MaximizeWindow(self._window)
        else:  # SDL would refuse
            borders, monitor = self.borders(), self.monitor
            self.put(monitor.work_area.within(*borders) if any(borders) else monitor.area)

    def restore(self) -> None:
        sdl.SDL_RestoreWindow(self._window)

    def keep_on_top(self, wanted: bool) -> None:
        sdl.SDL_SetWindowAlwaysOnTop(self._window, wanted)

    def on_picture_shown(self) -> None:
        if self._next_monitor:
            self._fill(self._next_monitor)
            self._next_monitor = None

    def adjust(self, mode: CData) -> None:
        """Take on a new style or a new size, with the least disturbance."""
        is_sized_by_player = self._is_sized_by_player()
        keeps_style, monitor = mode.style == self._style, self._take_on(mode)
        is_full = self._has(sdl.SDL_WINDOW_FULLSCREEN)
        if not is_full:
            self._area_before = self.area()
            self._was_maximized = self._has(sdl.SDL_WINDOW_MAXIMIZED)
        if self._should_fill(monitor):
            self._fill(monitor)
        elif keeps_style and not is_full:
            is_kept = self._was_maximized or is_sized_by_player
            if not is_kept and self._screen_size != self.size_in_pixels():
                self._place(self._fitted(monitor))
        elif self._style != lib.BB_WINDOW_RESIZABLE or not self._area_before:
            self._float(self._fitted(monitor))
        elif self._was_maximized:
            self._leave_full_screen()
            sdl.SDL_MaximizeWindow(self._window)
        else:
            self._float(self._area_before)

    def _is_sized_by_player(self) -> bool:
        """Whether it has any other size than the screen gives it."""
        return (
            self._style == lib.BB_WINDOW_RESIZABLE
            and self.size_in_pixels() != self._screen_size
            and self.area()[2:] != self._fitted(self.monitor)[2:]
        )

    def _take_on(self, mode: CData) -> Monitor:
        """Return the monitor that the mode is meant for."""
        self._style, self._screen_size = mode.style, (mode.width, mode.height)
        monitor, self._next_monitor = self.monitor, None
        return monitor

    def _start_on(self, monitor: Monitor) -> None:
        self._area_before, self._was_maximized = None, False
        if self._should_fill(monitor):
            self._fill(monitor)
        else:
            self._float(self._fitted(monitor))

    def _should_fill(self, monitor: Monitor) -> bool:
        # No other way of asking puts a window over the desktop's panels.
        if self._style == lib.BB_WINDOW_BORDERLESS:
            return self._screen_size == monitor.size_in_pixels
        return bool(self._style == lib.BB_WINDOW_FULL_SCREEN)

    def _fitted(self, monitor: Monitor) -> Area:
        room, scale = monitor.work_area, 1 if self._system.scales_windows else monitor.scale
        return centred(enlarged(self._screen_size, scale, room), self._area_before or room, room)

    def _fill(self, monitor: Monitor) -> None:
        if not self._has(sdl.SDL_WINDOW_FULLSCREEN):
            if not self._will_be_restored():
                self._place(monitor.area)  # without a window manager, nothing else would
            if not self._system.allows_placing:
                # SDL chooses the monitor by where it believes the window to be.
                sdl.SDL_SetWindowPosition(self._window, monitor.area.x, monitor.area.y)
            sdl.SDL_SetWindowFullscreen(self._window, sdl.SDL_WINDOW_FULLSCREEN_DESKTOP)
            sdl.SDL_DisableScreenSaver()

    def _leave_full_screen(self) -> None:
        sdl.SDL_EnableScreenSaver()
        sdl.SDL_SetWindowFullscreen(self._window, 0)

    def _float(self, area: Area) -> None:
        self._leave_full_screen()
        sdl.SDL_RestoreWindow(self._window)
        sdl.SDL_SetWindowBordered(self._window, self._style != lib.BB_WINDOW_BORDERLESS)
        sdl.SDL_SetWindowResizable(self._window, self._style == lib.BB_WINDOW_RESIZABLE)
        # Under X11, placing it again would shift it by its title bar each time.
        is_there = area == self._area_before and self._will_be_restored()
        if not is_there or self._was_maximized or self._system.restyles_when_placed:
            self._place(area)

    def _will_be_restored(self) -> bool:
        """Whether the desktop knows where the window belongs after a full screen."""
        return self._area_before is not None and self._system.has_window_manager()

    def area(self) -> Area:
        x, y, width, height = c_int(), c_int(), c_int(), c_int()
        sdl.SDL_GetWindowPosition(self._window, x, y)
        sdl.SDL_GetWindowSize(self._window, width, height)
        return Area(x.value, y.value, width.value, height.value)

    def _place(self, area: Area) -> None:
        sdl.SDL_SetWindowSize(self._window, area.width, area.height)
        if self._system.allows_placing:
            sdl.SDL_SetWindowPosition(self._window, area.x, area.y)

    def _has(self, flag: int) -> bool:
        return bool(sdl.SDL_GetWindowFlags(self._window) & flag)
