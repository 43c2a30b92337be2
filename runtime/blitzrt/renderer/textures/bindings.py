"""What the rest of the renderer asks of textures."""

from functools import lru_cache
from typing import NamedTuple

import wgpu

from blitzrt.kernels import BlockFormat
from blitzrt.native import CData
from blitzrt.renderer.textures.card import Card
from blitzrt.textures.frame import Frame
from blitzrt.textures.samplers import BORDER, LINEAR, Sampling, sampling_by_flags
from blitzrt.textures.store import Textures

FILTERS = ("nearest", "linear")
ADDRESS_MODES = ("repeat", "mirror-repeat", "clamp-to-edge", "clamp-to-edge")
SAMPLERS_KEPT = 256

Border = tuple[float, float, float, float, bool, bool]
"""The colour, and whether it lies beyond u and beyond v."""


class Binding(NamedTuple):
    """Equal to the last one for a texture, until something in it is replaced."""

    view: wgpu.GPUTextureView
    is_grey: bool
    """The card gives only red."""
    sampler: wgpu.GPUSampler
    lod_bias: float
    border: Border | None


class TextureBindings:
    def __init__(self, card: Card, textures: Textures) -> None:
        self._card = card
        self._textures = textures
        self._sampler = lru_cache(SAMPLERS_KEPT)(self._make_sampler)
        self._visitors: list[Frame] = []

    def _make_sampler(self, sampling: Sampling) -> tuple[wgpu.GPUSampler, float, Border | None]:
        all_linear = sampling.filter_min == sampling.filter_mag == sampling.filter_mip == LINEAR
        sampler = self._card.gpu.device.create_sampler(
            address_mode_u=ADDRESS_MODES[sampling.address_mode_u],
            address_mode_v=ADDRESS_MODES[sampling.address_mode_v],
            address_mode_w=ADDRESS_MODES[sampling.address_mode_w],
            min_filter=FILTERS[sampling.filter_min],
            mag_filter=FILTERS[sampling.filter_mag],
            mipmap_filter=FILTERS[sampling.filter_mip],
            lod_min_clamp=sampling.lod_min,
            lod_max_clamp=max(sampling.lod_min, sampling.lod_max),
            max_anisotropy=round(sampling.anisotropy) if all_linear else 1,
        )
        in_u, in_v = sampling.address_mode_u == BORDER, sampling.address_mode_v == BORDER
        border = (*sampling.border_color, in_u, in_v) if in_u or in_v else None
        return sampler, sampling.lod_bias, border

    def resolve(self, texture: CData, frame_number: int, *, insist: bool) -> Binding:
        """Bring a frame of a BBTexture up to date on the card, for the round being drawn.

        If there is no room, raise NoRoomError or, with `insist`, move other textures out.
        """
        entry = self._textures.entries[texture.id]
        frame = entry.frames[frame_number if 0 <= frame_number < len(entry.frames) else 0]
        view = frame.current(insist=insist).view
        if not frame.in_video_memory:
            self._visitors.append(frame)
        own = entry.sampler
        sampling = own.sampling if own and not own.is_freed else sampling_by_flags(texture.flags)
        return Binding(view, frame.layout.format is BlockFormat.BC4, *self._sampler(sampling))

    def end_round(self) -> None:
        self._card.note_submission()
        while self._visitors:
            self._visitors.pop().leave_card()
        self._textures.memory.end_use()

    def fetch(self, canvas: CData) -> None:
        self._textures.frame_of(canvas).fetch(canvas)

    def render_target(self, canvas: CData) -> tuple[wgpu.GPUTexture, int] | None:
        """Return the texture and array layer to copy a canvas's pixels into, if there is one."""
        frame = self._textures.frame_of(canvas)
        self._textures.memory.end_use()
        on_card = frame.copy_target(canvas)
        return (on_card.raw, on_card.layer(frame.canvases.index(canvas))) if on_card else None
