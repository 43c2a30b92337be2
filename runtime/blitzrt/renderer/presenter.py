"""Shows a picture in a window."""

from typing import Any

import wgpu

from blitzrt.profiling import waiting_for_card
from blitzrt.renderer.copier import Area, Copier
from blitzrt.renderer.gpu import COLOR_FORMAT, Gpu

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
        self._sharp = gpu.device.create_sampler()
        self._smooth = gpu.device.create_sampler(mag_filter="linear", min_filter="linear")
        usage = wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_DST
        self._gamma = gpu.picture(GAMMA_LEVELS, 1, COLOR_FORMAT, usage)

    def present(
        self, picture: wgpu.GPUTextureView, window_size: tuple[int, int], vsync: bool, gamma: Any
    ) -> None:
        if min(window_size) <= 0:
            return
        self._context.set_physical_size(*window_size)
        if vsync != self._present_info["vsync"]:
            self._present_info["vsync"] = vsync  # read by `configure`
            with waiting_for_card():
                self._context.configure(device=self._gpu.device, format=self._format)
        try:
            with waiting_for_card():
                target = self._context.get_current_texture()
        except wgpu.DrawCancelled:  # the window is hidden, or changing
            return

        area = letterbox(picture.size[:2], target.size[:2])
        sampler = self._smooth if area[2] % picture.size[0] else self._sharp
        table = None if gamma is None else self._send_gamma(gamma)
        self._copier.scale(picture, sampler, table, target.create_view(), area)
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
