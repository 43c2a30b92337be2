"""How the texels of one frame lie in memory."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blitzrt import kernels
from blitzrt.formats.pictures.base import level_size
from blitzrt.formats.pictures.dds import clamp_to_bytes
from blitzrt.kernels import BlockFormat, Bytes, Pixels

CACHED_BYTES = 3 << 19
# Blitz counts left, forward, right, back, up, down; GPUs count +X, -X, +Y, -Y, +Z, -Z.
CUBE_LAYERS = (1, 4, 0, 5, 2, 3)


class PlainFormat(Enum):
    """The value is the size of a texel."""

    RGBA8 = 4
    RGBA16F = 8


class Extent(NamedTuple):
    """One mip level, in rows of texels or of blocks."""

    width: int
    height: int
    row_height: int
    row_bytes: int

    @property
    def row_count(self) -> int:
        return self.height // self.row_height

    @property
    def byte_count(self) -> int:
        return self.row_count * self.row_bytes


class Layout(NamedTuple):
    format: PlainFormat | BlockFormat
    width: int
    height: int
    level_count: int = 1
    srgb: bool = False
    face_count: int = 1

    @property
    def extents(self) -> tuple[Extent, ...]:
        """Of each level."""
        return level_extents(self)

    @property
    def is_linear(self) -> bool:
        """Whether the GPU gives linear light for a texel."""
        if isinstance(self.format, BlockFormat):
            return self.srgb or self.format.is_hdr
        return self.srgb or self.format is PlainFormat.RGBA16F

    @property
    def byte_count(self) -> int:
        return self.face_count * sum(extent.byte_count for extent in self.extents)

    def faces_of(self, level: Bytes) -> list[Pixels]:
        return np.split(np.frombuffer(level, np.uint8), self.face_count)

    def to_pixels(self, top_level: Bytes) -> Pixels:
        if isinstance(self.format, BlockFormat):
            picture = kernels.decode_blocks(self.format, top_level, self.width, self.height)
        else:
            dtype = np.uint8 if self.format is PlainFormat.RGBA8 else np.float16
            picture = np.frombuffer(top_level, dtype).reshape(self.height, self.width, 4)
        return clamp_to_bytes(picture)


@lru_cache(maxsize=256)
def level_extents(layout: Layout) -> tuple[Extent, ...]:
    sizes = (level_size(layout.width, layout.height, n) for n in range(layout.level_count))
    return tuple(extent_of(layout.format, *size) for size in sizes)


def extent_of(texel_format: PlainFormat | BlockFormat, width: int, height: int) -> Extent:
    if isinstance(texel_format, PlainFormat):
        return Extent(width, height, 1, width * texel_format.value)
    columns, rows = (width + 3) // 4, (height + 3) // 4
    return Extent(4 * columns, 4 * rows, 4, columns * texel_format.block_bytes)


class Chain(NamedTuple):
    """A frame's mip levels, ready for the GPU. Each holds all faces, one after the other."""

    layout: Layout
    levels: list[Bytes]


class Part(NamedTuple):
    level: int
    rows: range
    """Of texels or of blocks."""


class Band(NamedTuple):
    """Rows of some levels that are made together."""

    parts: list[Part]
    fill: Callable[[list[Pixels]], None]
    """Writes the rows of bytes of each part, on any thread. Bands must begin in their order."""
    follows: bool = False
    """All the bands before it must be finished first."""

    def fill_in(self, levels: list[Pixels]) -> None:
        self.fill([levels[level][rows.start : rows.stop] for level, rows in self.parts])


class Stream(NamedTuple):
    """A frame's mip levels, still to be made, wherever they are wanted."""

    layout: Layout
    bands: Callable[[int], Iterator[Band]]
    """Takes the most bytes of a band. Both it and the bands may raise FormatError."""
    is_slow: bool = False
    """Even though it may be small, it is worth a second core."""

    def fill(self, levels: list[Pixels], most_bytes: int) -> None:
        for band in self.bands(most_bytes):
            band.fill_in(levels)

    def to_chain(self) -> Chain:
        extents = self.layout.extents
        levels = [np.empty((each.row_count, each.row_bytes), np.uint8) for each in extents]
        self.fill(levels, CACHED_BYTES)
        return Chain(self.layout, list(levels))
