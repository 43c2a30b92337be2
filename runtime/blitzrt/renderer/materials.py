"""Turns the materials of a pass into the pipelines and bind groups that draw them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import wgpu

from blitzrt.native import CData, ffi
from blitzrt.renderer.buffers import Buffer
from blitzrt.renderer.pipelines import MATERIAL_SIZE, Pipelines

if TYPE_CHECKING:
    from blitzrt.host import Host
    from blitzrt.renderer.textures.bindings import Binding

    GroupKey = tuple[wgpu.GPUBindGroupLayout, wgpu.GPUBuffer, tuple[Binding, ...]]

# A bind group keeps its textures' views alive, so one that goes unused for this long is dropped.
PASSES_PER_GENERATION = 128
STATE_SIZE = ffi.sizeof("BBPipelineState")


class Material(NamedTuple):
    pipeline: wgpu.GPURenderPipeline
    bind_group: wgpu.GPUBindGroup
    offsets: tuple[int]
    """Where its uniforms lie."""


def adjust_sampling(uniforms: CData, binding: Binding) -> bool:
    """Fill in the sampler's part of a BBLayerUniforms, and tell whether it has any."""
    if binding.border:
        *color, in_u, in_v = binding.border
        uniforms.border = [in_u, in_v, *color]
    uniforms.lod_bias = binding.lod_bias
    return bool(binding.border or binding.lod_bias)


class Materials:
    def __init__(self, host: Host, pipelines: Pipelines) -> None:
        self._host = host
        self._pipelines = pipelines
        self._uniforms = Buffer(host.gpu, wgpu.BufferUsage.UNIFORM)
        self._groups: dict[GroupKey, wgpu.GPUBindGroup] = {}
        self._older_groups: dict[GroupKey, wgpu.GPUBindGroup] = {}
        self._passes = 0
        self._textures_in_use = False

    def _bind_group(self, key: GroupKey) -> wgpu.GPUBindGroup:
        if key not in self._groups:
            self._groups[key] = self._older_groups.get(key) or self._make_bind_group(*key)
        return self._groups[key]

    def _foresee(self, state: CData, samples: int) -> None:
        usual_sampling = ((False, False),) * state.layer_count
        self._pipelines.surface(bytes(ffi.buffer(state)), usual_sampling, samples)

    def _make_bind_group(
        self,
        layout: wgpu.GPUBindGroupLayout,
        uniforms: wgpu.GPUBuffer,
        bindings: tuple[Binding, ...],
    ) -> wgpu.GPUBindGroup:
        resources: list[Any] = [{"buffer": uniforms, "offset": 0, "size": MATERIAL_SIZE}]
        for binding in bindings:
            resources += [binding.view, binding.sampler]
        return self._host.gpu.bind_group(layout, *resources)

    def begin_pass(self, drawing: CData, samples: int) -> list[Material]:
        """Bring the textures and uniforms of a BBPass to the card, and return its materials."""
        for index in range(drawing.foreseen_count):
            self._foresee(drawing.foreseen + index, samples)
        resolved: dict[tuple[int, int], Binding] = {}
        chosen = []
        for number in range(drawing.material_count):
            material = drawing.materials[number]
            bindings, sampling = [], []
            for index in range(material.state.layer_count):
                layer = material.layers[index]
                key = layer.texture.id, layer.frame
                if key not in resolved:
                    resolved[key] = self._host.texture_bindings.resolve(layer.texture, layer.frame)
                bindings.append(resolved[key])
                uniforms = drawing.material_uniforms[number].layers[index]
                sampling.append((adjust_sampling(uniforms, bindings[-1]), bindings[-1].is_grey))
            state = bytes(ffi.buffer(drawing.materials + number, STATE_SIZE))
            pipeline, layout = self._pipelines.surface(state, tuple(sampling), samples)
            chosen.append((pipeline, layout, tuple(bindings)))

        self._textures_in_use = bool(resolved)
        self._uniforms.replace(drawing.material_uniforms, len(chosen) * MATERIAL_SIZE)
        buffer = self._uniforms.raw
        return [
            Material(pipeline, self._bind_group((layout, buffer, shown)), (number * MATERIAL_SIZE,))
            for number, (pipeline, layout, shown) in enumerate(chosen)
        ]

    def end_pass(self) -> None:
        self._passes += 1
        if self._passes % PASSES_PER_GENERATION == 0:
            self._older_groups, self._groups = self._groups, {}
        if self._textures_in_use:
            self._host.texture_bindings.end_pass()
