"""Shows a picture in a window."""

from typing import Any

import wgpu

from blitzrt.profiling import waiting_for_card
from blitzrt.renderer.copier import Area, Copier, Place
from blitzrt.renderer.gpu import PIXEL_FORMAT, SCREEN_FORMAT, Gpu

GAMMA_LEVELS = 256


def letterbox(picture_size: tuple[int, int], window_size: tuple[int, int]) -> Area:
    """Return the largest area of the picture's shape in the middle of the window."""
    (width, height), (window_width, window_height) = picture_size, window_size
    zoom = min(window_width / width, window_height / height)
    width, height = max(round(width * zoom), 1), max(round(height * zoom), 1)
    return (window_width - width) // 2, (window_height - height) // 2, width, height


class Presenter:
    def __init__(self, gpu: Gpu, copier: Copier, present_info: dict[str, Any]) -> None:
        self._gpu = gpu
        self._copier = copier
        self._present_info = {**present_info, "vsync": None}
        self._context = wgpu.gpu.get_canvas_context(self._present_info)
        # The preferred format is sRGB, which would brighten every colour: Blitz draws unconverted.
        self._format = self._context.get_preferred_format(gpu.adapter).removesuffix("-srgb")
        # Not every window can be copied into. A software device's can, and it draws far slower.
        self._copies = gpu.adapter.info["adapter_type"] == "CPU" and self._format == SCREEN_FORMAT
        self._sharp = gpu.device.create_sampler()
        self._smooth = gpu.device.create_sampler(mag_filter="linear", min_filter="linear")
        usage = wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_DST
        self._gamma = gpu.picture(GAMMA_LEVELS, 1, PIXEL_FORMAT, usage)

    def next_frame(self, window_size: tuple[int, int], vsync: bool) -> wgpu.GPUTexture | None:
        """Return what to draw on, unless the window is hidden or changing."""
        if min(window_size) <= 0:
            return None
        self._context.set_physical_size(*window_size)
        if vsync != self._present_info["vsync"]:
            self._present_info["vsync"] = vsync  # read by `configure`
            usage = "RENDER_ATTACHMENT|COPY_DST" if self._copies else "RENDER_ATTACHMENT"
            with waiting_for_card():
                self._context.configure(device=self._gpu.device, format=self._format, usage=usage)
        try:
            with waiting_for_card():
                return self._context.get_current_texture()
        except wgpu.DrawCancelled:
            return None

    def draw(self, picture: wgpu.GPUTextureView, target: wgpu.GPUTexture, gamma: Any) -> None:
        if self._copies and gamma is None and picture.size == target.size:
            self._copier.copy(Place(picture.texture), Place(target), *target.size[:2])
            return
        area = letterbox(picture.size[:2], target.size[:2])
        sampler = self._smooth if area[2] % picture.size[0] else self._sharp
        table = None if gamma is None else self._send_gamma(gamma)
        self._copier.scale(picture, sampler, table, target.create_view(), area)

    def present(self) -> None:
        with waiting_for_card():
            self._context.present()

    def _send_gamma(self, gamma: Any) -> wgpu.GPUTextureView:
        table = bytearray(4 * GAMMA_LEVELS)
        for channel in range(3):
            table[channel::4] = bytes(gamma)[channel::3]
        self._gpu.queue.write_texture(
            {"texture": self._gamma.texture},
            table,
            {"bytes_per_row": len(table)},
            self._gamma.size,
        )
        return self._gamma

    def close(self) -> None:
        """Let go of the surface, which must not outlive its window."""
        self._gpu.wait()
        if self._present_info["vsync"] is not None:
            self._context.unconfigure()
        del self._context
