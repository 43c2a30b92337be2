"""Makes the glow around what is bright, as bloom.wgsl describes."""

from functools import lru_cache
from itertools import pairwise

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.native import lib
from blitzrt.renderer.binding_kinds import FILTERED, SAMPLER
from blitzrt.renderer.filters import Filters, filter_code
from blitzrt.renderer.frame import DRAWN_AND_READ, LIGHT_FORMAT, Frame, Target

SIZES_KEPT = 4
SMALLEST_SIDE = 8  # so the widest glow is the same share of any picture


class Bloom:
    def __init__(self, gpu: Gpu, filters: Filters) -> None:
        self._gpu = gpu
        self._filters = filters
        self._levels = lru_cache(SIZES_KEPT)(self._make_levels)
        code, kinds, target = filter_code("bloom"), (FILTERED, SAMPLER), Target(LIGHT_FORMAT, 1)
        self._extract = filters.make(code, "extract", kinds, target)
        self._halve = filters.make(code, "halve", kinds, target)
        self._spread = filters.make(code, "spread", kinds, target, lib.BB_BLEND_ALPHA)

    def _make_levels(self, width: int, height: int) -> list[wgpu.GPUTextureView]:
        levels: list[wgpu.GPUTextureView] = []
        while not levels or min(width, height) >= 2 * SMALLEST_SIDE:
            width, height = (width + 1) // 2, (height + 1) // 2
            levels.append(self._gpu.texture_view(width, height, LIGHT_FORMAT, DRAWN_AND_READ))
        return levels

    def forget_pictures(self) -> None:
        self._levels.cache_clear()

    def halo_of(self, frame: Frame) -> wgpu.GPUTextureView:
        """It covers the frame's area, at half the size."""
        run, smoothly = self._filters.run, self._filters.smoothly
        levels = self._levels(*frame.area[2:])
        run(self._extract, (frame.picture, smoothly), levels[0])
        for larger, smaller in pairwise(levels):
            run(self._halve, (larger, smoothly), smaller)
        for smaller, larger in pairwise(reversed(levels)):
            run(self._spread, (smaller, smoothly), larger)
        return levels[0]
