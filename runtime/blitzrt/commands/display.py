"""Drivers and modes. The rest of include/blitz/commands/display.h is in the engine."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from blitzrt.encoding import encode
from blitzrt.native import slip
from blitzrt.window.modes import Mode, is_offered, listed_modes

if TYPE_CHECKING:
    from blitzrt.gpu.device import Gpu


def check_driver(command: str, driver: int) -> None:
    if driver != 1:
        slip(command, f"there is no driver {driver}: the only one is 1")


def listed_mode(command: str, number: int) -> Mode:
    """A number past either end gives the mode at that end."""
    modes = listed_modes()
    if not 1 <= number <= len(modes):
        slip(command, f"there is no mode {number}: they run from 1 to {len(modes)}")
    return modes[min(max(number, 1), len(modes)) - 1]


def count_gfx_drivers() -> int:
    return 1


def gfx_driver_name(get_gpu: Callable[[], "Gpu"], driver: int) -> bytes:
    check_driver("GfxDriverName", driver)
    found = get_gpu().identity()
    return encode(found.name) if found else b"Primary Display Driver"


def gfx_driver_3d(driver: int) -> int:
    check_driver("GfxDriver3D", driver)
    return 1


def set_gfx_driver(driver: int) -> None:
    check_driver("SetGfxDriver", driver)


def windowed_3d() -> int:
    return 1


def count_gfx_modes() -> int:
    return len(listed_modes())


def gfx_mode_width(mode: int) -> int:
    return listed_mode("GfxModeWidth", mode).width


def gfx_mode_height(mode: int) -> int:
    return listed_mode("GfxModeHeight", mode).height


def gfx_mode_depth(mode: int) -> int:
    return listed_mode("GfxModeDepth", mode).depth


def gfx_mode_3d(mode: int) -> int:
    listed_mode("GfxMode3D", mode)
    return 1


def gfx_mode_exists(width: int, height: int, depth: int) -> int:
    return depth in (0, 16, 24, 32) and is_offered(width, height)


count_gfx_modes_3d = count_gfx_modes
gfx_mode_3d_exists = gfx_mode_exists
