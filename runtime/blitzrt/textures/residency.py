"""The one owner of where the texels of every texture are, and of the account of video memory.

A frame's texels are in up to three places:

- on the GPU, for good if the frame is resident, or else for the round of drawing that needs it;
- in `Frame.levels`, if it is an original and is not resident;
- in its canvases, once a program has looked at it, or if it was created or drawn on.

A loaded frame borrows the texels of an original, which many may share, until it is drawn on.
An original that is postponed has none yet, but counts against video memory as if it had.
C tells of the first drawing on a loaded frame, and marks all drawing in the canvas's `dirty`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from blitzrt.errors import BlitzError
from blitzrt.formats import FormatError
from blitzrt.formats.pictures import Picture
from blitzrt.gpu.layout import Chain, Layout, PlainFormat, Stream
from blitzrt.kernels import BlockFormat
from blitzrt.native import CData, lib, note
from blitzrt.textures.frame import Frame, canvas_array, is_dirty, upload_face, upload_rows
from blitzrt.textures.postponed import Postponed
from blitzrt.textures.preparing import WITHOUT_BLUE, Recipe, decompress
from blitzrt.textures.samplers import Use

if TYPE_CHECKING:
    from blitzrt.gpu.textures import GpuTexture, TextureAllocator


DECOMPRESSED_FOR = {
    Use.NORMALS: set(),
    Use.COLORS: WITHOUT_BLUE,
    # Only our own shaders turn the red that a GPU gives for BC4 into grey.
    Use.USER_PARAMETER: WITHOUT_BLUE | {BlockFormat.BC4},
}


def megabytes(byte_count: int) -> str:
    return f"{byte_count / 2**20:.1f} MB"


class Residency:
    def __init__(self, get_allocator: Callable[[], TextureAllocator], postponed: Postponed) -> None:
        budget = lib.bb_settings.texture_budget
        self.budget: int | None = budget if budget >= 0 else None
        """Without one, memory is full when the GPU refuses a texture."""
        self.used = 0
        self.revision = 0
        """Counts the changes after which a texture may have to be bound anew."""
        self._get_allocator = get_allocator
        self._postponed = postponed
        self._frames: dict[int, Frame] = {}
        """By the handle of each of their canvases."""
        self._transient: list[Frame] = []
        """On the GPU until the round ends."""
        self._refreshed: set[Frame] = set()
        """Those with canvases that `reuse` has brought up to date in this round."""
        self._clock = 0
        """Counts rounds and copies. The frames that the present one uses are not evicted."""
        self._has_overflowed = False

    @cached_property
    def _allocator(self) -> TextureAllocator:
        allocator = self._get_allocator()
        allocator.gpu.evict = self._evict_oldest
        return allocator

    @property
    def supports_blocks(self) -> bool:
        return self._allocator.supports_blocks

    @property
    def prefers_blocks(self) -> bool:
        """A software driver decodes a block for every sample, which only a budget is worth."""
        is_slow = self._allocator.gpu.is_software
        return self.supports_blocks and (not is_slow or self.budget is not None)

    def add(self, canvases: list[CData], layout: Layout, recipe: Recipe) -> Frame:
        """The canvases hold the picture, and the GPU is not yet needed."""
        frame = Frame(canvases, layout, recipe)
        self._reserve(frame)
        self._frames |= {canvas.handle: frame for canvas in canvases}
        return frame

    def hold(self, texels: Chain | Stream, recipe: Recipe) -> Frame:
        """Return an original, which goes with the last frame that borrows it.

        Raises what a stream raises.
        """
        original = Frame([], texels.layout, recipe)
        self._reserve(original)
        try:
            if isinstance(texels, Stream):
                if original.is_resident and self._stream_in(original, texels):
                    return original
                texels = texels.to_chain()
        except FormatError:
            self._release(original)
            raise
        original.levels = texels.levels
        if original.is_resident:
            self._move_in(original)
        return original

    def postpone(self, picture: Picture, name: str, recipe: Recipe) -> Frame | None:
        """Return an original that is decoded on first need, or None if this one is not to wait."""
        original = Frame([], recipe.plain_layout(picture.width, picture.height), recipe)
        if self.used < lib.bb_settings.texture_upfront or original.is_pinned:
            return None
        if not (kept := picture.for_later()):
            return None
        self._reserve(original)
        self._postponed.add(original, kept, name)
        return original

    def lend(self, original: Frame, canvases: list[CData]) -> Frame:
        frame = Frame(canvases, original.layout, original.recipe, original=original)
        original.borrowers += 1
        for canvas in canvases:
            self._frames[canvas.handle] = frame
            lib.bb_canvas_mark_gpu_ahead(canvas)
            canvas.as_loaded = True
        return frame

    def remove(self, frame: Frame) -> None:
        self._return_original(frame)
        self._release(frame)
        for canvas in frame.canvases:
            del self._frames[canvas.handle]

    def on_first_drawing(self, canvas: CData) -> None:
        """The frame gets texels of its own, which are plain even if it was compressed or HDR."""
        frame = self._frames[canvas.handle]
        for face in frame.canvases:
            if face.as_loaded:
                lib.bb_canvas_read(face)
                face.as_loaded = False
        if original := self._heritable(frame):
            frame.on_gpu, frame.is_resident = original.on_gpu, original.is_resident
            frame.last_use = original.last_use
            original.on_gpu, original.is_resident = None, False
        self._return_original(frame)
        if not frame.is_resident:
            frame.layout = frame.layout._replace(format=PlainFormat.RGBA8)
            self._reserve(frame)

    def fetch(self, canvas: CData) -> None:
        """Bring a canvas's pixels up to date."""
        frame = self._frames[canvas.handle]
        face, frame = frame.canvases.index(canvas), frame.original or frame
        self._decode(frame)
        if frame.exact_pixels and (exact := frame.exact_pixels()) is not None:
            pixels = exact
        elif frame.levels:
            pixels = frame.layout.to_pixels(frame.layout.faces_of(frame.levels[0])[face])
        else:
            texture = frame.verbatim or frame.on_gpu
            assert texture
            pixels = texture.layout.to_pixels(texture.read(face))
        canvas_array(canvas, canvas.pixels)[...] = pixels

    def for_drawing(self, frame: Frame, *, evict: bool, use: Use = Use.COLORS) -> GpuTexture | None:
        """Return a frame on the GPU, up to date, until the round ends.

        If there is no room, return None or, with `evict`, move other frames out.
        """
        frame = frame.original or frame
        frame.last_use = self._clock
        if frame.layout.format in DECOMPRESSED_FOR[use]:
            self._decompress(frame)
        elif frame.layout.format in WITHOUT_BLUE and not frame.is_normal_map:
            self._count_as_normal_map(frame)
        if frame.on_gpu:
            if any(map(is_dirty, frame.canvases)):
                self._upload_canvases(frame, frame.on_gpu, whole=False)
            while frame.stale_faces:
                source, face = frame.verbatim or frame.on_gpu, frame.stale_faces.pop()
                frame.on_gpu.make_levels(source, face, cut_black=frame.recipe.cuts_black)
            return frame.on_gpu
        self._decode(frame)
        if frame.is_resident:
            self._move_in(frame)
        if not frame.is_resident:
            frame.on_gpu = self._upload(frame, evict=evict)
            self._transient.append(frame)
        return frame.on_gpu

    def reuse(self, frames: Iterable[Frame], revision: int) -> bool:
        """A quick `for_drawing`, for frames that it returned at a revision that still holds."""
        if revision != self.revision:
            return False
        for frame in frames:
            frame.last_use = self._clock
            if frame.canvases and frame not in self._refreshed:
                self._refreshed.add(frame)
                self.for_drawing(frame, evict=False)
        return revision == self.revision

    def end_round(self) -> None:
        """The drawing has been submitted."""
        self._allocator.note_submission()
        self._refreshed.clear()
        while self._transient:
            self._release(self._transient.pop())
        self._clock += 1
        # Where video memory is no part of system memory, there is nothing to gain by waiting.
        if self._allocator.has_own_memory and not self._has_overflowed:
            self._catch_up()

    def _catch_up(self) -> None:
        if frame := self._postponed.work_ahead():
            self._decode(frame)
            self._move_in(frame)

    def _decode(self, frame: Frame) -> None:
        if frame in self._postponed:
            frame.levels = self._postponed.take(frame)

    def for_copying(self, canvas: CData) -> tuple[GpuTexture, int] | None:
        """Return a canvas's texture and face for a copy on the GPU, if that can be done there."""
        frame = self._frames[canvas.handle]
        if frame.original:
            if not (self._heritable(frame) and frame.is_verbatim):
                lib.bb_canvas_read(canvas)
            canvas.as_loaded = False
            self.on_first_drawing(canvas)
        self._clock += 1
        frame.last_use = self._clock
        if frame.is_resident and not frame.on_gpu:
            self._move_in(frame)
        if not frame.on_gpu:
            return None
        if any(map(is_dirty, frame.canvases)):
            self._upload_canvases(frame, frame.on_gpu, whole=False)
        if not (texture := frame.on_gpu if frame.is_verbatim else self._verbatim(frame)):
            return None
        face = frame.canvases.index(canvas)
        if frame.verbatim or frame.layout.level_count > 1:
            frame.stale_faces.add(face)
        return texture, face

    def _count_as_normal_map(self, original: Frame) -> None:
        if original.is_resident:
            self.used -= original.byte_count
        original.is_normal_map = True
        self._reserve(original)

    def _decompress(self, original: Frame) -> None:
        blocks = original.levels or (original.on_gpu and original.on_gpu.read_levels())
        assert blocks
        original.on_gpu = None  # and not destroyed, since this round may draw with it
        self._release(original)
        if original in self._transient:
            self._transient.remove(original)
        original.layout, original.levels = decompress(Chain(original.layout, blocks))
        self._reserve(original)

    def _verbatim(self, frame: Frame) -> GpuTexture | None:
        """None if the GPU has no room."""
        if not frame.verbatim and (
            texture := self._allocator.allocate(frame.canvas_layout, evict=False)
        ):
            for face in range(len(frame.canvases)):
                upload_rows(frame, face, texture, whole=True)
            frame.verbatim = texture
        return frame.verbatim

    def _heritable(self, frame: Frame) -> Frame | None:
        """Return its original, if the frame can take over that one's texture on the GPU."""
        original = frame.original
        is_alone = original and original.borrowers == 1 and original.on_gpu
        return original if is_alone and frame.layout.format is PlainFormat.RGBA8 else None

    def _return_original(self, frame: Frame) -> None:
        if original := frame.original:
            frame.original = None
            self.revision += 1
            original.borrowers -= 1
            if not original.borrowers:
                self._release(original)
                self._postponed.discard(original)
                original.levels = None

    def _reserve(self, frame: Frame) -> None:
        size = frame.byte_count
        frame.is_resident = self.budget is None or self.used + size <= self.budget
        if frame.is_resident:
            self.used += size
        else:
            self._overflow(frame)

    def _release(self, frame: Frame) -> None:
        self.revision += 1
        for texture in filter(None, (frame.on_gpu, frame.verbatim)):
            texture.destroy()
        if frame.is_resident:
            self.used -= frame.byte_count
        frame.on_gpu, frame.verbatim, frame.is_resident = None, None, False
        frame.stale_faces.clear()

    def _overflow(self, frame: Frame) -> None:
        """Leave a frame in system memory, or stop the program if its flags forbid that."""
        self._release(frame)
        if frame.is_pinned:
            raise BlitzError(
                "out of video memory: a texture with flag 256 needs "
                f"{megabytes(frame.byte_count)}, "
                f"and other textures use {megabytes(self.used)}"
            )
        if not self._has_overflowed:
            self._has_overflowed = True
            note("video memory is full, so some textures stay in system memory, which is slower")

    def _stream_in(self, frame: Frame, stream: Stream) -> bool:
        frame.on_gpu = self._allocator.allocate(frame.layout, evict=False)
        if frame.on_gpu and not frame.on_gpu.write_stream(stream):
            frame.on_gpu.destroy()
            frame.on_gpu = None
        return frame.on_gpu is not None

    def _move_in(self, frame: Frame) -> None:
        frame.on_gpu = self._upload(frame, evict=False)
        if frame.on_gpu:
            frame.levels = None
        else:
            self._overflow(frame)

    def _evict_oldest(self) -> bool:
        """Move out the frame that has gone unused for longest, and tell whether there was one."""
        idle = [
            frame
            for frame in (each.original or each for each in self._frames.values())
            if frame.on_gpu and not frame.is_pinned and frame.last_use != self._clock
        ]
        if not idle:
            return False
        frame = min(idle, key=lambda frame: frame.last_use)
        assert frame.on_gpu
        if frame.borrowers:
            frame.levels = frame.on_gpu.read_levels()
        else:
            for canvas in frame.canvases:
                lib.bb_canvas_read(canvas)
        self._overflow(frame)
        return True

    def _upload(self, frame: Frame, *, evict: bool) -> GpuTexture | None:
        """None if the GPU has no room."""
        on_gpu = self._allocator.allocate(frame.layout, evict=evict)
        if on_gpu and frame.levels:
            on_gpu.write_levels(frame.levels)
            self._allocator.gpu.send()
        elif on_gpu:
            self._upload_canvases(frame, on_gpu, whole=True)
        return on_gpu

    def _upload_canvases(self, frame: Frame, on_gpu: GpuTexture, *, whole: bool) -> None:
        for face, canvas in enumerate(frame.canvases):
            if not (whole or is_dirty(canvas)):
                continue
            if frame.verbatim:
                upload_rows(frame, face, frame.verbatim, whole=whole)
                frame.stale_faces.add(face)
            else:
                upload_face(frame, face, on_gpu, whole=whole)
                frame.stale_faces.discard(face)
            lib.bb_canvas_mark_sent(canvas)
