"""What all readers of picture files have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from blitznative.constants import BB_MAX_PICTURE_SIDE

from blitzrt import kernels
from blitzrt.formats import FormatError
from blitzrt.kernels import Packing, Pixels, Rows
from blitzrt.platform import system

MAX_SIDE = BB_MAX_PICTURE_SIDE
RGBA_MASKS = (0xFF, 0xFF00, 0xFF0000, 0xFF000000)
STRIP_PIXELS = 1 << 17  # which stay in the cache
LARGE_BYTES = 16 << 20


class Bitmap(NamedTuple):
    pixels: Pixels
    """Contiguous RGBA of shape (height, width, 4), which the caller may change."""
    has_alpha: bool
    """Whether the file tells what is see-through. If not, every alpha is 255."""


class Scan(NamedTuple):
    """A picture as strips of rows, from the top. They can be gone through once."""

    width: int
    height: int
    has_alpha: bool
    strips: Callable[[int], Iterator[Rows]]
    """Takes the rows of a strip, a multiple of 4. Any thread may decode what it yields."""
    is_in_memory: bool = False


def scan_of_pixels(pixels: Pixels, has_alpha: bool) -> Scan:
    """Take over contiguous RGB or RGBA."""
    height, width, channels = pixels.shape
    packing = Packing(channels, RGBA_MASKS, width * channels)

    def strips(most_rows: int) -> Iterator[Rows]:
        for top in range(0, height, most_rows):
            strip = pixels[top : top + most_rows]
            rows = Rows(strip, width, len(strip), packing)
            yield rows._replace(turn=discarding(strip)) if pixels.nbytes > LARGE_BYTES else rows

    return Scan(width, height, has_alpha, strips, is_in_memory=True)


@contextmanager
def discarding(strip: Pixels) -> Iterator[None]:
    """So that a large picture shrinks as the texture grows."""
    yield
    system.discard_memory(strip.__array_interface__["data"][0], strip.nbytes)


def read_whole(scan: Scan) -> Bitmap:
    pixels = kernels.empty_picture(scan.width, scan.height)
    target, step = pixels.reshape(scan.height, -1), STRIP_PIXELS // scan.width // 4 * 4
    for top, rows in zip(range(0, scan.height, step), scan.strips(step), strict=True):
        kernels.make_levels(rows, [target[top : top + step]])
    return Bitmap(pixels, scan.has_alpha)


class Picture(ABC):
    """A picture file whose header is in order."""

    frame_count = 1
    faces: Sequence["Picture"] = ()
    """Of a cube map, in the order +x, -x, +y, -y, +z, -z."""
    is_slow = False
    """Whether its strips take so long that even a small picture is worth a second core."""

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

    def scan(self) -> Scan:
        """The same in strips. They may raise FormatError for a slip that `decode` puts up with."""
        return scan_of_pixels(*self.decode())

    def for_later(self) -> "Picture | None":
        """Return it with its file in memory, if that is small and shows no sign of damage."""
        return None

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
