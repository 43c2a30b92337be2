"""Sends rectangles of the engine's pixels to textures."""

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.native import CData, ffi
from blitzrt.renderer.blitter import Area

PIXEL_SIZE = ffi.sizeof("BBPixel")


def area_of(rect: CData) -> Area:
    return rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top


def send_pixels(gpu: Gpu, first: CData, area: Area, target: wgpu.GPUTextureView) -> None:
    """`first` is the area's first pixel, in rows that are as long as the target's."""
    x, y, width, height = area
    pitch = target.size[0]
    gpu.expect_transfer(width * height * PIXEL_SIZE)
    gpu.queue.write_texture(
        {"texture": target.texture, "origin": (x, y, 0)},
        ffi.buffer(first, ((height - 1) * pitch + width) * PIXEL_SIZE),
        {"bytes_per_row": pitch * PIXEL_SIZE},
        (width, height, 1),
    )
