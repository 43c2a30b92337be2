"""One frame of a texture, or all six faces of a cube map, wherever its texels are.

A loaded frame starts out on the card alone, and its canvas is filled only when a program asks.
A frame in system memory keeps its levels here, and is on the card only while it is drawn.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from blitzrt import kernels
from blitzrt.kernels import Bytes, Pixels
from blitzrt.native import CData, ffi, lib
from blitzrt.textures.layout import Layout, PlainFormat
from blitzrt.textures.memory import NoRoomError, VideoMemory
from blitzrt.textures.preparing import Recipe

if TYPE_CHECKING:
    from blitzrt.renderer.textures.card import Card, CardTexture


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


class Frame:
    def __init__(
        self,
        get_card: Callable[[], Card],
        memory: VideoMemory,
        canvases: list[CData],
        layout: Layout,
        recipe: Recipe,
    ) -> None:
        self.canvases = canvases
        self.layout = layout
        self.in_video_memory = False
        self.last_use = -1
        self._get_card = get_card
        self._memory = memory
        self._recipe = recipe
        self._is_video_only = bool(recipe.flags & lib.BB_TEXTURE_VIDEO_MEMORY)
        self._on_card: CardTexture | None = None
        self._loaded: list[Bytes] | None = None
        """The levels as they were loaded, while the card cannot keep them."""
        self._is_as_loaded = False
        self._mips_stale = False
        self._claim_memory()

    def load(self, levels: list[Bytes]) -> None:
        self._loaded, self._is_as_loaded = levels, True
        lib.bb_canvas_mark_gpu_ahead(self.canvases[0])
        if self.in_video_memory:
            self._move_in()

    def free(self) -> None:
        self.leave_card()
        self._memory.residents.pop(self, None)
        if self.in_video_memory:
            self._memory.give_back(self.layout.byte_count)
        self.in_video_memory = False

    def leave_card(self) -> None:
        if self._on_card:
            self._on_card.destroy()
        self._on_card = None

    def move_out(self) -> None:
        """Go to system memory, because something else needs the room."""
        self.notice_drawing()
        if not self._on_card:
            return
        if not self._is_as_loaded:
            for canvas in self.canvases:
                lib.bb_canvas_read(canvas)
        elif not self._loaded:
            levels = range(self.layout.level_count)
            self._loaded = [self._on_card.read(level=level) for level in levels]
        self.free()
        self._overflow()

    def current(self, *, insist: bool = False) -> CardTexture:
        """Return the frame on the card, with all that was drawn on it.

        If there is no room, raise NoRoomError or, with `insist`, move other frames out.
        """
        self.last_use = self._memory.use
        if self._on_card and not self._mips_stale and not any(map(is_dirty, self.canvases)):
            return self._on_card
        self.notice_drawing()
        if self._on_card:
            self._send_drawing(self._on_card)
        elif self.in_video_memory:
            self._move_in()
        self._on_card = self._on_card or self._upload(insist=insist)
        if not self._on_card:
            raise NoRoomError
        return self._on_card

    def notice_drawing(self) -> None:
        """What was loaded is out of date once the canvas is drawn on."""
        if is_dirty(self.canvases[0]):
            self._loaded, self._is_as_loaded = None, False
            if self.layout.format is not PlainFormat.RGBA8:
                self.free()
                self.layout = self.layout._replace(format=PlainFormat.RGBA8)
                self._claim_memory()

    def fetch(self, canvas: CData) -> None:
        if self._loaded:
            top_level = self._loaded[0]
        else:
            assert self._on_card
            top_level = self._on_card.read(self.canvases.index(canvas))
        canvas_array(canvas, lib.bb_canvas_replace(canvas))[...] = self.layout.to_pixels(top_level)
        lib.bb_canvas_mark_sent(canvas)

    def copy_target(self, canvas: CData) -> CardTexture | None:
        """Return the frame for the card to copy into, unless that must go through the canvas."""
        is_stretched = (canvas.width, canvas.height) != (self.layout.width, self.layout.height)
        if self._recipe.cuts_black or is_stretched or self.layout.format is not PlainFormat.RGBA8:
            return None
        if self.in_video_memory and not self._on_card:
            self._move_in()
        if not self.in_video_memory:
            return None
        if any(map(is_dirty, self.canvases)):
            self.current()
        self.last_use = self._memory.use
        self._is_as_loaded = False
        self._mips_stale = self.layout.level_count > 1
        return self._on_card

    def _claim_memory(self) -> None:
        self.in_video_memory = self._memory.take(self.layout.byte_count)
        if not self.in_video_memory:
            self._overflow()

    def _overflow(self) -> None:
        self._memory.overflow(self.layout.byte_count, video_only=self._is_video_only)

    def _move_in(self) -> None:
        self._on_card = self._upload(insist=False)
        if not self._on_card:
            self.free()
            self._overflow()
            return
        if not self._is_video_only:
            self._memory.residents[self] = None
        self._loaded = None

    def _upload(self, *, insist: bool) -> CardTexture | None:
        """None if the card has no room."""
        on_card = self._get_card().allocate(self.layout, insist=insist)
        if on_card and self._loaded:
            on_card.write_levels(self._loaded)
            self._get_card().gpu.send()
        elif on_card:
            self._send_drawing(on_card, everything=True)
        return on_card

    def _send_drawing(self, on_card: CardTexture, *, everything: bool = False) -> None:
        layout = self.layout
        for face, canvas in enumerate(self.canvases):
            if not (everything or self._mips_stale or is_dirty(canvas)):
                continue
            pixels = canvas_array(canvas, lib.bb_canvas_read(canvas))
            rows = range(canvas.dirty.top, canvas.dirty.bottom)
            if self._recipe.cuts_black:
                pixels = pixels.copy()
                numbers = pixels.view("<u4")
                numbers[numbers & 0xFFFFFF == 0] = 0
            if pixels.shape[:2] != (layout.height, layout.width):
                pixels, rows = stretch(pixels, layout.width), range(layout.height)
            on_card.write_rows(pixels, range(layout.height) if everything else rows, face=face)
            mips = kernels.mips_below(pixels, srgb=layout.srgb, count=layout.level_count - 1)
            on_card.write_levels(mips, first=1)
            lib.bb_canvas_mark_sent(canvas)
        self._mips_stale = False
