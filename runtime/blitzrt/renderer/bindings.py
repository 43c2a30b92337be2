"""What the rest of the renderer asks of textures."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import wgpu

from blitzrt.gpu.device import Gpu
from blitzrt.kernels import BlockFormat
from blitzrt.native import CData
from blitzrt.renderer.blitter import TexelLocation
from blitzrt.textures.frame import Frame
from blitzrt.textures.residency import Residency
from blitzrt.textures.samplers import BORDER, LINEAR, Sampling, Use, sampling_by_flags
from blitzrt.textures.store import Entry, Textures

FILTERS = ("nearest", "linear")
ADDRESS_MODES = ("repeat", "mirror-repeat", "clamp-to-edge", "clamp-to-edge")
SAMPLERS_KEPT = 256
LOWEST_NORMALS: dict[object, int] = {BlockFormat.BC5: 0, BlockFormat.BC5_SIGNED: -1}

Border = tuple[float, float, float, float, bool, bool]
"""The colour, and whether it lies beyond u and beyond v."""


class Binding(NamedTuple):
    """Equal to the last one for a texture, until something in it is replaced."""

    view: wgpu.GPUTextureView
    is_grey: bool
    """The GPU gives only red."""
    is_linear: bool
    """It gives linear light, and not the colours of the screen."""
    lowest_normal: int | None
    """If it gives only the red and green of a normal map: they run from this, -1 or 0, to 1."""
    sampler: wgpu.GPUSampler
    lod_bias: float
    border: Border | None


class Lease(NamedTuple):
    """Stands for bindings that stay good until some texture moves, goes or gets a sampler."""

    frames: tuple[Frame, ...]
    revision: int


def frame_of(entry: Entry, number: int) -> Frame:
    frame = entry.frames[number if 0 <= number < len(entry.frames) else 0]
    return frame.original or frame


class TextureBindings:
    def __init__(self, gpu: Gpu, textures: Textures, residency: Residency) -> None:
        self._gpu = gpu
        self._residency = residency
        self._textures = textures
        self.renew = residency.reuse
        """Takes a lease's fields, and tells whether its bindings serve this round too."""
        self._sampler = lru_cache(SAMPLERS_KEPT)(self._make_sampler)

    def _make_sampler(
        self, sampling: Sampling, lod_bias: float, anisotropy: int
    ) -> tuple[wgpu.GPUSampler, float, Border | None]:
        all_linear = sampling.filter_min == sampling.filter_mag == sampling.filter_mip == LINEAR
        sampler = self._gpu.device.create_sampler(
            address_mode_u=ADDRESS_MODES[sampling.address_mode_u],
            address_mode_v=ADDRESS_MODES[sampling.address_mode_v],
            address_mode_w=ADDRESS_MODES[sampling.address_mode_w],
            min_filter=FILTERS[sampling.filter_min],
            mag_filter=FILTERS[sampling.filter_mag],
            mipmap_filter=FILTERS[sampling.filter_mip],
            lod_min_clamp=sampling.lod_min,
            lod_max_clamp=max(sampling.lod_min, sampling.lod_max),
            max_anisotropy=max(round(sampling.anisotropy), anisotropy) if all_linear else 1,
        )
        in_u, in_v = sampling.address_mode_u == BORDER, sampling.address_mode_v == BORDER
        border = (*sampling.border_color, in_u, in_v) if in_u or in_v else None
        return sampler, sampling.lod_bias + lod_bias, border

    def resolve(
        self,
        texture: CData,
        frame_number: int,
        filtering: tuple[float, int],
        *,
        evict: bool,
        use: Use = Use.COLORS,
    ) -> Binding | None:
        """Bind a frame of a BBTexture for the round being drawn, as Residency.for_drawing can.

        `filtering` is the level bias and the anisotropy that hold for all textures.
        """
        entry = self._textures.entries[texture.id]
        frame = frame_of(entry, frame_number)
        if not (on_gpu := self._residency.for_drawing(frame, evict=evict, use=use)):
            return None
        own = entry.sampler
        sampling = own.sampling if own and not own.is_freed else sampling_by_flags(texture.flags)
        is_grey = on_gpu.layout.format is BlockFormat.BC4
        return Binding(
            on_gpu.view,
            is_grey,
            on_gpu.layout.is_linear,
            LOWEST_NORMALS.get(on_gpu.layout.format),
            *self._sampler(sampling, *filtering),
        )

    def lease(self, layers: Sequence[tuple[CData, int, Use]]) -> Lease | None:
        """For frames that have just been resolved. None if one has a sampler, which may change."""
        entries = [(self._textures.entries[texture.id], number) for texture, number, _ in layers]
        if any(entry.sampler for entry, _ in entries):
            return None
        return Lease(tuple(frame_of(*each) for each in entries), self._residency.revision)

    def end_round(self) -> None:
        self._residency.end_round()

    def locate(self, canvas: CData, x: int, y: int) -> TexelLocation | None:
        """Return where a pixel of a texture's canvas is, if the GPU can copy to and from there."""
        if not (found := self._residency.for_copying(canvas)):
            return None
        on_gpu, face = found
        return TexelLocation(on_gpu.raw, x, y, on_gpu.layer(face))
