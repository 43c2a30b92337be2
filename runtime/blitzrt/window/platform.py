"""All that differs between window systems."""

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_int, c_ulong, c_void_p
from functools import cache, cached_property
from typing import Any, ClassVar

from blitzrt.errors import BlitzError
from blitzrt.window.library import Handle, pixel_size_of, sdl, set_hints

USUAL_DPI = 96


class WindowSystem(ABC):
    allows_placing: ClassVar[bool] = True
    """Whether a program may move its window and the pointer."""
    scales_windows: ClassVar[bool] = False
    """Whether the system enlarges windows by a monitor's scale, or leaves that to the program."""
    restyles_when_placed: ClassVar[bool] = False
    """Whether a window's new border takes effect only when the window is next placed."""
    types_shortcuts: ClassVar[bool] = True
    """Whether a key with Ctrl or Alt also comes as text, which has to be dropped."""
    has_only_latin_dialogs: ClassVar[bool] = False
    """Whether SDL's message boxes garble other scripts."""

    game_window: Handle = None
    """Once it has been made."""

    @abstractmethod
    def present_info(self, window: Handle) -> dict[str, Any]:
        """Describe a window as wgpu wants it."""

    def size_in_pixels(self, window: Handle) -> tuple[int, int]:
        return pixel_size_of(window)

    def can_show(self, window: Handle) -> bool:
        return True

    def has_window_manager(self) -> bool:
        return True

    def monitor_mode(self, index: int) -> Any:
        """Return an SDL_DisplayMode whose size is in pixels."""
        mode = sdl.SDL_DisplayMode()
        sdl.SDL_GetDesktopDisplayMode(index, mode)
        return mode

    @abstractmethod
    def monitor_scale(self, index: int) -> float:
        """Return how much the user wants things enlarged there."""


class X11(WindowSystem):
    has_only_latin_dialogs = True

    def __init__(self) -> None:
        self._xlib = ctypes.CDLL("libX11.so.6")
        self._xlib.XGetDefault.restype = ctypes.c_char_p
        self._xlib.XOpenDisplay.restype = c_void_p

    def present_info(self, window: Handle) -> dict[str, Any]:
        x11 = native_handles(window).x11
        return {"method": "screen", "platform": "x11", "window": x11.window, "display": x11.display}

    def size_in_pixels(self, window: Handle) -> tuple[int, int]:
        # The server is asked, since wgpu would abort on a window that has been destroyed.
        x11, width, height, unused = native_handles(window).x11, c_int(), c_int(), byref(c_ulong())
        results = unused, unused, unused, byref(width), byref(height), unused, unused
        self._xlib.XGetGeometry(c_void_p(x11.display), c_ulong(x11.window), *results)
        return width.value, height.value

    def monitor_scale(self, index: int) -> float:
        return self._scale

    def has_window_manager(self) -> bool:
        with self._connection() as connection:
            selection = f"WM_S{self._xlib.XDefaultScreen(connection)}".encode()
            atom = c_ulong(self._xlib.XInternAtom(connection, selection, False))
            return bool(self._xlib.XGetSelectionOwner(connection, atom))

    @contextmanager
    def _connection(self) -> Iterator[c_void_p]:
        """SDL lends its own only with a window."""
        if not (connection := c_void_p(self._xlib.XOpenDisplay(None))):
            raise BlitzError("the display was lost")
        try:
            yield connection
        finally:
            self._xlib.XCloseDisplay(connection)

    @cached_property
    def _scale(self) -> float:
        # SDL knows only the monitor's physical density, and not the setting.
        with self._connection() as connection:
            dpi = self._xlib.XGetDefault(connection, b"Xft", b"dpi")
        try:
            return float(dpi or USUAL_DPI) / USUAL_DPI
        except ValueError:
            return 1


class Wayland(WindowSystem):
    allows_placing = False
    scales_windows = True

    def present_info(self, window: Handle) -> dict[str, Any]:
        wayland = native_handles(window).wl
        handles = {"window": wayland.surface, "display": wayland.display}
        return {"method": "screen", "platform": "wayland", **handles}

    def monitor_mode(self, index: int) -> Any:
        # The desktop's mode has the size after scaling, and the first of the list the real one.
        mode = super().monitor_mode(index)
        sdl.SDL_GetDisplayMode(index, 0, mode)
        return mode

    def monitor_scale(self, index: int) -> float:
        return float(self.monitor_mode(index).w / max(super().monitor_mode(index).w, 1))


class Windows(WindowSystem):
    restyles_when_placed = True

    types_shortcuts = False  # and Ctrl with Alt is AltGr

    def present_info(self, window: Handle) -> dict[str, Any]:
        handle = native_handles(window).win.window
        return {"method": "screen", "platform": "windows", "window": handle}

    def can_show(self, window: Handle) -> bool:
        # A minimised window has no size, and wgpu would abort on that.
        return not sdl.SDL_GetWindowFlags(window) & sdl.SDL_WINDOW_MINIMIZED

    def monitor_scale(self, index: int) -> float:
        dpi = ctypes.c_float(USUAL_DPI)
        sdl.SDL_GetDisplayDPI(index, None, dpi, None)
        return dpi.value / USUAL_DPI


# By SDL's names, best first. With XWayland, a window has a frame and MoveMouse moves the pointer.
SYSTEMS: dict[str, type[WindowSystem]] = {"x11": X11, "wayland": Wayland, "windows": Windows}

set_hints(
    VIDEODRIVER=",".join(SYSTEMS),
    FRAMEBUFFER_ACCELERATION="0",  # or a drawn dialog would start OpenGL
    VIDEO_X11_NET_WM_BYPASS_COMPOSITOR="0",
    VIDEO_WAYLAND_EMULATE_MOUSE_WARP="0",  # one MoveMouse would lock the pointer for good
    WINDOWS_DPI_AWARENESS="permonitorv2",
)


@cache
def window_system() -> WindowSystem | None:
    """Connect to the display, if there is one."""
    if sdl.SDL_Init(sdl.SDL_INIT_VIDEO) != 0:
        return None
    system = SYSTEMS.get(sdl.SDL_GetCurrentVideoDriver().decode())
    return system() if system else None


def native_handles(window: Handle) -> Any:
    description = sdl.SDL_SysWMinfo()
    sdl.SDL_GetVersion(description.version)
    sdl.SDL_GetWindowWMInfo(window, description)
    return description.info
