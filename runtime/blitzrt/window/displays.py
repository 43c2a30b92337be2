"""The monitors as programs are told of them. A headless run has one, and never loads SDL."""

from typing import NamedTuple

from blitzrt.native import lib


class Display(NamedTuple):
    """The defaults are those of a display that does not exist."""

    name: str = ""
    width: int = 0
    height: int = 0
    refresh_rate: int = 0
    scale: float = 0


HEADLESS = Display("Headless", 1920, 1080, 60, 1)


def displays() -> list[Display]:
    """The primary one comes first."""
    if lib.bb_expects_display():
        from blitzrt.window.monitor import monitors

        if found := monitors():
            return [
                Display(each.name, *each.size_in_pixels, each.refresh_rate, each.scale)
                for each in found
            ]
    return [HEADLESS]
