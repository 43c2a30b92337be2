"""Loads and starts SDL."""

import ctypes.util
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

__all__ = ["sdl", "start", "video_driver"]

# A variable of the same name overrides each.
HINTS = {
    # X11 first, XWayland included: there a window has a frame, and MoveMouse moves the pointer.
    "SDL_VIDEODRIVER": "x11,wayland",
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",  # which leaves SDL_QUIT to mean a lost display
    "SDL_VIDEO_EXTERNAL_CONTEXT": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    "SDL_VIDEO_WAYLAND_EMULATE_MOUSE_WARP": "0",  # one MoveMouse would lock the pointer for good
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_ACCELEROMETER_AS_JOYSTICK": "0",
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_GAMECONTROLLER_USE_BUTTON_LABELS": "0",
}


@contextmanager
def only_the_wheels_library() -> Iterator[None]:
    """PySDL2 would also run ldconfig, gcc and ld to look for others, and announce its choice."""
    search, was_set = ctypes.util.find_library, "PYSDL2_DLL_PATH" in os.environ
    ctypes.util.find_library = lambda name: None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        ctypes.util.find_library = search
        if not was_set:
            os.environ.pop("PYSDL2_DLL_PATH", None)  # not for the programs that this one starts


with only_the_wheels_library():
    import sdl2 as sdl

for hint, value in HINTS.items():
    sdl.SDL_SetHint(hint.encode(), value.encode())


def video_driver() -> str:
    return str((sdl.SDL_GetCurrentVideoDriver() or b"").decode())


@cache
def start() -> bool:
    """Return whether there is a display."""
    return sdl.SDL_Init(sdl.SDL_INIT_VIDEO) == 0 and video_driver() in ("x11", "wayland")
