"""Turns the materials of a pass into the pipelines and bind groups that draw them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import starmap
from typing import TYPE_CHECKING, Any, NamedTuple

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.gpu.wgpu_internals import native_handle
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer.buffers import Buffer
from blitzrt.renderer.frame import Frame, Target
from blitzrt.renderer.pipelines import MATERIAL_SIZE, Pipelines, variant_of
from blitzrt.renderer.surface_shaders import LayerSampling
from blitzrt.textures.samplers import Use

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import Binding, Lease, TextureBindings
    from blitzrt.renderer.user_code import UserCode
    from blitzrt.renderer.user_shaders import Shaders

# A material keeps its textures' views alive, so one that goes unused for this long is dropped.
PASSES_PER_GENERATION = 128
KEY_SIZE = ffi.sizeof("BBMaterial")
STATE_SIZE = ffi.sizeof("BBPipelineState")
NO_MATERIAL = bytes(ffi.sizeof("BBGpuMaterial"))

NORMAL_MAP = lib.BB_FIRST_MAP_BLEND + lib.BB_NORMAL_MAP

Layers = tuple[tuple[CData, int, Use], ...]
"""Each BBTexture, with its frame."""
Key = tuple[bytes, Target, tuple[float, int]]
"""A BBMaterial, what it is drawn on, and the filtering of all textures."""


class Extras(NamedTuple):
    """What a material binds after its layers."""

    distances: tuple[wgpu.GPUTextureView, ...] = ()
    user: UserCode | None = None
    for_user: Sequence[Any] = ()


NO_EXTRAS = Extras()


class Material(NamedTuple):
    """Serves from pass to pass, for as long as its layers come to the same bindings."""

    layers: Layers
    bindings: tuple[Binding, ...]
    extras: Extras
    is_adjusted: bool
    """A sampler has a border or a level bias of its own."""
    bind_group: wgpu.GPUBindGroup
    on_gpu: bytes
    lease: Lease | None = None
    """While this holds, its layers need not be looked up again."""


def gpu_material(pipeline: wgpu.GPURenderPipeline, bind_group: wgpu.GPUBindGroup) -> bytes:
    """Return a BBGpuMaterial, which is good while these two live."""
    return bytes(
        ffi.buffer(ffi.new("BBGpuMaterial *", [native_handle(pipeline), native_handle(bind_group)]))
    )


def layers_of(material: CData) -> Layers:
    layers = material.layers[0 : material.state.layer_count]
    return tuple(
        (layer.texture, layer.frame, Use.NORMALS if blend == NORMAL_MAP else Use.COLORS)
        for layer, blend in zip(layers, material.state.layer_blends, strict=False)
    )


def is_adjusted(binding: Binding) -> bool:
    return bool(binding.border or binding.lod_bias)


def adjust_sampling(uniforms: CData, bindings: tuple[Binding, ...]) -> None:
    """Fill in the samplers' part of a BBMaterialUniforms."""
    for layer, binding in zip(uniforms.layers, bindings, strict=False):
        if binding.border:
            *color, in_u, in_v = binding.border
            layer.has_border, layer.border = [in_u, in_v], color
        layer.lod_bias = binding.lod_bias


class Materials:
    def __init__(
        self,
        gpu: Gpu,
        get_bindings: Callable[[], TextureBindings],
        get_shaders: Callable[[], Shaders],
        pipelines: Pipelines,
    ) -> None:
        self._get_shaders = get_shaders
        self._gpu = gpu
        self._get_bindings = get_bindings
        self._pipelines = pipelines
        self._uniforms = Buffer(gpu, wgpu.BufferUsage.UNIFORM)
        self._known: dict[Key, Material] = {}
        self._older: dict[Key, Material] = {}
        self._passes = 0
        self._textures_in_use = False
        self._may_evict = False
        self._filtering = (0.0, 0)
        self._distances: wgpu.GPUTextureView | None = None

    def _user_code(self, state: CData) -> UserCode | None:
        code = self._get_shaders().by_id[state.shader].code if state.shader else None
        return code if code and code.suits_entities else None

    def _extras(self, state: CData, resolve: Callable[..., Binding | None]) -> Extras | None:
        """None if its textures find no room."""
        if not (state.shader or state.soft):
            return NO_EXTRAS
        distances = (self._distances,) * state.soft
        if not (user := self._user_code(state)):
            return Extras(distances)
        shaders = self._get_shaders()
        resources = shaders.resources(
            shaders.by_id[state.shader], partial(resolve, use=Use.USER_PARAMETER)
        )
        return None if resources is None else Extras(distances, user, resources)

    def _prewarm(self, state: CData, target: Target) -> None:
        usual_sampling = (LayerSampling(is_adjusted=self._filtering[0] != 0),) * state.layer_count
        variant = variant_of(bytes(ffi.buffer(state)), usual_sampling, target)
        self._pipelines.expect(variant, self._user_code(state))

    def _make(
        self,
        state: bytes,
        target: Target,
        layers: Layers,
        bindings: tuple[Binding, ...],
        extras: Extras,
    ) -> Material:
        sampling = tuple(
            LayerSampling(is_adjusted(each), each.is_grey, each.is_linear, each.lowest_normal)
            for each in bindings
        )
        (pipeline, layout), user = self._pipelines.surface(
            variant_of(state, sampling, target), extras.user
        )
        resources: list[Any] = [{"buffer": self._uniforms.raw, "offset": 0, "size": MATERIAL_SIZE}]
        for binding in bindings:
            resources += [binding.view, binding.sampler]
        resources += [*extras.distances, *(extras.for_user if user else ())]
        group = self._gpu.bind_group(layout, *resources)
        adjusted = any(each.border or each.lod_bias != self._filtering[0] for each in bindings)
        return Material(layers, bindings, extras, adjusted, group, gpu_material(pipeline, group))

    def _resolve(self, texture: CData, frame: int, use: Use) -> Binding | None:
        self._textures_in_use = True
        return self._get_bindings().resolve(
            texture, frame, self._filtering, evict=self._may_evict, use=use
        )

    def begin_pass(self, frame: Frame) -> None:
        drawing, target, self._distances = frame.drawing, frame.target, frame.distances
        self._filtering = drawing.filtering.lod_bias, drawing.filtering.anisotropy
        for index in range(drawing.prewarm_count):
            self._prewarm(drawing.prewarm + index, target)
        if self._uniforms.reserve(drawing.material_count * MATERIAL_SIZE):
            self._known, self._older = {}, {}

    def begin_round(self, drawing: CData, target: Target, first_batch: int | None) -> bytes:
        """Bring the textures and uniforms of a BBPass to the GPU; return its BBGpuMaterials.

        Those that find no room are left empty, for a later round. Such a round names its first
        batch, and is sure to get that one's material.
        """
        count = drawing.material_count
        numbers: Iterable[int] = range(count)
        if first_batch is not None:
            rest = drawing.batches[first_batch : drawing.batch_count]
            numbers = dict.fromkeys(batch.material for batch in rest)
        self._textures_in_use = False
        self._may_evict = first_batch is not None
        resolve = cache(self._resolve)
        packed = ffi.buffer(drawing.materials, count * KEY_SIZE)
        on_gpu = [NO_MATERIAL] * count
        for number in numbers:
            key = packed[number * KEY_SIZE : (number + 1) * KEY_SIZE], target, self._filtering
            material = self._known.get(key)
            if material and material.lease and self._get_bindings().renew(*material.lease):
                self._textures_in_use = True
            elif not (material := self._look_up(key, drawing.materials[number], resolve)):
                break
            elif material.is_adjusted:
                adjust_sampling(drawing.material_uniforms[number], material.bindings)
            self._may_evict = False
            on_gpu[number] = material.on_gpu
        self._uniforms.replace(drawing.material_uniforms, count * MATERIAL_SIZE)
        return b"".join(on_gpu)

    def _look_up(
        self, key: Key, described: CData, resolve: Callable[[CData, int, Use], Binding | None]
    ) -> Material | None:
        """None if the textures of the BBMaterial find no room."""
        material = self._known.get(key) or self._older.get(key)
        layers = material.layers if material else layers_of(described)
        bindings = tuple(filter(None, starmap(resolve, layers)))
        extras: Extras | None = NO_EXTRAS
        if not material or material.extras is not NO_EXTRAS:
            extras = self._extras(described.state, resolve)
        if len(bindings) < len(layers) or not extras:
            return None
        if not material or material.bindings != bindings or material.extras != extras:
            material = self._make(key[0][:STATE_SIZE], key[1], layers, bindings, extras)
        if layers:
            is_plain = extras is NO_EXTRAS and not material.is_adjusted
            material = material._replace(
                lease=self._get_bindings().lease(layers) if is_plain else None
            )
        self._known[key] = material
        return material

    def end_round(self) -> None:
        if self._textures_in_use:
            self._get_bindings().end_round()

    def end_pass(self) -> None:
        self._passes += 1
        if self._passes % PASSES_PER_GENERATION == 0:
            self._older, self._known = self._known, {}
