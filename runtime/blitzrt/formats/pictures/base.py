"""What all readers of picture files have in common."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from blitznative.constants import BB_MAX_PICTURE_SIDE

from blitzrt.formats import FormatError
from blitzrt.kernels import Pixels

MAX_SIDE = BB_MAX_PICTURE_SIDE


class Bitmap(NamedTuple):
    pixels: Pixels
    """Contiguous RGBA of shape (height, width, 4), which the caller may change."""
    has_alpha: bool
    """Whether the file tells what is see-through. If not, every alpha is 255."""


class Picture(ABC):
    """A picture file whose header is in order."""

    frame_count = 1

    def __init__(self, width: int, height: int) -> None:
        if width < 1 or height < 1:
            raise FormatError("the picture has no pixels")
        if max(width, height) > MAX_SIDE:
            raise FormatError(
                f"the picture is {width} x {height}, and the limit is {MAX_SIDE} pixels a side"
            )
        self.width = width
        self.height = height

    @abstractmethod
    def decode(self) -> Bitmap:
        """Return the first frame, face, slice or layer. Raises FormatError if it is damaged."""

    def decode_frames(self, frames: range) -> list[tuple[Bitmap, int]]:
        """Return frames of an animation, each with its milliseconds; 0 for a still picture."""
        return [(self.decode(), 0) for _ in frames]


class CutPicture(Picture):
    """Its header promises more than the file holds. Like all damage, that shows in decoding."""

    def __init__(self, kind: str, width: int = 1, height: int = 1) -> None:
        super().__init__(width, height)
        self._kind = kind

    def decode(self) -> Bitmap:
        raise FormatError(f"the {self._kind} file is cut short")


def level_size(width: int, height: int, level: int) -> tuple[int, int]:
    return max(1, width >> level), max(1, height >> level)


def full_level_count(width: int, height: int) -> int:
    """The length of a mip chain that ends in a single texel."""
    return max(width, height).bit_length()
