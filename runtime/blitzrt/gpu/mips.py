"""Makes a texture's levels on the GPU, from a picture that is there."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import wgpu

from blitzrt.formats.pictures.base import level_size
from blitzrt.gpu.device import Gpu

SCRATCHES_KEPT = 64
USAGE = "RENDER_ATTACHMENT|TEXTURE_BINDING|COPY_SRC|COPY_DST"


class Scratch(NamedTuple):
    """Textures themselves cannot be drawn on, and on OpenGL a cube's face cannot be read."""

    view: wgpu.GPUTextureView
    bind_group: wgpu.GPUBindGroup


class MipMaker:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._layout = gpu.bind_group_layout(wgpu.ShaderStage.FRAGMENT, {"texture": {}})
        self._pipeline = cache(self._make_pipeline)
        self._scratch = lru_cache(SCRATCHES_KEPT)(self._make_scratch)

    def _make_pipeline(self, shader: str, texture_format: str) -> wgpu.GPURenderPipeline:
        device = self._gpu.device
        module = self._gpu.shader(Path(__file__).with_suffix(".wgsl").read_text())
        targets = [{"format": texture_format}]
        return device.create_render_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=[self._layout]),
            vertex={"module": module},
            fragment={"module": module, "entry_point": shader, "targets": targets},
        )

    def _make_scratch(self, width: int, height: int, texture_format: str, _twin: bool) -> Scratch:
        view = self._gpu.texture_view(width, height, texture_format, USAGE)
        return Scratch(view, self._gpu.bind_group(self._layout, view))

    def _scratch_for(self, texture: wgpu.GPUTexture, level: int, *, twin: bool = False) -> Scratch:
        return self._scratch(
            *level_size(texture.width, texture.height, level), texture.format, twin
        )

    def make(
        self, source: wgpu.GPUTexture, target: wgpu.GPUTexture, layer: int, *, cut_black: bool
    ) -> None:
        """Fill a layer of `target` from the first level of `source`, which may be itself."""
        is_in_place = source is target
        above = self._scratch_for(source, 0, twin=not is_in_place)
        levels = range(is_in_place, target.mip_level_count)
        scratches = [self._scratch_for(target, level) for level in levels]
        origin = (0, 0, layer)
        with self._gpu.commands() as commands:
            commands.copy_texture_to_texture(
                {"texture": source, "origin": origin},
                {"texture": above.view.texture},
                above.view.size,
            )
            for level, scratch in zip(levels, scratches, strict=True):
                shader = "halve" if level else "cut_black" if cut_black else "stretch"
                attachment = {"view": scratch.view, "load_op": "clear", "store_op": "store"}
                encoder = commands.begin_render_pass(color_attachments=[attachment])
                encoder.set_pipeline(self._pipeline(shader, target.format))
                encoder.set_bind_group(0, above.bind_group)
                encoder.draw(3)
                encoder.end()
                commands.copy_texture_to_texture(
                    {"texture": scratch.view.texture},
                    {"texture": target, "mip_level": level, "origin": origin},
                    scratch.view.size,
                )
                above = scratch
