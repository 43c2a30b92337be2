"""The `settings` argument of the commands that save pictures."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from blitzrt.formats.pictures.dds_writing import OUTPUTS


@dataclass(frozen=True)
class SaveSettings:
    """Each format heeds its own. None leaves the choice to another setting."""

    compression: int = 6
    quality: int = 90
    subsampling: str = "4:2:0"
    progressive: bool = False
    lossless: bool | None = None
    distance: float | None = None
    effort: int = 5
    rle: bool = True
    format: str = "rgba8"
    mipmaps: bool = False
    levels: int | None = None
    srgb: bool = False
    metadata: bool = True


Parser = Callable[[str], Any]
"""Raises ValueError or KeyError for a bad value."""


def between(lowest: float, highest: float, number: Callable[[str], float] = int) -> Parser:
    def parse(text: str) -> float:
        value = number(text)
        if not lowest <= value <= highest:
            raise ValueError(text)
        return value

    return parse


SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True)
SWITCH |= dict.fromkeys(("0", "false", "no", "off"), False)
SUBSAMPLINGS = {"444": "4:4:4", "422": "4:2:2", "420": "4:2:0"}

PARSERS: dict[str, Parser] = {
    "compression": between(0, 9),
    "quality": between(0, 100),
    "subsampling": lambda text: SUBSAMPLINGS[text.replace(":", "")],
    "distance": between(0, 25, float),
    "effort": between(1, 9),
    "format": {name: name for name in OUTPUTS}.__getitem__,
    "levels": between(1, 16),
    **dict.fromkeys(
        ("progressive", "lossless", "rle", "mipmaps", "srgb", "metadata"), SWITCH.__getitem__
    ),
}


def parse_settings(text: str) -> tuple[SaveSettings, list[str]]:
    """Return the settings, and a complaint about each item that was skipped."""
    values, complaints = {}, []
    for item in re.findall(r"(?a)[^,;\s]+", re.sub(r"(?a)\s*=\s*", "=", text)):
        name, equals, value = item.lower().partition("=")
        if name not in PARSERS:
            complaints.append(f'there is no setting "{name}" for saving pictures')
            continue
        try:
            value.encode("ascii")  # int and float take the digits and spaces of any script
            values[name] = PARSERS[name](value if equals else "1")
        except (KeyError, ValueError):
            complaints.append(f'the setting "{item}" has a bad value')
    return SaveSettings(**values), complaints
