"""The commands of include/blitz/commands/samplers.h."""

import math
from collections.abc import Callable
from typing import Any

from blitzrt.errors import BlitzError
from blitzrt.native import KEPT_BY_THE_HOST, bad_handle, lib
from blitzrt.textures.samplers import BORDER, LINEAR, Sampler
from blitzrt.textures.store import Textures, require_texture

Check = Callable[[Any], Any]
"""Returns the value to store, or raises BlitzError."""


def create_sampler(samplers: dict[int, Sampler]) -> int:
    handle: int = lib.bb_handle_new(lib.BB_KIND_SAMPLER, KEPT_BY_THE_HOST)
    samplers[handle] = Sampler()
    return handle


def require_sampler(samplers: dict[int, Sampler], handle: int) -> Sampler:
    if handle not in samplers:
        raise bad_handle(handle, lib.BB_KIND_SAMPLER)
    return samplers[handle]


def free_sampler(samplers: dict[int, Sampler], sampler: int) -> None:
    if sampler:
        require_sampler(samplers, sampler).is_freed = True
        del samplers[sampler]
        lib.bb_handle_free(sampler)


def set_texture_sampler(
    textures: Textures, samplers: dict[int, Sampler], texture: int, sampler: int
) -> None:
    found = require_texture(texture, b"SetTextureSampler")
    textures.set_sampler(found, require_sampler(samplers, sampler) if sampler else None)


def one_of(what: str, last: int) -> Check:
    def check(value: int) -> int:
        if not 0 <= value <= last:
            raise BlitzError(f"the {what} must be 0 to {last}, not {value}")
        return value

    return check


def clamped(lowest: float, highest: float) -> Check:
    return lambda value: min(max(0 if math.isnan(value) else value, lowest), highest)


def accessors(name: str, check: Check) -> tuple[Callable[..., None], Callable[..., Any]]:
    """Return the setter and the getter of a field of Sampling."""

    def set_field(samplers: dict[int, Sampler], handle: int, value: float) -> None:
        sampler = require_sampler(samplers, handle)
        sampler.sampling = sampler.sampling._replace(**{name: check(value)})

    def get_field(samplers: dict[int, Sampler], handle: int) -> Any:
        return getattr(require_sampler(samplers, handle).sampling, name)

    return set_field, get_field


FILTER = one_of("filter", LINEAR)
ADDRESS_MODE = one_of("address mode", BORDER)
LEVEL = clamped(0, 1000)
SHARE = clamped(0, 1)

set_sampler_filter_min, get_sampler_filter_min = accessors("filter_min", FILTER)
set_sampler_filter_mag, get_sampler_filter_mag = accessors("filter_mag", FILTER)
set_sampler_filter_mip, get_sampler_filter_mip = accessors("filter_mip", FILTER)
set_sampler_address_mode_u, get_sampler_address_mode_u = accessors("address_mode_u", ADDRESS_MODE)
set_sampler_address_mode_v, get_sampler_address_mode_v = accessors("address_mode_v", ADDRESS_MODE)
set_sampler_address_mode_w, get_sampler_address_mode_w = accessors("address_mode_w", ADDRESS_MODE)
set_sampler_anisotropy, get_sampler_anisotropy = accessors("anisotropy", clamped(1, 16))
set_sampler_lod_bias, get_sampler_lod_bias = accessors("lod_bias", clamped(-16, 16))
set_sampler_lod_min, get_sampler_lod_min = accessors("lod_min", LEVEL)
set_sampler_lod_max, get_sampler_lod_max = accessors("lod_max", LEVEL)


def set_sampler_border_color(samplers: dict[int, Sampler], handle: int, *color: float) -> None:
    sampler = require_sampler(samplers, handle)
    red, green, blue, alpha = map(SHARE, color)
    sampler.sampling = sampler.sampling._replace(border_color=(red, green, blue, alpha))


def border_getter(channel: int) -> Callable[[dict[int, Sampler], int], float]:
    def get_channel(samplers: dict[int, Sampler], handle: int) -> float:
        return require_sampler(samplers, handle).sampling.border_color[channel]

    return get_channel


get_sampler_border_color_r = border_getter(0)
get_sampler_border_color_g = border_getter(1)
get_sampler_border_color_b = border_getter(2)
get_sampler_border_color_a = border_getter(3)
