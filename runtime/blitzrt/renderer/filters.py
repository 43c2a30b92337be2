"""Passes that cover an area with one triangle, and work out its pixels from other pictures."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from string import Template
from typing import NamedTuple

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.gpu.wgpu_internals import RenderPass
from blitzrt.native import lib
from blitzrt.renderer import shaders
from blitzrt.renderer.binding_kinds import Kind
from blitzrt.renderer.blitter import Area
from blitzrt.renderer.frame import Target
from blitzrt.renderer.pipelines import blend_state

BIND_GROUPS_KEPT = 64


class Filter(NamedTuple):
    pipeline: wgpu.GPURenderPipeline
    layout: wgpu.GPUBindGroupLayout


def filter_code(name: str, **settings: object) -> str:
    values = {key: str(value).lower() for key, value in settings.items()}
    return Template(shaders.source("view", "colors", "cover", name)).substitute(values)


class Filters:
    def __init__(
        self,
        gpu: Gpu,
        view_layout: wgpu.GPUBindGroupLayout,
        get_view_group: Callable[[], wgpu.GPUBindGroup],
    ) -> None:
        self._gpu = gpu
        self._view_layout = view_layout
        self._get_view_group = get_view_group
        self._bind_group = lru_cache(BIND_GROUPS_KEPT)(gpu.bind_group)
        self.smoothly = gpu.device.create_sampler(min_filter="linear", mag_filter="linear")

    def forget_pictures(self) -> None:
        """A bind group keeps its pictures alive."""
        self._bind_group.cache_clear()

    def make(
        self,
        code: str,
        entry_point: str,
        kinds: Sequence[Kind],
        target: Target,
        blend: int = lib.BB_BLEND_AUTOMATIC,
    ) -> Filter:
        """`kinds` are those of the bindings in the material's group."""
        device = self._gpu.device
        layout = self._gpu.bind_group_layout(wgpu.ShaderStage.FRAGMENT, *kinds)
        module = device.create_shader_module(code=code)
        targets = [{"format": target.format, "blend": blend_state(blend)}]
        pipeline = device.create_render_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=[self._view_layout, layout]),
            vertex={"module": module},
            multisample={"count": target.samples},
            fragment={"module": module, "entry_point": entry_point, "targets": targets},
        )
        return Filter(pipeline, layout)

    def run(
        self,
        chosen: Filter,
        resources: Sequence[Hashable],
        target: wgpu.GPUTextureView,
        area: Area | None = None,
    ) -> None:
        attachment = {"view": target, "load_op": "load"}
        with self._gpu.commands() as commands:
            encoder = RenderPass(commands, [attachment])
            encoder.set_pipeline(chosen.pipeline)
            encoder.set_bind_group(lib.BB_GROUP_VIEW, self._get_view_group())
            group = self._bind_group(chosen.layout, *resources)
            encoder.set_bind_group(lib.BB_GROUP_MATERIAL, group)
            if area:
                encoder.set_viewport(*area)
                encoder.set_scissor_rect(*area)
            encoder.draw(3)
            encoder.end()
