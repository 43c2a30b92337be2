"""Puts shaders together from the files in wgsl/, which may use names of include/blitz."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template

import blitznative

FOLDER = Path(__file__).with_name("wgsl")
UNIFORM_LIGHTS = 256  # fill the 16 KB that every driver allows a uniform buffer


@dataclass(frozen=True)
class LayerKind:
    """Each text is the end of the name of a function in layers.wgsl."""

    projection: str
    blend: str
    is_adjusted: bool
    is_grey: bool
    has_alpha: bool

    @property
    def dimension(self) -> str:
        return "cube" if self.projection == "cube" else "2d"

    @property
    def sampling(self) -> str:
        return "adjusted" if self.is_adjusted and self.dimension == "2d" else self.dimension


@cache
def source(*names: str) -> str:
    paths = [blitznative.FOLDER / "shared.wgsl", *(FOLDER / f"{name}.wgsl" for name in names)]
    return "\n".join(path.read_text() for path in paths)


def surface_shader(
    layers: Sequence[LayerKind], *, storage: bool, flat: bool, **switches: int
) -> str:
    bindings, varyings, placing, blending = [], [], [], []
    group = "@group(BB_GROUP_MATERIAL)"
    for index, layer in enumerate(layers):
        uniforms, at = f"material.layers[{index}]", f"at{index}"
        picture, how = f"picture{index}", f"sampler{index}"
        bindings += [
            f"{group} @binding({1 + 2 * index}) var {picture}: texture_{layer.dimension}<f32>;",
            f"{group} @binding({2 + 2 * index}) var {how}: sampler;",
        ]
        vector = "vec3f" if layer.dimension == "cube" else "vec2f"
        varyings.append(f"@location({4 + index}) {at}: {vector},")
        placing.append(
            f"out.{at} = place_by_{layer.projection}({uniforms}, vertex.uv_sets, position, normal);"
        )
        place = f"in.{at}"
        if index and layers[index - 1].blend == "bump":
            shift = f"bump_shift(material.layers[{index - 1}], texel{index - 1})"
            place += f" + vec3f({shift}, 0.0)" if layer.dimension == "cube" else f" + {shift}"
        texel = f"sample_{layer.sampling}({uniforms}, {picture}, {how}, {place})"
        if layer.is_grey:
            texel = f"{texel}.rrra"
        if not layer.has_alpha:
            texel = f"without_alpha({texel})"
        blending += [
            f"let texel{index} = {texel};",
            f"color = blend_{layer.blend}(color, texel{index});",
        ]

    constants = [f"const {name.upper()} = {str(on).lower()};" for name, on in switches.items()]
    return Template(source("view", "lighting", "layers", "surface")).substitute(
        switches="\n".join(constants),
        lights="var<storage> lights: array<BBLightSource>"
        if storage
        else f"var<uniform> lights: array<BBLightSource, {UNIFORM_LIGHTS}>",
        light_exists="true" if storage else f"i < {UNIFORM_LIGHTS}",
        shading="flat" if flat else "perspective",
        layer_bindings="\n".join(bindings),
        layer_varyings="\n".join(varyings),
        layer_placing="\n".join(placing),
        layer_blending="\n".join(blending),
    )
