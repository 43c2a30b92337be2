"""One frame of a texture, or all six faces of a cube map, and the pixels of its canvases."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from blitzrt import kernels
from blitzrt.gpu.layout import Layout, PlainFormat
from blitzrt.kernels import Bytes, Pixels
from blitzrt.native import CData, ffi, lib
from blitzrt.textures.preparing import WITHOUT_BLUE, Recipe

if TYPE_CHECKING:
    from blitzrt.gpu.textures import GpuTexture


@dataclass(eq=False)
class Frame:
    """Only Residency changes one."""

    canvases: list[CData]
    layout: Layout
    recipe: Recipe
    is_resident: bool = False
    """It counts against video memory, and keeps its GPU texture once it has one."""
    on_gpu: GpuTexture | None = None
    levels: list[Bytes] | None = None
    """The mip chain as it was loaded, while that is in system memory."""
    verbatim: GpuTexture | None = None
    """Its canvases' pixels for copies on the GPU, where those are not simply its texels."""
    stale_faces: set[int] = field(default_factory=set)
    """Have had such a copy, which their other levels do not show yet."""
    last_use: int = -1
    original: Frame | None = None
    """Holds the texels in its place, until it is drawn on. An original has no canvases."""
    borrowers: int = 0
    exact_pixels: Callable[[], Pixels | None] | None = None
    """Of an original that is a compressed copy of its picture."""
    is_normal_map: bool = False
    """It has been drawn as one."""

    @property
    def byte_count(self) -> int:
        """What it counts for. BC5 has room kept for its decoding, unless it is a normal map."""
        if self.layout.format in WITHOUT_BLUE and not self.is_normal_map:
            return self.layout._replace(format=PlainFormat.RGBA8).byte_count
        return self.layout.byte_count

    @property
    def is_pinned(self) -> bool:
        return bool(self.recipe.flags & lib.BB_TEXTURE_VIDEO_MEMORY)

    @property
    def canvas_layout(self) -> Layout:
        canvas = self.canvases[0]
        return self.layout._replace(width=canvas.width, height=canvas.height, level_count=1)

    @property
    def is_verbatim(self) -> bool:
        """Whether its texels are simply its canvases' pixels."""
        return not self.recipe.cuts_black and self.canvas_layout[:3] == self.layout[:3]


def canvas_array(canvas: CData, pixels: CData) -> Pixels:
    """Return a view of the pixels that bb_canvas_read or bb_canvas_replace gave."""
    shape = (canvas.height, canvas.width, 4)
    return np.ndarray(shape, np.uint8, ffi.buffer(pixels, canvas.width * canvas.height * 4))


def is_dirty(canvas: CData) -> bool:
    dirty = canvas.dirty
    return bool(dirty.left < dirty.right and dirty.top < dirty.bottom)


def stretch(pixels: Pixels, side: int) -> Pixels:
    rows, columns = ((2 * np.arange(side) + 1) * size // (2 * side) for size in pixels.shape[:2])
    return np.ascontiguousarray(pixels[rows[:, None], columns])


def upload_face(frame: Frame, face: int, target: GpuTexture, *, whole: bool) -> None:
    """Write a canvas's dirty rows, or the whole of it, and mip maps made from it."""
    canvas, layout = frame.canvases[face], frame.layout
    pixels = canvas_array(canvas, lib.bb_canvas_read(canvas))
    rows = range(layout.height) if whole else range(canvas.dirty.top, canvas.dirty.bottom)
    if frame.recipe.cuts_black:
        pixels = pixels.copy()
        numbers = pixels.view("<u4")
        numbers[numbers & 0xFFFFFF == 0] = 0
    if pixels.shape[:2] != (layout.height, layout.width):
        pixels, rows = stretch(pixels, layout.width), range(layout.height)
    target.write_rows(pixels, rows, face=face)
    mips = kernels.mips_below(pixels, srgb=layout.srgb, count=layout.level_count - 1)
    target.write_levels(mips, first=1)


def upload_rows(frame: Frame, face: int, target: GpuTexture, *, whole: bool) -> None:
    """Write a canvas's dirty rows, or the whole of it, as they are."""
    canvas = frame.canvases[face]
    rows = range(canvas.height) if whole else range(canvas.dirty.top, canvas.dirty.bottom)
    target.write_rows(canvas_array(canvas, lib.bb_canvas_read(canvas)), rows, face=face)
