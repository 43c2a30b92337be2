"""The GPU side of screen canvases. include/blitz/canvas.h has the rules that this follows."""

from functools import lru_cache
from itertools import count

import wgpu

from blitzrt.native import CData, ffi, lib
from blitzrt.profiling import waiting_for_card
from blitzrt.renderer.copier import Area, Copier
from blitzrt.renderer.gpu import COLOR_FORMAT, Gpu

PIXEL_SIZE = 4
USAGE = (
    wgpu.TextureUsage.RENDER_ATTACHMENT
    | wgpu.TextureUsage.TEXTURE_BINDING
    | wgpu.TextureUsage.COPY_SRC
    | wgpu.TextureUsage.COPY_DST
)


def area_of(rect: CData) -> Area:
    return rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top


class Screens:
    def __init__(self, gpu: Gpu, copier: Copier) -> None:
        self._gpu = gpu
        self._copier = copier
        self._sides: dict[int, wgpu.GPUTextureView] = {}
        self._side_numbers = count(1)
        self._overlay = lru_cache(2)(self._make_picture)

    def _make_picture(self, width: int, height: int) -> wgpu.GPUTextureView:
        return self._gpu.picture(width, height, COLOR_FORMAT, USAGE)

    def forget(self) -> None:
        self._sides.clear()
        self._overlay.cache_clear()

    def side(self, canvas: CData) -> wgpu.GPUTextureView:
        """Return the canvas's GPU side, whatever it holds."""
        if not canvas.gpu_side:
            canvas.gpu_side = next(self._side_numbers)
        side = self._sides.get(canvas.gpu_side)
        if side is None or side.size[:2] != (canvas.width, canvas.height):
            side = self._sides[canvas.gpu_side] = self._make_picture(canvas.width, canvas.height)
        return side

    def current_side(self, canvas: CData) -> wgpu.GPUTextureView:
        """Return the canvas's GPU side, with all that the CPU has drawn."""
        side = self.side(canvas)
        _, _, width, height = dirty = area_of(canvas.dirty)
        if width > 0 and height > 0:
            if canvas.gpu_ahead:
                overlay = self._overlay(canvas.width, canvas.height)
                self._send(canvas.pixels, dirty, overlay)
                self._copier.lay_over(overlay, side, dirty)
            else:
                self._send(lib.bb_canvas_read(canvas), dirty, side)
            lib.bb_canvas_mark_sent(canvas)
        return side

    def _send(self, pixels: CData, area: Area, target: wgpu.GPUTextureView) -> None:
        x, y, width, height = area
        pitch = target.size[0]
        span = (height - 1) * pitch + width
        self._gpu.queue.write_texture(
            {"texture": target.texture, "origin": (x, y, 0)},
            ffi.buffer(pixels + y * pitch + x, span * PIXEL_SIZE),
            {"bytes_per_row": pitch * PIXEL_SIZE},
            (width, height, 1),
        )

    def fetch(self, canvas: CData) -> None:
        """Bring the CPU side up to date."""
        source = {"texture": self.current_side(canvas).texture}
        layout = {"bytes_per_row": canvas.width * PIXEL_SIZE}
        with waiting_for_card():
            pixels = self._gpu.queue.read_texture(source, layout, (canvas.width, canvas.height, 1))
        ffi.memmove(lib.bb_canvas_replace(canvas), pixels, pixels.nbytes)
        lib.bb_canvas_mark_sent(canvas)
