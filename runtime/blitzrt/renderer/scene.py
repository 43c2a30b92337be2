"""Draws a pass that the C engine has sorted into batches."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import wgpu

from blitzrt.gpu.device import SCREEN_FORMAT, Gpu
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer import batches
from blitzrt.renderer.blitter import Blitter
from blitzrt.renderer.buffers import Buffer, TriangleBuffer
from blitzrt.renderer.materials import Materials
from blitzrt.renderer.pipelines import DEPTH_FORMAT, Pipelines
from blitzrt.renderer.screens import Screens
from blitzrt.renderer.shaders import UNIFORM_LIGHTS
from blitzrt.renderer.transfers import area_of

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import TextureBindings

ANTIALIAS_SAMPLES = 4
ATTACHMENTS_KEPT = 8
LIGHT_SIZE = ffi.sizeof("BBLightSource")
VIEW_SIZE = ffi.sizeof("BBViewUniforms")


class Scene:
    def __init__(
        self,
        gpu: Gpu,
        get_bindings: Callable[[], TextureBindings],
        screens: Screens,
        blitter: Blitter,
    ) -> None:
        self._gpu = gpu
        self._screens = screens
        self._blitter = blitter
        self._pipelines = Pipelines(gpu)
        self._materials = Materials(gpu, get_bindings, self._pipelines)
        self._view = Buffer(gpu, wgpu.BufferUsage.UNIFORM)
        storage = self._pipelines.has_storage
        self._lights = Buffer(
            gpu, wgpu.BufferUsage.STORAGE if storage else wgpu.BufferUsage.UNIFORM
        )
        if not storage:
            self._lights.reserve(UNIFORM_LIGHTS * LIGHT_SIZE)
        self._vertices = Buffer(gpu, wgpu.BufferUsage.VERTEX)
        self._triangles = TriangleBuffer(gpu, wgpu.BufferUsage.INDEX)
        self._instances = Buffer(gpu, wgpu.BufferUsage.VERTEX)
        indirect = "indirect-first-instance" in gpu.features
        self._commands = Buffer(gpu, wgpu.BufferUsage.INDIRECT) if indirect else None
        self._view_group = lru_cache(1)(self._make_view_group)
        self._attachment = lru_cache(ATTACHMENTS_KEPT)(self._make_attachment)

    def _make_view_group(self, lights: wgpu.GPUBuffer) -> wgpu.GPUBindGroup:
        size = lights.size if self._pipelines.has_storage else UNIFORM_LIGHTS * LIGHT_SIZE
        resources = {"buffer": self._view.raw}, {"buffer": lights, "size": size}
        return self._gpu.bind_group(self._pipelines.view_layout, *resources)

    def _make_attachment(
        self, width: int, height: int, texture_format: str, samples: int
    ) -> wgpu.GPUTextureView:
        usage = wgpu.TextureUsage.RENDER_ATTACHMENT
        return self._gpu.texture_view(width, height, texture_format, usage, samples)

    def draw(self, drawing: CData) -> None:
        """Draw a BBPass."""
        canvas = drawing.target
        area = area_of(drawing.area)
        whole = area == (0, 0, canvas.width, canvas.height)
        samples = ANTIALIAS_SAMPLES if drawing.antialias else 1
        self._materials.begin_pass(drawing, samples)
        self._upload(drawing)

        color = self._color_attachment(drawing, samples, whole and drawing.clear_color)
        depth = {
            "view": self._attachment(canvas.width, canvas.height, DEPTH_FORMAT, samples),
            "depth_load_op": "clear" if whole and drawing.clear_depth else "load",
            "depth_clear_value": 0.0,
            "depth_store_op": "store",
        }
        # It takes several rounds if the textures do not fit into video memory together.
        drawn: int | None = None
        while drawn != drawing.batch_count:
            materials = self._materials.begin_round(drawing, samples, drawn)
            with self._gpu.commands() as commands:
                encoder = commands.begin_render_pass(
                    color_attachments=[color], depth_stencil_attachment=depth
                )
                encoder.set_bind_group(lib.BB_GROUP_VIEW, self._view_group(self._lights.raw))
                if not whole:
                    encoder.set_scissor_rect(*area)
                    if drawn is None:
                        self._clear_area(encoder, drawing, samples)
                drawn = self._draw_batches(encoder, drawing, materials, drawn or 0)
                encoder.end()
            self._materials.end_round()
            color["load_op"] = depth["depth_load_op"] = "load"
        self._materials.end_pass()
        lib.bb_canvas_mark_gpu_ahead(canvas)

    def _upload(self, drawing: CData) -> None:
        self._view.replace(ffi.addressof(drawing.view), VIEW_SIZE)
        self._lights.replace(drawing.lights.data, drawing.lights.size)
        self._vertices.update(drawing.vertices)
        self._triangles.update(drawing.triangles)
        self._instances.replace(drawing.instances.data, drawing.instances.size)
        if self._commands:
            self._commands.replace(drawing.commands.data, drawing.commands.size)

    def _color_attachment(self, drawing: CData, samples: int, cleared: bool) -> dict[str, Any]:
        canvas, background = drawing.target, drawing.view.background
        side = self._screens.side(canvas) if cleared else self._screens.current_side(canvas)
        attachment = {
            "view": side,
            "load_op": "clear" if cleared else "load",
            "clear_value": (background.x, background.y, background.z, 1),
            "store_op": "store",
        }
        if samples > 1:
            fine = self._attachment(canvas.width, canvas.height, SCREEN_FORMAT, samples)
            if not cleared:
                self._blitter.lay_over(side, fine, (0, 0, canvas.width, canvas.height))
            attachment |= {"view": fine, "resolve_target": side}
        return attachment

    def _clear_area(self, encoder: wgpu.GPURenderPassEncoder, drawing: CData, samples: int) -> None:
        if drawing.clear_color or drawing.clear_depth:
            encoder.set_pipeline(
                self._pipelines.clear(drawing.clear_color, drawing.clear_depth, samples)
            )
            encoder.draw(3)

    def _draw_batches(
        self, encoder: wgpu.GPURenderPassEncoder, drawing: CData, materials: bytes, first: int
    ) -> int:
        encoder.set_vertex_buffer(0, self._vertices.raw)
        encoder.set_vertex_buffer(1, self._instances.raw)
        encoder.set_index_buffer(self._triangles.raw, "uint32")
        commands = self._commands.raw if self._commands else None
        return batches.encode(encoder, drawing, commands, materials, first)
