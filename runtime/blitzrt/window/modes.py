"""The full-screen modes that programs may choose from.

The display never changes its own mode: a program's picture is scaled to fit it.
"""

from functools import cache
from typing import NamedTuple

from blitzrt.native import lib
from blitzrt.window.displays import HEADLESS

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


def desktop_size() -> tuple[int, int]:
    if lib.bb_expects_display():
        from blitzrt.window.monitor import Monitor
        from blitzrt.window.platform import window_system

        if system := window_system():
            return Monitor(system).size_in_pixels
    return HEADLESS.width, HEADLESS.height


def is_offered(width: int, height: int) -> bool:
    return is_offered_on(desktop_size(), width, height)


def is_offered_on(desktop: tuple[int, int], width: int, height: int) -> bool:
    fits = 0 < width <= desktop[0] and 0 < height <= desktop[1]
    return fits or (width, height) in ALWAYS_LISTED


def listed_modes() -> list[Mode]:
    return modes_on(desktop_size())


@cache
def modes_on(desktop: tuple[int, int]) -> list[Mode]:
    sizes = sorted({*ALWAYS_LISTED, *LISTED_IF_THEY_FIT, desktop})
    offered = (size for size in sizes if is_offered_on(desktop, *size))
    return [Mode(*size, depth) for size in offered for depth in LISTED_DEPTHS]
