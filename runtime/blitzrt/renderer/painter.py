"""Draws ranges of batches. It lends wgpu's own C functions to the engine, which encodes them."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.gpu.wgpu_internals import RenderPass, native_handle, render_pass_functions
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer.buffers import Buffer, TriangleBuffer
from blitzrt.renderer.frame import Attachment, Frame
from blitzrt.renderer.materials import Materials
from blitzrt.renderer.pipelines import Pipelines
from blitzrt.renderer.surface_shaders import UNIFORM_LIGHTS

LIGHT_SIZE = ffi.sizeof("BBLightSource")
VIEW_SIZE = ffi.sizeof("BBViewUniforms")
FUNCTIONS = render_pass_functions(
    set_viewport="SetViewport",
    set_pipeline="SetPipeline",
    set_bind_group="SetBindGroup",
    draw_indirect="MultiDrawIndexedIndirect",
    draw="DrawIndexed",
)


class Painter:
    def __init__(self, gpu: Gpu, pipelines: Pipelines, materials: Materials) -> None:
        self._gpu = gpu
        self._pipelines = pipelines
        self._materials = materials
        usage = wgpu.BufferUsage
        self._view = Buffer(gpu, usage.UNIFORM)
        self._lights = Buffer(gpu, usage.STORAGE if pipelines.has_storage else usage.UNIFORM)
        if not pipelines.has_storage:
            self._lights.reserve(UNIFORM_LIGHTS * LIGHT_SIZE)
        self.vertices = Buffer(gpu, usage.VERTEX | (usage.STORAGE if pipelines.has_storage else 0))
        self._triangles = TriangleBuffer(gpu, usage.INDEX)
        self._instances = Buffer(gpu, usage.VERTEX)
        indirect = "indirect-first-instance" in gpu.features
        self._commands = Buffer(gpu, usage.INDIRECT) if indirect else None
        self._view_group = lru_cache(1)(self._make_view_group)
        self._encoder = ffi.new("BBEncoder *", FUNCTIONS)
        self._on_gpu = b""

    def _make_view_group(self, lights: wgpu.GPUBuffer) -> wgpu.GPUBindGroup:
        size = lights.size if self._pipelines.has_storage else UNIFORM_LIGHTS * LIGHT_SIZE
        resources = {"buffer": self._view.raw}, {"buffer": lights, "size": size}
        return self._gpu.bind_group(self._pipelines.view_layout, *resources)

    @property
    def view_group(self) -> wgpu.GPUBindGroup:
        return self._view_group(self._lights.raw)

    def upload(self, drawing: CData) -> None:
        """Bring what has changed in a BBPass to the GPU, but for its materials."""
        self._view.replace(ffi.addressof(drawing.view), VIEW_SIZE)
        self._lights.replace(drawing.lights.data, drawing.lights.size)
        self.vertices.update(drawing.vertices)
        self._triangles.update(drawing.triangles)
        self._instances.replace(drawing.instances.data, drawing.instances.size)
        if self._commands:
            self._commands.replace(drawing.commands.data, drawing.commands.size)
            self._encoder.commands = native_handle(self._commands.raw)

    def begin(self, frame: Frame) -> None:
        """Textures take what video memory there is, so this comes after all other allocation."""
        self._materials.begin_pass(frame)
        self._on_gpu = self._materials.begin_round(frame.drawing, frame.target, None)

    def end(self) -> None:
        """All that was painted has been submitted."""
        self._materials.end_round()
        self._materials.end_pass()

    def paint(
        self,
        frame: Frame,
        batches: range,
        colors: Sequence[Attachment],
        depth: Attachment,
        *,
        prepare: Callable[[RenderPass, bool], None] | None = None,
        shadow_group: wgpu.GPUBindGroup | None = None,
    ) -> None:
        """Draw the batches in one render pass, or in several if their textures do not fit together.

        `prepare` starts each of them, and is told whether it is the first.
        """
        drawing, start, is_first = frame.drawing, batches.start, True
        if shadow_group:
            self._encoder.shadow_group = native_handle(shadow_group)
        while True:
            with self._gpu.commands() as commands:
                encoder = RenderPass(commands, colors, depth)
                encoder.set_bind_group(lib.BB_GROUP_VIEW, self.view_group)
                if prepare:
                    prepare(encoder, is_first)
                start = self._encode(encoder, drawing, start, batches.stop)
                encoder.end()
            for color in colors:
                color["load_op"] = "load"
            if "depth_load_op" in depth:
                depth["depth_load_op"] = "load"
            if start == batches.stop:
                return
            is_first = False
            self._gpu.flush()
            self._materials.end_round()
            self._on_gpu = self._materials.begin_round(drawing, frame.target, start)

    def _encode(self, encoder: RenderPass, drawing: CData, start: int, stop: int) -> int:
        """wgpu reports any mistake later, as the pass ends."""
        encoder.set_vertex_buffer(0, self.vertices.raw)
        encoder.set_vertex_buffer(1, self._instances.raw)
        encoder.set_index_buffer(self._triangles.raw)
        self._encoder.render_pass = native_handle(encoder)
        materials = ffi.from_buffer("BBGpuMaterial[]", self._on_gpu)
        return int(lib.bb_encode_batches(drawing, self._encoder, materials, start, stop))
