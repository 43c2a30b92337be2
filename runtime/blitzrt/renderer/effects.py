"""The passes that only a camera with effects has: see include/blitz/effects.h."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

import wgpu

from blitzrt.gpu.device import SCREEN_FORMAT, Gpu
from blitzrt.native import CData
from blitzrt.renderer.binding_kinds import DISTANCES, FILTERED, SAMPLER, UNFILTERED
from blitzrt.renderer.blitter import Area, Blitter, TexelLocation
from blitzrt.renderer.bloom import Bloom
from blitzrt.renderer.filters import Filter, Filters, filter_code
from blitzrt.renderer.frame import DISTANCE_FORMAT, LIGHT_FORMAT, Frame, Target
from blitzrt.renderer.screens import USAGE
from blitzrt.textures.samplers import Use

if TYPE_CHECKING:
    from blitzrt.renderer.bindings import Binding, TextureBindings
    from blitzrt.renderer.user_code import UserCode
    from blitzrt.renderer.user_shaders import Shader, Shaders

PICTURES_KEPT = 8
POST_BINDINGS = 3  # that post.wgsl has
SCREEN = Target(SCREEN_FORMAT, 1)


def post_code(user: UserCode, *, is_last: bool) -> str:
    return filter_code("post", is_last=is_last) + user.for_cameras(POST_BINDINGS)


class Effects:
    def __init__(
        self,
        gpu: Gpu,
        filters: Filters,
        blitter: Blitter,
        get_bindings: Callable[[], TextureBindings],
        get_shaders: Callable[[], Shaders],
    ) -> None:
        self._gpu = gpu
        self._filters = filters
        self._blitter = blitter
        self._get_bindings = get_bindings
        self._get_shaders = get_shaders
        self._measuring = cache(self._make_measuring)
        self._hdr = cache(self._make_hdr)
        self._picture = lru_cache(PICTURES_KEPT)(self._make_picture)

    @cached_property
    def _bloom(self) -> Bloom:
        return Bloom(self._gpu, self._filters)

    def forget_pictures(self) -> None:
        self._picture.cache_clear()
        self._filters.forget_pictures()
        if "_bloom" in vars(self):
            self._bloom.forget_pictures()

    def _make_measuring(self, multisampled: bool) -> Filter:
        kind = "texture_multisampled_2d" if multisampled else "texture_2d"
        depths = {"texture": UNFILTERED["texture"] | {"multisampled": multisampled}}
        code = filter_code("distances", kind=kind)
        return self._filters.make(code, "measure", [depths], Target(DISTANCE_FORMAT, 1))

    def _make_hdr(
        self, entry_point: str, target: Target, blooms: bool = False, maps_tones: bool = False
    ) -> Filter:
        code = filter_code("hdr", blooms=blooms, maps_tones=maps_tones)
        return self._filters.make(code, entry_point, (FILTERED, FILTERED, SAMPLER), target)

    def _make_post(self, user: UserCode, target: Target) -> Filter:
        kinds = FILTERED, DISTANCES if user.reads_depth else FILTERED, SAMPLER
        code = post_code(user, is_last=target == SCREEN)
        return self._filters.make(code, "run", [*kinds, *user.layout], target)

    def _make_picture(
        self, width: int, height: int, texture_format: str, _turn: int
    ) -> wgpu.GPUTextureView:
        return self._gpu.texture_view(width, height, texture_format, USAGE)

    def _shaders_of(self, effects: CData) -> list[Shader]:
        chain = effects.shaders[0 : effects.shader_count]
        shaders = (self._get_shaders().by_id[each.id] for each in chain)
        return [shader for shader in shaders if "post" in shader.code.functions]

    def read_depth(self, effects: CData) -> bool:
        return any(shader.code.reads_depth for shader in self._shaders_of(effects))

    def measure_distances(self, frame: Frame) -> None:
        measuring = self._measuring(frame.target.samples > 1)
        self._filters.run(measuring, [frame.depth["view"]], frame.distances, frame.area)

    def take_over_screen(self, frame: Frame) -> None:
        """Start the linear light from what is on the screen."""
        taking = self._hdr("take_over", frame.target._replace(has_environment=False))
        resources = frame.screen, frame.screen, self._filters.smoothly
        self._filters.run(taking, resources, frame.color["view"], frame.area)

    def finish(self, frame: Frame) -> None:
        """Bring the picture to the screen, through bloom, tone mapping and the users' shaders."""
        x, y, width, height = frame.area
        chain = [
            shader
            for shader in self._shaders_of(frame.drawing.effects)
            if shader.code.pipeline(self._make_post, SCREEN)
        ]
        if not chain:
            if frame.target.is_linear:
                self._develop(frame, frame.screen, frame.area)
            return
        picture = self._picture(width, height, frame.target.format, 0)
        with self._gpu.commands():
            if frame.target.is_linear:
                self._develop(frame, picture, None)
            else:
                origin = TexelLocation(frame.screen.texture, x, y)
                self._blitter.copy(origin, TexelLocation(picture.texture), width, height)
            for turn, shader in enumerate(chain[:-1], 1):
                result = self._picture(width, height, LIGHT_FORMAT, turn % 2)
                self._run_post(frame, shader, picture, result, None)
                picture = result
            self._run_post(frame, chain[-1], picture, frame.screen, frame.area)

    def _develop(self, frame: Frame, result: wgpu.GPUTextureView, area: Area | None) -> None:
        effects = frame.drawing.effects
        target = Target(result.texture.format, 1)
        with self._gpu.commands():
            halo = self._bloom.halo_of(frame) if effects.bloom else frame.picture
            developing = self._hdr("develop", target, bool(effects.bloom), effects.hdr)
            resources = frame.picture, halo, self._filters.smoothly
            self._filters.run(developing, resources, result, area)

    def _run_post(
        self,
        frame: Frame,
        shader: Shader,
        picture: wgpu.GPUTextureView,
        result: wgpu.GPUTextureView,
        area: Area | None,
    ) -> None:
        filtering = frame.drawing.filtering.lod_bias, frame.drawing.filtering.anisotropy
        bound: list[Binding | None] = []

        def resolve(texture: CData, number: int) -> Binding | None:
            bindings, use = self._get_bindings(), Use.USER_PARAMETER
            bound.append(bindings.resolve(texture, number, filtering, evict=True, use=use))
            return bound[-1]

        post = shader.code.pipeline(self._make_post, Target(result.texture.format, 1))
        own = self._get_shaders().resources(shader, resolve)
        assert post
        assert own is not None
        distances = frame.distances if shader.code.reads_depth else picture
        resources = picture, distances, self._filters.smoothly, *own
        self._filters.run(post, resources, result, area)
        if bound:
            self._gpu.flush()
            self._get_bindings().end_round()
