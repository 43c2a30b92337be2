"""The GPU side of screen canvases. include/blitz/canvas.h has the rules that this follows."""

from functools import cached_property, lru_cache
from itertools import count

import wgpu

from blitzrt.gpu.device import PIXEL_FORMAT, SCREEN_FORMAT, Gpu
from blitzrt.native import CData, ffi, lib
from blitzrt.profiling import waiting_for_gpu
from blitzrt.renderer.blitter import Area, Blitter, TexelLocation
from blitzrt.renderer.quads import Quads
from blitzrt.renderer.transfers import PIXEL_SIZE, area_of, send_pixels

SCRATCHES_KEPT = 4
USAGE = (
    wgpu.TextureUsage.RENDER_ATTACHMENT
    | wgpu.TextureUsage.TEXTURE_BINDING
    | wgpu.TextureUsage.COPY_SRC
    | wgpu.TextureUsage.COPY_DST
)


class Screens:
    def __init__(self, gpu: Gpu, blitter: Blitter) -> None:
        self._gpu = gpu
        self._blitter = blitter
        self._sides: dict[int, wgpu.GPUTextureView] = {}
        self._side_numbers = count(1)
        self._scratch = lru_cache(SCRATCHES_KEPT)(self._make_scratch)
        self._stage = lru_cache(SCRATCHES_KEPT)(self._make_side)
        self._swapped = ffi.new("BBPixel[]", 0)

    @cached_property
    def _quads(self) -> Quads:
        return Quads(self._gpu)

    def _make_scratch(self, width: int, height: int) -> wgpu.GPUTextureView:
        return self._gpu.texture_view(width, height, PIXEL_FORMAT, USAGE)

    def _make_side(self, width: int, height: int) -> wgpu.GPUTextureView:
        return self._gpu.texture_view(width, height, SCREEN_FORMAT, USAGE)

    def forget(self) -> None:
        self._stage.cache_clear()
        self._sides.clear()
        self._scratch.cache_clear()

    def side(self, canvas: CData) -> wgpu.GPUTextureView:
        """Return the canvas's GPU side, whatever it holds."""
        self._gpu.catch_up()
        if canvas.gpu_side == lib.BB_STAGE_SIDE:  # cameras take turns with textures of any size
            return self._stage(canvas.width, canvas.height)
        if not canvas.gpu_side:
            canvas.gpu_side = next(self._side_numbers)
        side = self._sides.get(canvas.gpu_side)
        if side is None or side.size[:2] != (canvas.width, canvas.height):
            side = self._sides[canvas.gpu_side] = self._make_side(canvas.width, canvas.height)
        return side

    def current_side(self, canvas: CData) -> wgpu.GPUTextureView:
        """Return the canvas's GPU side, with all that is queued and all that the CPU has drawn."""
        side = self.side(canvas)
        if lib.bb_quad_queue.target == canvas:
            self._quads.draw(lib.bb_quad_queue, side)
        x, y, width, height = dirty = area_of(canvas.dirty)
        if width > 0 and height > 0:
            first, span = y * canvas.width + x, (height - 1) * canvas.width + width
            if canvas.gpu_ahead:
                overlay = self._scratch(canvas.width, canvas.height)
                send_pixels(self._gpu, canvas.pixels + first, dirty, overlay)
                self._blitter.lay_over(overlay, side, dirty)
            else:
                if len(self._swapped) < span:
                    self._swapped = ffi.new("BBPixel[]", span)
                lib.bb_swap_red_blue(self._swapped, lib.bb_canvas_read(canvas) + first, span)
                send_pixels(self._gpu, self._swapped, dirty, side)
            lib.bb_canvas_mark_sent(canvas)
        return side

    def copy_of(self, canvas: CData) -> wgpu.GPUTextureView:
        """Return the picture of a canvas whose GPU side is on another GPU."""
        width, height = canvas.width, canvas.height
        copy = self._scratch(width, height)
        send_pixels(self._gpu, lib.bb_canvas_read(canvas), (0, 0, width, height), copy)
        return copy

    def fetch(self, canvas: CData) -> None:
        """Bring the CPU side up to date."""
        swapped = self._read(canvas, (0, 0, canvas.width, canvas.height))
        lib.bb_swap_red_blue(lib.bb_canvas_replace(canvas), swapped, len(swapped))
        lib.bb_canvas_mark_sent(canvas)

    def fetch_area(self, canvas: CData, area: Area) -> None:
        """Bring a part of the overlay up to date."""
        x, y, width, height = area
        swapped = self._read(canvas, area)
        lib.bb_canvas_mark_sent(canvas)
        for row in range(height):
            first = canvas.pixels + (y + row) * canvas.width + x
            lib.bb_swap_red_blue(first, swapped + row * width, width)

    def _read(self, canvas: CData, area: Area) -> CData:
        x, y, width, height = area
        source = {"texture": self.current_side(canvas).texture, "origin": (x, y, 0)}
        layout = {"bytes_per_row": width * PIXEL_SIZE}
        self._gpu.expect_transfer(width * height * PIXEL_SIZE)
        self._gpu.wait()
        with waiting_for_gpu():
            pixels = self._gpu.queue.read_texture(source, layout, (width, height, 1))
        return ffi.from_buffer("BBPixel[]", pixels)

    def copy_to_texture(self, canvas: CData, area: Area, target: TexelLocation) -> None:
        """Only drawing can change the order of the colours, so this goes by way of a scratch."""
        x, y, width, height = area
        side, scratch = self.current_side(canvas), self._scratch(canvas.width, canvas.height)
        with self._gpu.commands():
            self._blitter.convert(side, scratch, area)
            self._blitter.copy(TexelLocation(scratch.texture, x, y), target, width, height)

    def copy_from_texture(self, source: TexelLocation, canvas: CData, area: Area) -> None:
        x, y, width, height = area
        side, scratch = self.current_side(canvas), self._scratch(canvas.width, canvas.height)
        with self._gpu.commands():
            self._blitter.copy(source, TexelLocation(scratch.texture, x, y), width, height)
            self._blitter.convert(scratch, side, area)
