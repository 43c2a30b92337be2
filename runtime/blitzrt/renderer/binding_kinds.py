"""The kinds of binding that bind group layouts are made of, as wgpu describes them."""

from typing import Any

import wgpu

Kind = dict[str, Any]

BOTH_STAGES = wgpu.ShaderStage.VERTEX | wgpu.ShaderStage.FRAGMENT

UNIFORMS: Kind = {"buffer": {}}
UNIFORMS_BY_OFFSET: Kind = {"buffer": {"has_dynamic_offset": True}}
FILTERED: Kind = {"texture": {}}
UNFILTERED: Kind = {"texture": {"sample_type": "unfilterable-float"}}
DISTANCES: Kind = {"texture": {"sample_type": "uint"}}
SAMPLER: Kind = {"sampler": {}}


def with_sampler(dimension: str) -> list[Kind]:
    """A filtered texture, and then its sampler."""
    return [{"texture": {"view_dimension": dimension}}, SAMPLER]
