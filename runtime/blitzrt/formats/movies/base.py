"""What all readers of movies have in common."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from blitzrt.formats import FormatError
from blitzrt.formats.audio.base import Decoder
from blitzrt.formats.pictures.base import MAX_SIDE


class Frame(NamedTuple):
    end: float
    """When the next one is due, in seconds from the start."""
    picture: Callable[[], Image.Image]
    """Returns RGB of the film's size. A frame that is passed over is never converted."""


@dataclass
class Film:
    width: int
    height: int
    frames: Generator[Frame, None, None]
    """They end early where the file is damaged."""
    sound: Decoder | None = None


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise FormatError(
            f"the movie is {width} x {height}, and a side must be 1 to {MAX_SIDE} pixels"
        )
