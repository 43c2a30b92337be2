"""Flat triangles on the screen, which show textures from where they lie on the GPU.

Unlike quads, they have a colour at each corner, may repeat a texture, and blend by any factors.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from string import Template
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple

import wgpu

from blitzrt.gpu.device import SCREEN_FORMAT, Gpu
from blitzrt.native import CData, lib
from blitzrt.renderer import shaders
from blitzrt.renderer.binding_kinds import FILTERED, SAMPLER
from blitzrt.renderer.blitter import Area
from blitzrt.renderer.screens import Screens

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import TextureBindings

CORNER = Struct("<4fI")
"""x and y in clip space, u, v, and 0xAARRGGBB."""
CORNER_FORMATS = {0: "float32x2", 8: "float32x2", 16: "unorm8x4"}
BUFFER_SIZE = 3 * CORNER.size * 16384
BIND_GROUPS_KEPT = 256
NO_FILTERING = (0.0, 1)


class Blending(NamedTuple):
    """The factors are named as in WebGPU."""

    source: str = "one"
    target: str = "zero"
    masked: bool = False
    """Whatever is at least half transparent is left out."""


class Picture(NamedTuple):
    texture: CData
    frame: int
    smooth: bool
    address_u: str = "clamp-to-edge"
    address_v: str = "clamp-to-edge"


class Batch(NamedTuple):
    pipeline: wgpu.GPURenderPipeline
    bind_group: wgpu.GPUBindGroup
    clip: Area


class Triangles:
    """They wait as the GPU's `deferred` work, so they keep their order with all other drawing."""

    def __init__(
        self, gpu: Gpu, get_bindings: Callable[[], TextureBindings], screens: Screens
    ) -> None:
        self._gpu = gpu
        self._get_bindings = get_bindings
        self._screens = screens
        self._pipeline = cache(self._make_pipeline)
        self._sampler = cache(self._make_sampler)
        self._bind_group = lru_cache(BIND_GROUPS_KEPT)(gpu.bind_group)
        self._layout = gpu.bind_group_layout(wgpu.ShaderStage.FRAGMENT, FILTERED, SAMPLER)
        self._buffer = gpu.buffer(BUFFER_SIZE, wgpu.BufferUsage.VERTEX | wgpu.BufferUsage.COPY_DST)
        self._white = gpu.bind_group(self._layout, gpu.white_view(), gpu.device.create_sampler())
        self._corners = bytearray()
        self._batches: list[tuple[Batch, int]] = []
        """Each with the number of its first corner."""
        self._side_number = 0
        self._shows_textures = False

    def _make_sampler(self, smooth: bool, address_u: str, address_v: str) -> wgpu.GPUSampler:
        kind = "linear" if smooth else "nearest"
        return self._gpu.device.create_sampler(
            address_mode_u=address_u,
            address_mode_v=address_v,
            mag_filter=kind,
            min_filter=kind,
            mipmap_filter=kind,
        )

    def _make_pipeline(
        self, blending: Blending, is_grey: bool, has_alpha: bool
    ) -> wgpu.GPURenderPipeline:
        source = Template(shaders.source("triangle")).substitute(
            channels="rrr" if is_grey else "rgb",
            has_alpha=str(has_alpha).lower(),
            masked=str(blending.masked).lower(),
        )
        device, module = self._gpu.device, self._gpu.shader(source)
        attributes = [
            {"shader_location": at, "offset": offset, "format": kind}
            for at, (offset, kind) in enumerate(CORNER_FORMATS.items())
        ]
        blend = {
            "color": {"src_factor": blending.source, "dst_factor": blending.target},
            "alpha": {"src_factor": "zero", "dst_factor": "one"},
        }
        return device.create_render_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=[self._layout]),
            vertex={
                "module": module,
                "buffers": [{"array_stride": CORNER.size, "attributes": attributes}],
            },
            fragment={"module": module, "targets": [{"format": SCREEN_FORMAT, "blend": blend}]},
        )

    def _batch(self, picture: Picture | None, blending: Blending, clip: Area) -> Batch:
        if picture is None:
            return Batch(self._pipeline(blending, False, True), self._white, clip)
        self._shows_textures = True
        texture = picture.texture
        binding = self._get_bindings().resolve(texture, picture.frame, NO_FILTERING, evict=True)
        assert binding
        has_alpha = bool(texture.flags & (lib.BB_TEXTURE_ALPHA | lib.BB_TEXTURE_MASKED))
        sampler = self._sampler(picture.smooth, picture.address_u, picture.address_v)
        group = self._bind_group(self._layout, binding.view, sampler)
        return Batch(self._pipeline(blending, binding.is_grey, has_alpha), group, clip)

    def _follows_directly(self, canvas: CData) -> bool:
        """Whether the last thing drawn on the canvas is a triangle that still waits."""
        dirty = canvas.dirty
        return bool(
            self._batches
            and canvas.gpu_side == self._side_number
            and canvas.gpu_ahead
            and dirty.left >= dirty.right
            and not lib.bb_quad_queue.target
        )

    def add(
        self, canvas: CData, corners: bytes, picture: Picture | None, blending: Blending, clip: Area
    ) -> None:
        """Every three corners make a triangle. `clip` lies inside the screen canvas."""
        batch = self._batch(picture, blending, clip)
        for start in range(0, len(corners), BUFFER_SIZE):
            some = corners[start : start + BUFFER_SIZE]
            if len(self._corners) + len(some) > BUFFER_SIZE or not self._follows_directly(canvas):
                self._begin(canvas)
            if not self._batches or self._batches[-1][0] != batch:
                self._batches.append((batch, len(self._corners) // CORNER.size))
            self._corners += some

    def _begin(self, canvas: CData) -> None:
        side = self._screens.current_side(canvas)
        lib.bb_canvas_mark_gpu_ahead(canvas)
        self._side_number = canvas.gpu_side
        self._gpu.deferred = lambda: self._draw(side)

    def _draw(self, side: wgpu.GPUTextureView) -> None:
        self._gpu.queue.write_buffer(self._buffer, 0, self._corners)
        ends = [first for _, first in self._batches[1:]] + [len(self._corners) // CORNER.size]
        attachment = {"view": side, "load_op": "load", "store_op": "store"}
        with self._gpu.commands() as commands:
            encoder = commands.begin_render_pass(color_attachments=[attachment])
            encoder.set_vertex_buffer(0, self._buffer)
            for (batch, first), end in zip(self._batches, ends, strict=True):
                encoder.set_pipeline(batch.pipeline)
                encoder.set_bind_group(0, batch.bind_group)
                encoder.set_scissor_rect(*batch.clip)
                encoder.draw(end - first, 1, first)
            encoder.end()
        self._corners, self._batches = bytearray(), []

    def finish(self) -> None:
        """Draw what waits, and let its textures leave video memory if they must."""
        self._gpu.catch_up()
        if self._shows_textures:
            self._shows_textures = False
            self._get_bindings().end_round()
