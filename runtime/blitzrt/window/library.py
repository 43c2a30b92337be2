"""Loads and configures SDL."""

import ctypes.util
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

__all__ = ["Handle", "pixel_size_of", "sdl", "set_hints", "surface_of"]

Handle: TypeAlias = Any
"""An SDL_Window."""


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


def pixel_size_of(window: Handle) -> tuple[int, int]:
    width, height = ctypes.c_int(), ctypes.c_int()
    sdl.SDL_GetWindowSizeInPixels(window, width, height)
    return width.value, height.value


@contextmanager
def surface_of(rgba: bytes, width: int, height: int) -> Iterator[Any]:
    layout = sdl.SDL_PIXELFORMAT_RGBA32
    surface = sdl.SDL_CreateRGBSurfaceWithFormatFrom(rgba, width, height, 32, 4 * width, layout)
    try:
        yield surface
    finally:
        sdl.SDL_FreeSurface(surface)


def set_hints(**hints: str) -> None:
    """An environment variable overrides each: SDL_ and its name."""
    for name, value in hints.items():
        sdl.SDL_SetHint(f"SDL_{name}".encode(), value.encode())


set_hints(
    NO_SIGNAL_HANDLERS="1",
    QUIT_ON_LAST_WINDOW_CLOSE="0",  # which leaves SDL_QUIT to mean a lost display
    VIDEO_EXTERNAL_CONTEXT="1",
    VIDEO_ALLOW_SCREENSAVER="1",
    MOUSE_FOCUS_CLICKTHROUGH="1",
    IME_SHOW_UI="1",  # or Windows would leave it to us to draw an input method's choices
    IME_SUPPORT_EXTENDED_TEXT="1",
    ACCELEROMETER_AS_JOYSTICK="0",
    JOYSTICK_ALLOW_BACKGROUND_EVENTS="1",
    GAMECONTROLLER_USE_BUTTON_LABELS="0",
)
