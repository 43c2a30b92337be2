"""The pipelines of a 3D pass. Each is slow to make, so it is made ahead if possible, and kept."""

from __future__ import annotations

from functools import cache, cached_property, partial
from typing import TYPE_CHECKING, Any

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.native import ffi, lib
from blitzrt.renderer import shaders
from blitzrt.renderer.binding_kinds import (
    BOTH_STAGES,
    DISTANCES,
    SAMPLER,
    UNFILTERED,
    UNIFORMS,
    UNIFORMS_BY_OFFSET,
    with_sampler,
)
from blitzrt.renderer.frame import DEPTH_FORMAT, Target
from blitzrt.renderer.prebuilding import Prebuilder, Variant
from blitzrt.renderer.surface_shaders import LayerSampling, layers_of, lights_pixels, surface_shader

if TYPE_CHECKING:
    from blitzrt.renderer.user_code import UserCode

MATERIAL_SIZE = ffi.sizeof("BBMaterialUniforms")
SHADOW_MAPS = Target(DEPTH_FORMAT, 1)

Pipeline = tuple[wgpu.GPURenderPipeline, wgpu.GPUBindGroupLayout]
"""With the layout of its material's group."""

CULL_MODES = {lib.BB_CULL_NONE: "none", lib.BB_CULL_BACK: "back", lib.BB_CULL_FRONT: "front"}
BLEND_FACTORS = {
    lib.BB_BLEND_ALPHA: ("src-alpha", "one-minus-src-alpha"),
    lib.BB_BLEND_MULTIPLY: ("dst", "zero"),
    lib.BB_BLEND_ADD: ("src-alpha", "one"),
}


def buffer_layout(
    struct: str, step_mode: str, first_location: int, *fields: tuple[str, str]
) -> dict[str, Any]:
    """Describe a C struct to the GPU. A field is its path and its vertex format."""
    attributes = [
        {"format": kind, "offset": ffi.offsetof(struct, *path.split(".")), "shader_location": at}
        for at, (path, kind) in enumerate(fields, first_location)
    ]
    return {"array_stride": ffi.sizeof(struct), "step_mode": step_mode, "attributes": attributes}


VERTEX_BUFFERS = [
    buffer_layout(
        "BBVertex",
        "vertex",
        0,
        ("position", "float32x3"),
        ("normal", "float32x3"),
        ("color", "unorm8x4"),
        ("uv", "float32x4"),
    ),
    buffer_layout(
        "BBInstance",
        "instance",
        4,
        ("world.axes.i", "float32x3"),
        ("world.axes.j", "float32x3"),
        ("world.axes.k", "float32x3"),
        ("world.origin", "float32x3"),
        ("color", "float32x4"),
        ("shininess", "float32x2"),
        ("fx", "sint32x2"),
    ),
]


def blend_state(blend: int) -> dict[str, Any] | None:
    if blend not in BLEND_FACTORS:
        return None
    source, target = BLEND_FACTORS[blend]
    return {
        "color": {"src_factor": source, "dst_factor": target},
        "alpha": {"src_factor": "zero", "dst_factor": "one"},  # the screen stays opaque
    }


def variant_of(packed_state: bytes, sampling: tuple[LayerSampling, ...], target: Target) -> Variant:
    """What makes no difference to a pipeline is to make no second one."""
    state = ffi.new("BBPipelineState *")
    ffi.memmove(state, packed_state, len(packed_state))
    state.shader = 0
    if state.lighting != lib.BB_LIGHTING_PHYSICAL:
        sampling = tuple(layer._replace(is_linear=False) for layer in sampling)
        target = target._replace(has_environment=False)
    return Variant(bytes(ffi.buffer(state)), sampling, SHADOW_MAPS if state.caster else target)


class Pipelines:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.has_storage = not gpu.is_opengl
        """Whether the lights are in a storage buffer, which OpenGL lacks before 4.3."""
        lights = "read-only-storage" if self.has_storage else "uniform"
        self.view_layout = gpu.device.create_bind_group_layout(
            entries=[
                {"binding": 0, "visibility": BOTH_STAGES, "buffer": {"type": "uniform"}},
                {"binding": 1, "visibility": wgpu.ShaderStage.VERTEX, "buffer": {"type": lights}},
            ]
        )
        self.material_layout = cache(self._make_material_layout)
        self.clear = cache(self._make_clear_pipeline)
        # OpenGL has one context, which a thread would keep from the frame.
        self._surfaces = Prebuilder(
            partial(self._make_surface_pipeline, None), with_threads=not gpu.is_opengl
        )

    def _make_material_layout(
        self, dimensions: tuple[str, ...], soft: bool = False, user: UserCode | None = None
    ) -> wgpu.GPUBindGroupLayout:
        kinds = [UNIFORMS_BY_OFFSET]
        for dimension in dimensions:
            kinds += with_sampler(dimension)
        kinds += [DISTANCES] * soft + (user.layout if user else [])
        return self._gpu.bind_group_layout(BOTH_STAGES, *kinds)

    @cached_property
    def lighting_layout(self) -> wgpu.GPUBindGroupLayout:
        """As lamps.wgsl, shadows.wgsl and physical.wgsl declare it."""
        return self._gpu.bind_group_layout(
            wgpu.ShaderStage.FRAGMENT,
            UNIFORMS,
            UNFILTERED,
            {"texture": {"sample_type": "depth"}},
            {"texture": {"view_dimension": "cube"}},
            {"sampler": {"type": "comparison"}},
            SAMPLER,
        )

    @cached_property
    def caster_layout(self) -> wgpu.GPUBindGroupLayout:
        return self._gpu.bind_group_layout(wgpu.ShaderStage.VERTEX, UNIFORMS_BY_OFFSET)

    def expect(self, variant: Variant, user: UserCode | None) -> None:
        """Begin to build what `surface` is likely to be asked for."""
        if user:
            self.surface(variant, user)
        else:
            self._surfaces.expect(variant)

    def surface(self, variant: Variant, user: UserCode | None) -> tuple[Pipeline, UserCode | None]:
        """Return the pipeline, and the user's code unless that had to go."""
        if user and (pipeline := user.pipeline(self._make_surface_pipeline, variant)):
            return pipeline, user
        return self._surfaces.get(variant), None

    def _make_surface_pipeline(self, user: UserCode | None, variant: Variant) -> Pipeline:
        """Without a user's code, any thread may call this."""
        packed_state, sampling, target = variant
        device = self._gpu.device
        state = ffi.from_buffer("BBPipelineState *", packed_state)
        layers = layers_of(state, sampling)
        code = surface_shader(state, layers, target, user, storage=self.has_storage)
        module = device.create_shader_module(code=code) if user else self._gpu.shader(code)
        primitive = {"front_face": "cw", "cull_mode": CULL_MODES[state.culling]}
        if state.wireframe and "polygon-mode-line" in self._gpu.features:
            primitive["polygon_mode"] = "Line"
        make_layout = self._make_material_layout if user else self.material_layout
        layout = make_layout(tuple(layer.dimension for layer in layers), state.soft, user)
        groups = [self.view_layout, layout]
        colors = [{"format": target.format, "blend": blend_state(state.blend)}]
        fragment: dict[str, Any] | None = {"module": module, "targets": colors}
        if state.caster:
            groups.append(self.caster_layout)
            has_holes = state.masked or (user and user.cuts_holes)
            fragment = {"module": module, "targets": []} if has_holes else None
        elif lights_pixels(state):
            groups.append(self.lighting_layout)
        pipeline = device.create_render_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=groups),
            vertex={"module": module, "buffers": VERTEX_BUFFERS},
            primitive=primitive,
            depth_stencil={
                "format": DEPTH_FORMAT,
                "depth_write_enabled": state.depth_test and state.blend == lib.BB_BLEND_AUTOMATIC,
                "depth_compare": "greater-equal" if state.depth_test else "always",
            },
            multisample={"count": target.samples},
            fragment=fragment,
        )
        return pipeline, layout

    def _make_clear_pipeline(
        self, color: bool, depth: bool, target: Target
    ) -> wgpu.GPURenderPipeline:
        """A render pass can clear only the whole of its target; this clears a part."""
        device = self._gpu.device
        module = self._gpu.shader(shaders.source("view", "cover", "clear"))
        write_mask = wgpu.ColorWrite.ALL if color else 0
        return device.create_render_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=[self.view_layout]),
            vertex={"module": module},
            depth_stencil={
                "format": DEPTH_FORMAT,
                "depth_write_enabled": depth,
                "depth_compare": "always",
            },
            multisample={"count": target.samples},
            fragment={
                "module": module,
                "targets": [{"format": target.format, "write_mask": write_mask}],
            },
        )
