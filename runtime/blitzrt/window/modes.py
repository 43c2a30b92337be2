"""The full-screen modes that programs may choose from.

The display never changes its own mode: a program's picture is scaled to fit it.
"""

import os
from functools import cache
from typing import NamedTuple

from blitzrt.native import lib

HEADLESS_DESKTOP = 1920, 1080
LISTED_DEPTHS = 16, 32
# Games ship with the number of their author's mode saved, so even a small desktop has a long list.
ALWAYS_LISTED = (
    *((640, 480), (800, 600), (1024, 768), (1152, 864)),
    *((1280, 720), (1280, 800), (1280, 960), (1280, 1024)),
)
LISTED_IF_THEY_FIT = (
    *((1366, 768), (1440, 900), (1600, 900), (1600, 1200)),
    *((1680, 1050), (1920, 1080), (1920, 1200), (2560, 1440)),
)


class Mode(NamedTuple):
    width: int
    height: int
    depth: int


@cache
def desktop_size() -> tuple[int, int]:
    if not lib.bb_settings.headless and (os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
        from blitzrt.window.library import glfw, start

        if start() and (monitor := glfw.get_primary_monitor()):
            width, height = glfw.get_video_mode(monitor).size
            return width, height
    return HEADLESS_DESKTOP


def is_offered(width: int, height: int) -> bool:
    desktop_width, desktop_height = desktop_size()
    fits = 0 < width <= desktop_width and 0 < height <= desktop_height
    return fits or (width, height) in ALWAYS_LISTED


@cache
def listed_modes() -> list[Mode]:
    sizes = {*ALWAYS_LISTED, *LISTED_IF_THEY_FIT, desktop_size()}
    return [
        Mode(*size, depth) for size in sorted(sizes) if is_offered(*size) for depth in LISTED_DEPTHS
    ]
