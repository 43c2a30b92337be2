"""What shaders that light each pixel read: the lamps, the shadow maps and the environment."""

from functools import cached_property, lru_cache

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.native import CData, ffi, lib
from blitzrt.renderer.buffers import Buffer, Table
from blitzrt.renderer.environment import Environment
from blitzrt.renderer.frame import DEPTH_FORMAT, DRAWN_AND_READ
from blitzrt.renderer.pipelines import Pipelines

MAP_SIZE = ffi.sizeof("BBCasterUniforms")
ALL_MAPS_SIZE = lib.BB_MAX_SHADOW_MAPS * MAP_SIZE


class Lighting:
    """A program that lights only vertices makes none of this."""

    def __init__(self, gpu: Gpu, pipelines: Pipelines) -> None:
        self._gpu = gpu
        self._pipelines = pipelines
        self._tree = Table(gpu, ffi.sizeof("BBLamp"))
        self._atlas: wgpu.GPUTextureView | None = None
        self._group = lru_cache(1)(self._make_group)
        self.environment = Environment(gpu)
        self._on_mode_change = ffi.callback("void (*)(void)", self._forget)
        lib.bb_on_mode_change(self._on_mode_change)

    def _forget(self) -> None:
        self._atlas = None
        self.environment.remove()
        self._group.cache_clear()

    @cached_property
    def _maps(self) -> Buffer:
        return Buffer(self._gpu, wgpu.BufferUsage.UNIFORM, ALL_MAPS_SIZE)

    @cached_property
    def _lamps(self) -> Buffer:
        return Buffer(self._gpu, wgpu.BufferUsage.UNIFORM, ffi.sizeof("BBLampUniforms"))

    def _make_group(self, *views: wgpu.GPUTextureView) -> wgpu.GPUBindGroup:
        linear = {"min_filter": "linear", "mag_filter": "linear"}
        comparing = self._gpu.device.create_sampler(compare="greater-equal", **linear)
        smooth = self._gpu.device.create_sampler(mipmap_filter="linear", **linear)
        layout = self._pipelines.lighting_layout
        return self._gpu.bind_group(layout, {"buffer": self._lamps.raw}, *views, comparing, smooth)

    def upload(self, drawing: CData) -> None:
        if not drawing.lamps.size:
            return
        drawing.view.environment_strength = self.environment.strength
        self._lamps.replace(drawing.lamps.data, drawing.lamps.size)
        self._tree.replace(drawing.lamp_tree.data, drawing.lamp_tree.size)
        self._maps.replace(drawing.shadow_maps.data, drawing.shadow_maps.size)
        # It never shrinks, since cameras may take turns with other lights in view.
        size = self._atlas.size[:2] if self._atlas else (0, 0)
        needed = max(size[0], drawing.atlas_width, 1), max(size[1], drawing.atlas_height, 1)
        if needed != size:
            self._atlas = self._gpu.texture_view(*needed, DEPTH_FORMAT, DRAWN_AND_READ)

    @property
    def has_environment(self) -> bool:
        return self.environment.source is not None

    @property
    def atlas(self) -> wgpu.GPUTextureView:
        """Holds all the shadow maps."""
        assert self._atlas
        return self._atlas

    @property
    def group(self) -> wgpu.GPUBindGroup:
        return self._group(self._tree.view, self.atlas, self.environment.view)

    @cached_property
    def caster_group(self) -> wgpu.GPUBindGroup:
        """Gives one map, chosen by its offset."""
        one_map = {"buffer": self._maps.raw, "size": MAP_SIZE}
        return self._gpu.bind_group(self._pipelines.caster_layout, one_map)
