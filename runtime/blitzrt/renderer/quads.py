"""Draws the queue of blended 2D that the engine keeps: see include/blitz/quads.h."""

from array import array
from functools import cache
from string import Template
from typing import NamedTuple

import wgpu

from blitzrt.gpu.device import PIXEL_FORMAT, SCREEN_FORMAT, Gpu
from blitzrt.gpu.wgpu_internals import native_handle, render_pass_functions
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer import shaders
from blitzrt.renderer.binding_kinds import BOTH_STAGES, FILTERED, SAMPLER
from blitzrt.renderer.transfers import area_of, send_pixels

FUNCTIONS = render_pass_functions(
    set_pipeline="SetPipeline",
    set_bind_group="SetBindGroup",
    set_scissor="SetScissorRect",
    draw="DrawIndexed",
)
VERTEX_SIZE = ffi.sizeof("BBQuadVertex")
VERTEX_FORMATS = {"x": "float32x2", "u": "float32x2", "area": "uint16x4", "color": "unorm16x4"}
TWO_TRIANGLES = (0, 1, 2, 2, 1, 3)


class Page(NamedTuple):
    view: wgpu.GPUTextureView
    bind_groups: list[wgpu.GPUBindGroup]


class Quads:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._pages: dict[int, Page] = {}
        self._pipeline = cache(self._make_pipeline)
        self._samplers = [
            gpu.device.create_sampler(mag_filter=kind, min_filter=kind)
            for kind in ("nearest", "linear")
        ]
        self._layout = gpu.bind_group_layout(BOTH_STAGES, FILTERED, SAMPLER)
        usage, corner_count = wgpu.BufferUsage, 4 * lib.BB_MAX_QUADS
        self._vertices = gpu.buffer(corner_count * VERTEX_SIZE, usage.VERTEX | usage.COPY_DST)
        firsts = range(0, corner_count, 4)
        indices = array("H", [first + corner for first in firsts for corner in TWO_TRIANGLES])
        self._indices = gpu.buffer(len(indices) * indices.itemsize, usage.INDEX | usage.COPY_DST)
        gpu.queue.write_buffer(self._indices, 0, indices)

    def _make_pipeline(self, multiplies: bool) -> wgpu.GPURenderPipeline:
        # Both give the same. The faster one, which saves a division, is missing from OpenGL ES.
        interpolation = "perspective" if self._gpu.is_opengl else "linear"
        source = Template(shaders.source("quad")).substitute(interpolation=interpolation)
        device, module = self._gpu.device, self._gpu.shader(source)
        attributes = [
            {"shader_location": at, "offset": ffi.offsetof("BBQuadVertex", field), "format": kind}
            for at, (field, kind) in enumerate(VERTEX_FORMATS.items())
        ]
        # This leaves the screen's alpha at 1.
        blend = {"src_factor": "dst" if multiplies else "one", "dst_factor": "one-minus-src-alpha"}
        return device.create_render_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=[self._layout]),
            vertex={
                "module": module,
                "buffers": [{"array_stride": VERTEX_SIZE, "attributes": attributes}],
            },
            fragment={
                "module": module,
                "targets": [{"format": SCREEN_FORMAT, "blend": {"color": blend, "alpha": blend}}],
            },
        )

    def _current_page(self, index: int) -> Page:
        source, page = lib.bb_atlas_page(index), self._pages.get(index)
        if page is None or page.view.size[:2] != (source.width, source.height):
            usage = wgpu.TextureUsage.TEXTURE_BINDING | wgpu.TextureUsage.COPY_DST
            view = self._gpu.texture_view(source.width, source.height, PIXEL_FORMAT, usage)
            groups = [self._gpu.bind_group(self._layout, view, each) for each in self._samplers]
            page = Page(view, groups)
        for change in source.changes[0 : source.change_count]:
            first = source.pixels + change.top * source.width + change.left
            send_pixels(self._gpu, first, area_of(change), page.view)
        source.change_count = 0
        return page

    def draw(self, queue: CData, target: wgpu.GPUTextureView) -> None:
        self._pages = {at: self._current_page(at) for at in range(lib.bb_atlas_page_count())}
        if size := 4 * queue.quad_count * VERTEX_SIZE:
            self._gpu.queue.write_buffer(self._vertices, 0, ffi.buffer(queue.vertices, size))
        attachment = {
            "view": target,
            "load_op": "clear" if queue.clears else "load",
            "clear_value": [level / 255 for level in queue.clear_color.to_bytes(4, "little")],
            "store_op": "store",
        }
        with self._gpu.commands() as commands:
            render_pass = commands.begin_render_pass(color_attachments=[attachment])
            render_pass.set_vertex_buffer(0, self._vertices)
            render_pass.set_index_buffer(self._indices, "uint16")
            self._encode(render_pass, queue)
            render_pass.end()
        lib.bb_quads_forget(queue.target)

    def _encode(self, render_pass: wgpu.GPURenderPassEncoder, queue: CData) -> None:
        groups = [native_handle(each) for page in self._pages.values() for each in page.bind_groups]
        bind_groups = ffi.new("void *[]", groups)
        fields = {
            "render_pass": native_handle(render_pass),
            "pipelines": [
                native_handle(self._pipeline(multiplies))
                for multiplies in (False, queue.multiplies)
            ],
            "bind_groups": bind_groups,
        }
        lib.bb_encode_quads(ffi.new("BBQuadEncoder *", fields | FUNCTIONS))
