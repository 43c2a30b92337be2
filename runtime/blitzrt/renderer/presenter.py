"""Shows a picture in a window."""

from collections import deque
from typing import Any

import wgpu
from blitznative.constants import BB_GAMMA_LEVELS

from blitzrt.gpu import wgpu_internals
from blitzrt.gpu.device import PIXEL_FORMAT, Gpu
from blitzrt.gpu.drivers import PresentInfo, attempt
from blitzrt.profiling import waiting_for_gpu
from blitzrt.renderer.blitter import Area, Blitter, TexelLocation

FLIPS_REMEMBERED = 32


def letterbox(picture_size: tuple[int, int], window_size: tuple[int, int]) -> Area:
    """Return the largest area of the picture's shape in the middle of the window."""
    (width, height), (window_width, window_height) = picture_size, window_size
    zoom = min(window_width / width, window_height / height)
    width, height = max(round(width * zoom), 1), max(round(height * zoom), 1)
    return (window_width - width) // 2, (window_height - height) // 2, width, height


class Pacing:
    """Decides whether the swapchain waits for the vertical blank.

    Changing that takes a new swapchain, so it follows the program's habit and not each Flip. One
    that does not wait serves a mixture too, since the engine times a waiting Flip by the clock.
    """

    def __init__(self) -> None:
        self._recent = deque([False], FLIPS_REMEMBERED)
        self._waits = False

    def waits(self, vsync: bool) -> bool:
        self._recent.append(vsync)
        hurried = self._recent.count(False)
        self._waits = hurried < FLIPS_REMEMBERED // 4 if self._waits else hurried == 0
        return self._waits


class Presenter:
    def __init__(
        self, gpu: Gpu, blitter: Blitter, window: PresentInfo, window_size: tuple[int, int]
    ) -> None:
        """Raise DriverError if the GPU cannot present to the window."""
        self.gpu = gpu
        self._blitter = blitter
        self._pacing = Pacing()
        self._waits = False
        driver = gpu.open()
        self._context, self._format, self._alpha_mode, takes_copies = driver.surface(window)
        # A software device draws far slower than it copies.
        self._copies = driver.is_software and takes_copies
        self._context.set_physical_size(*window_size)
        _ = gpu.device
        attempt(self._configure, "cannot show pictures in the window")
        self._sharp = gpu.device.create_sampler()
        self._smooth = gpu.device.create_sampler(mag_filter="linear", min_filter="linear")
        usage = wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_DST
        self._gamma = gpu.texture_view(BB_GAMMA_LEVELS, 1, PIXEL_FORMAT, usage)

    def _configure(self) -> None:
        usage = "RENDER_ATTACHMENT|COPY_DST" if self._copies else "RENDER_ATTACHMENT"
        wgpu_internals.set_vsync(self._context, self._waits)
        self._context.configure(
            device=self.gpu.device, format=self._format, usage=usage, alpha_mode=self._alpha_mode
        )

    def next_frame(self, window_size: tuple[int, int], vsync: bool) -> wgpu.GPUTexture | None:
        """Return what to draw on, unless the window is hidden or changing."""
        self._context.set_physical_size(*window_size)
        if (waits := self._pacing.waits(vsync)) != self._waits:
            self._waits = waits
            with waiting_for_gpu():
                self._configure()
        try:
            with waiting_for_gpu():
                return self._context.get_current_texture()
        except wgpu.DrawCancelled:
            return None

    def draw(self, picture: wgpu.GPUTextureView, target: wgpu.GPUTexture, gamma: Any) -> None:
        is_alike = picture.size == target.size and picture.texture.format == target.format
        if self._copies and is_alike and gamma is None:
            self._blitter.copy(
                TexelLocation(picture.texture), TexelLocation(target), *target.size[:2]
            )
            return
        area = letterbox(picture.size[:2], target.size[:2])
        sampler = self._smooth if area[2] % picture.size[0] else self._sharp
        table = None if gamma is None else self._send_gamma(gamma)
        self._blitter.scale(picture, sampler, table, target.create_view(), area)

    def present(self) -> None:
        with waiting_for_gpu():
            self._context.present()

    def _send_gamma(self, gamma: Any) -> wgpu.GPUTextureView:
        table = bytearray(4 * BB_GAMMA_LEVELS)
        for channel in range(3):
            table[channel::4] = bytes(gamma)[channel::3]
        self.gpu.queue.write_texture(
            {"texture": self._gamma.texture},
            table,
            {"bytes_per_row": len(table)},
            self._gamma.size,
        )
        return self._gamma

    def close(self) -> None:
        """Let go of the surface, which must not outlive its window."""
        self.gpu.wait()
        self._context.unconfigure()
        del self._context
