"""What differs between window systems."""

import ctypes
from ctypes import byref, c_int, c_ulong, c_void_p
from functools import cache
from typing import Any, TypeAlias

from blitzrt.window.library import sdl, video_driver

Handle: TypeAlias = Any
"""An SDL_Window."""

USUAL_DPI = 96


def is_wayland() -> bool:
    """There a program can place neither its window nor the pointer, and sizes are not pixels."""
    return video_driver() == "wayland"


def native_window(window: Handle) -> Any:
    description = sdl.SDL_SysWMinfo()
    sdl.SDL_GetVersion(description.version)
    sdl.SDL_GetWindowWMInfo(window, description)
    return description.info.wl if is_wayland() else description.info.x11


def present_info(window: Handle) -> dict[str, Any]:
    """Describe a window as wgpu wants it."""
    native = native_window(window)
    return {
        "method": "screen",
        "platform": video_driver(),
        "window": native.surface if is_wayland() else native.window,
        "display": native.display,
    }


@cache
def xlib() -> ctypes.CDLL:
    library = ctypes.CDLL("libX11.so.6")
    library.XGetDefault.restype = ctypes.c_char_p
    return library


def size_in_pixels(window: Handle) -> tuple[int, int]:
    width, height = c_int(), c_int()
    if is_wayland():
        sdl.SDL_GetWindowSizeInPixels(window, width, height)
    else:
        # The server is asked, since wgpu would abort on a window that has been destroyed.
        native, unused = native_window(window), byref(c_ulong())
        results = unused, unused, unused, byref(width), byref(height), unused, unused
        xlib().XGetGeometry(c_void_p(native.display), c_ulong(native.window), *results)
    return width.value, height.value


def desktop_scale(window: Handle) -> float:
    """Return how much the user wants windows enlarged, where that is left to the program."""
    if is_wayland():
        return 1
    # SDL knows only the monitor's physical density, and not the setting.
    dpi = xlib().XGetDefault(c_void_p(native_window(window).display), b"Xft", b"dpi")
    try:
        return float(dpi or USUAL_DPI) / USUAL_DPI
    except ValueError:
        return 1
