"""How a texture is filtered and tiled: by its flags, or by a sampler that overrides them."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from blitzrt.native import lib

NEAREST, LINEAR = range(2)
REPEAT, MIRROR, CLAMP, BORDER = range(4)


class Use(IntEnum):
    """What a shader reads a texture as."""

    COLORS = auto()
    NORMALS = auto()
    USER_PARAMETER = auto()


class Sampling(NamedTuple):
    filter_min: int = LINEAR
    filter_mag: int = LINEAR
    filter_mip: int = LINEAR
    address_mode_u: int = REPEAT
    address_mode_v: int = REPEAT
    address_mode_w: int = REPEAT
    anisotropy: float = 1
    lod_bias: float = 0
    lod_min: float = 0
    lod_max: float = 1000
    border_color: tuple[float, float, float, float] = (0, 0, 0, 1)


@dataclass
class Sampler:
    """Shared by the textures that it is attached to."""

    sampling: Sampling = field(default_factory=Sampling)
    is_freed: bool = False


@cache
def sampling_by_flags(flags: int) -> Sampling:
    filtering = NEAREST if flags & lib.BB_TEXTURE_POINT_SAMPLING else LINEAR
    return Sampling(
        filter_min=filtering,
        filter_mag=filtering,
        filter_mip=filtering,
        address_mode_u=CLAMP if flags & lib.BB_TEXTURE_CLAMP_U else REPEAT,
        address_mode_v=CLAMP if flags & lib.BB_TEXTURE_CLAMP_V else REPEAT,
    )
