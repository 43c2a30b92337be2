"""The pipelines of a 3D pass. Each is slow to make, so it is made on first use and kept."""

from functools import cache
from typing import Any

import wgpu

from blitzrt.gpu.device import SCREEN_FORMAT, Gpu
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer import shaders
from blitzrt.renderer.shaders import LayerKind

DEPTH_FORMAT = "depth32float"
MATERIAL_SIZE = ffi.sizeof("BBMaterialUniforms")
BOTH_STAGES = wgpu.ShaderStage.VERTEX | wgpu.ShaderStage.FRAGMENT

SHADER_SWITCHES = ("flat", "masked", "lightmap", "lit", "shiny", "fog")
CULL_MODES = {lib.BB_CULL_NONE: "none", lib.BB_CULL_BACK: "back", lib.BB_CULL_FRONT: "front"}
BLEND_FACTORS = {
    lib.BB_BLEND_ALPHA: ("src-alpha", "one-minus-src-alpha"),
    lib.BB_BLEND_MULTIPLY: ("dst", "zero"),
    lib.BB_BLEND_ADD: ("src-alpha", "one"),
}
PROJECTIONS = {lib.BB_TEXTURE_SPHERE_MAP: "sphere", lib.BB_TEXTURE_CUBE_MAP: "cube"}
LAYER_BLENDS = {
    lib.BB_TEXTURE_BLEND_ALPHA: "alpha",
    lib.BB_TEXTURE_BLEND_ADD: "add",
    lib.BB_TEXTURE_BLEND_DOT3: "dot3",
    lib.BB_TEXTURE_BLEND_MULTIPLY_2X: "multiply_2x",
    lib.BB_TEXTURE_BLEND_BUMP: "bump",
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
        ("shininess", "float32"),
        ("fx", "sint32"),
    ),
]


LayerSampling = tuple[tuple[bool, bool], ...]
"""For each layer, whether the shader adjusts its sampling, and whether it is grey."""


def layer_kinds(state: CData, sampling: LayerSampling) -> list[LayerKind]:
    return [
        LayerKind(
            PROJECTIONS.get(state.layer_projections[index], "uv"),
            "lightmap"
            if state.lightmap and index == 0
            else LAYER_BLENDS.get(state.layer_blends[index], "multiply"),
            adjusted,
            is_grey,
            state.layer_has_alpha[index],
        )
        for index, (adjusted, is_grey) in enumerate(sampling)
    ]


def blend_state(blend: int) -> dict[str, Any] | None:
    if blend not in BLEND_FACTORS:
        return None
    source, target = BLEND_FACTORS[blend]
    return {
        "color": {"src_factor": source, "dst_factor": target},
        "alpha": {"src_factor": "zero", "dst_factor": "one"},  # the screen stays opaque
    }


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
        self.surface = cache(self._make_surface_pipeline)
        self.clear = cache(self._make_clear_pipeline)

    def _make_material_layout(self, dimensions: tuple[str, ...]) -> wgpu.GPUBindGroupLayout:
        kinds: list[dict[str, Any]] = [{"buffer": {"has_dynamic_offset": True}}]
        for dimension in dimensions:
            kinds += [{"texture": {"view_dimension": dimension}}, {"sampler": {}}]
        return self._gpu.device.create_bind_group_layout(
            entries=[
                {"binding": binding, "visibility": BOTH_STAGES, **kind}
                for binding, kind in enumerate(kinds)
            ]
        )

    def _make_surface_pipeline(
        self, packed_state: bytes, sampling: LayerSampling, samples: int
    ) -> tuple[wgpu.GPURenderPipeline, wgpu.GPUBindGroupLayout]:
        """Return the pipeline for a BBPipelineState, and the layout of its material's group."""
        device = self._gpu.device
        state = ffi.from_buffer("BBPipelineState *", packed_state)
        layers = layer_kinds(state, sampling)
        opaque = state.blend == lib.BB_BLEND_AUTOMATIC
        switches = {name: getattr(state, name) for name in SHADER_SWITCHES}
        code = shaders.surface_shader(layers, storage=self.has_storage, opaque=opaque, **switches)
        module = self._gpu.shader(code)
        primitive = {"front_face": "cw", "cull_mode": CULL_MODES[state.culling]}
        if state.wireframe and "polygon-mode-line" in self._gpu.features:
            primitive["polygon_mode"] = "Line"
        layout = self.material_layout(tuple(layer.dimension for layer in layers))
        pipeline = device.create_render_pipeline(
            layout=device.create_pipeline_layout(bind_group_layouts=[self.view_layout, layout]),
            vertex={"module": module, "buffers": VERTEX_BUFFERS},
            primitive=primitive,
            depth_stencil={
                "format": DEPTH_FORMAT,
                "depth_write_enabled": state.depth_test and opaque,
                "depth_compare": "greater-equal" if state.depth_test else "always",
            },
            multisample={"count": samples},
            fragment={
                "module": module,
                "targets": [{"format": SCREEN_FORMAT, "blend": blend_state(state.blend)}],
            },
        )
        return pipeline, layout

    def _make_clear_pipeline(
        self, color: bool, depth: bool, samples: int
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
            multisample={"count": samples},
            fragment={
                "module": module,
                "targets": [{"format": SCREEN_FORMAT, "write_mask": write_mask}],
            },
        )
