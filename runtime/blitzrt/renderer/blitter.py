"""Puts one picture on another: a copy, an overlay, or the screen in a window."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.gpu.wgpu_internals import RenderPass
from blitzrt.renderer import shaders

Area = tuple[int, int, int, int]
"""x, y, width and height."""

BIND_GROUPS_KEPT = 8


class TexelLocation(NamedTuple):
    texture: wgpu.GPUTexture
    x: int = 0
    y: int = 0
    layer: int = 0

    def described(self) -> dict[str, Any]:
        return {"texture": self.texture, "origin": (self.x, self.y, self.layer)}


class Blitter:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._pipeline = cache(self._make_pipeline)
        self._bind_group = lru_cache(BIND_GROUPS_KEPT)(gpu.bind_group)

    def _make_pipeline(
        self, shader: str, target_format: str, samples: int
    ) -> tuple[wgpu.GPURenderPipeline, wgpu.GPUBindGroupLayout]:
        module = self._gpu.shader(shaders.source("cover", "copy"))
        pipeline = self._gpu.device.create_render_pipeline(
            layout="auto",
            vertex={"module": module},
            multisample={"count": samples},
            fragment={
                "module": module,
                "entry_point": shader,
                "targets": [{"format": target_format}],
            },
        )
        return pipeline, pipeline.get_bind_group_layout(0)

    def _draw(
        self,
        shader: str,
        resources: list[Any],
        target: wgpu.GPUTextureView,
        area: Area,
        load_op: str,
    ) -> None:
        pipeline, layout = self._pipeline(
            shader, target.texture.format, target.texture.sample_count
        )
        attachment = {"view": target, "load_op": load_op, "clear_value": (0, 0, 0, 1)}
        with self._gpu.commands() as commands:
            encoder = RenderPass(commands, [attachment])
            encoder.set_pipeline(pipeline)
            encoder.set_bind_group(0, self._bind_group(layout, *resources))
            encoder.set_viewport(*area)
            encoder.set_scissor_rect(*area)
            encoder.draw(3)
            encoder.end()

    def copy(self, source: TexelLocation, target: TexelLocation, width: int, height: int) -> None:
        """The two textures have one format."""
        with self._gpu.commands() as commands:
            commands.copy_texture_to_texture(
                source.described(), target.described(), (width, height, 1)
            )

    def convert(
        self, picture: wgpu.GPUTextureView, target: wgpu.GPUTextureView, area: Area
    ) -> None:
        """Copy `area` to the same place in a texture of any format."""
        self._draw("convert", [picture], target, area, "load")

    def lay_over(
        self, picture: wgpu.GPUTextureView, target: wgpu.GPUTextureView, area: Area
    ) -> None:
        """Copy the pixels of `area` that are not wholly transparent."""
        self._draw("lay_over", [picture], target, area, "load")

    def scale(
        self,
        picture: wgpu.GPUTextureView,
        sampler: wgpu.GPUSampler,
        gamma: wgpu.GPUTextureView | None,
        target: wgpu.GPUTextureView,
        area: Area,
    ) -> None:
        """Stretch the picture over `area`, and make the rest of the target black."""
        if gamma:
            self._draw("scale_with_gamma", [picture, sampler, gamma], target, area, "clear")
        else:
            self._draw("scale", [picture, sampler], target, area, "clear")
