"""What a program has asked of its window, which may not be open yet, or ever."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from blitzrt.encoding import decode
from blitzrt.native import lib, string_bytes

if TYPE_CHECKING:
    from blitzrt.kernels import Pixels


def window_title() -> str:
    return decode(string_bytes(lib.bb_app_title)) if lib.bb_app_title else "Blitz Runtime Window"


@dataclass
class Preferences:
    icon: Pixels | None = None
    locks_mouse: bool = False
    first_monitor: int = 0
    """The index of the one to open on."""
