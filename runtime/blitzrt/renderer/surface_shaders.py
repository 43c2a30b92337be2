"""Writes the shader for a surface.

Each kind of material gets a shader of its own. Its fields of BBPipelineState are constants there,
in capitals, and its layers become lines of code in the places that have a dollar sign.
"""

from collections.abc import Sequence
from string import Template
from typing import NamedTuple

from blitzrt.native import CData, lib
from blitzrt.renderer.frame import Target
from blitzrt.renderer.shaders import source

UNIFORM_LIGHTS = 256  # fill the 16 KB that every driver allows a uniform buffer
FIRST_LAYER_VARYING = 4

SWITCHES = (
    "masked",
    "lightmap",
    "lit",
    "shiny",
    "fog",
    "lighting",
    "shadowed",
    "baked",
    "selective",
    "crowded",
    "caster",
)
# Each of these is the end of the name of a function in layers.wgsl.
PROJECTIONS = {lib.BB_TEXTURE_SPHERE_MAP: "sphere", lib.BB_TEXTURE_CUBE_MAP: "cube"}
BLENDS = {
    lib.BB_TEXTURE_BLEND_ALPHA: "alpha",
    lib.BB_TEXTURE_BLEND_ADD: "add",
    lib.BB_TEXTURE_BLEND_DOT3: "dot3",
    lib.BB_TEXTURE_BLEND_MULTIPLY_2X: "multiply_2x",
    lib.BB_TEXTURE_BLEND_BUMP: "bump",
}
# And each of these in point.wgsl.
MAPS = {
    lib.BB_FIRST_MAP_BLEND + lib.BB_NORMAL_MAP: "normal",
    lib.BB_FIRST_MAP_BLEND + lib.BB_MATERIAL_MAP: "material",
    lib.BB_FIRST_MAP_BLEND + lib.BB_OCCLUSION_MAP: "occlusion",
    lib.BB_FIRST_MAP_BLEND + lib.BB_EMISSION_MAP: "emission",
}


class LayerSampling(NamedTuple):
    """What a layer's texture and sampler ask of the shader."""

    is_adjusted: bool = False
    is_grey: bool = False
    is_linear: bool = False
    lowest_normal: int | None = None


class Layer(NamedTuple):
    number: int
    projection: str
    blend: str
    """Or the kind of map."""
    has_alpha: bool
    sampling: LayerSampling

    @property
    def is_map(self) -> bool:
        return self.blend in MAPS.values()

    @property
    def dimension(self) -> str:
        return "cube" if self.projection == "cube" else "2d"

    @property
    def uniforms(self) -> str:
        return f"material.layers[{self.number}]"

    def declarations(self) -> str:
        number, group = self.number, "@group(BB_GROUP_MATERIAL)"
        kind = f"texture_{self.dimension}<f32>"
        return (
            f"{group} @binding({1 + 2 * number}) var picture{number}: {kind};"
            f"{group} @binding({2 + 2 * number}) var sampler{number}: sampler;"
        )

    def texel_at(self, place: str, *, as_light: bool) -> str:
        adjusted = self.sampling.is_adjusted and self.dimension == "2d"
        sample = f"sample_{'adjusted' if adjusted else self.dimension}"
        texel = f"{sample}({self.uniforms}, picture{self.number}, sampler{self.number}, {place})"
        if self.sampling.is_grey:
            texel = f"{texel}.rrra"
        if self.sampling.lowest_normal is not None:
            texel = f"with_blue({texel}.rg, {self.sampling.lowest_normal}.0)"
        if not self.has_alpha:
            texel = f"without_alpha({texel})"
        return f"as_light({texel})" if as_light and not self.sampling.is_linear else texel


def layers_of(state: CData, sampling: Sequence[LayerSampling]) -> list[Layer]:
    return [
        Layer(
            number,
            PROJECTIONS.get(state.layer_projections[number], "uv"),
            "lightmap"
            if state.lightmap and number == 0
            else (BLENDS | MAPS).get(state.layer_blends[number], "multiply"),
            state.layer_has_alpha[number],
            how,
        )
        for number, how in enumerate(sampling)
    ]


def lights_pixels(state: CData) -> bool:
    return bool(state.lighting or state.shadowed)


def modules_of(state: CData) -> list[str]:
    common = ["view", "colors", "geometry", "lighting", "layers", "surface"]
    if state.caster:
        return [*common, "caster"]
    if not lights_pixels(state):
        return [*common, "output", "vertex_lit"]
    model = "physical" if state.lighting == lib.BB_LIGHTING_PHYSICAL else "pixel_lit"
    return [*common, "output", "point", "shadows", "lamps", model]


def color_code(layers: Sequence[Layer], *, physical: bool) -> dict[str, str]:
    varyings, placing, blending = [], [], []
    for layer in layers:
        number = layer.number
        vector = "vec3f" if layer.dimension == "cube" else "vec2f"
        varyings.append(f"@location({FIRST_LAYER_VARYING + number}) at{number}: {vector},")
        placing.append(
            f"out.at{number} = "
            f"place_by_{layer.projection}({layer.uniforms}, vertex.uv_sets, position, normal);"
        )
        place = f"in.at{number}"
        if number and (below := layers[number - 1]).blend == "bump":
            shift = f"bump_shift({below.uniforms}, texel{below.number})"
            place += f" + vec3f({shift}, 0.0)" if layer.dimension == "cube" else f" + {shift}"
        as_light = physical and layer.blend not in ("bump", "dot3")
        blending += [
            f"let texel{number} = {layer.texel_at(place, as_light=as_light)};",
            f"color = blend_{layer.blend}(color, texel{number});",
        ]
    return {
        "layer_varyings": "\n".join(varyings),
        "layer_placing": "\n".join(placing),
        "layer_blending": "\n".join(blending),
    }


def map_code(maps: Sequence[Layer]) -> str:
    lines = []
    for layer in maps:
        at = f"at{layer.number}"
        texel = layer.texel_at(at, as_light=layer.blend == "emission")
        lines += [
            f"let {at} = place_by_uv({layer.uniforms}, in.uv_sets, vec3f(), vec3f());",
            f"apply_{layer.blend}_map(&point, {texel}, {at});",
        ]
    return "\n".join(lines)


def point_code(first_location: int, shading: str) -> dict[str, str]:
    """The varyings that point.wgsl reads."""
    fields = ["from_eye: vec3f", f"@interpolate({shading}) normal: vec3f", "uv_sets: vec4f"]
    varyings = (f"@location({at}) {field}," for at, field in enumerate(fields, first_location))
    return {
        "point_varyings": "\n".join(varyings),
        "point_placing": "out.from_eye = position - view.eye; out.normal = normal;"
        "out.uv_sets = vertex.uv_sets;",
    }


def surface_shader(state: CData, layers: Sequence[Layer], target: Target, *, storage: bool) -> str:
    """`state` is a BBPipelineState."""
    switches = {name: getattr(state, name) for name in SWITCHES} | {
        "opaque": state.blend == lib.BB_BLEND_AUTOMATIC,
        "two_sided": state.culling == lib.BB_CULL_NONE,
        "per_pixel": lights_pixels(state),
        "linear_target": target.is_linear,
        "environment": target.has_environment,
    }
    constants = (
        f"const {name.upper()} = {str(value).lower()};" for name, value in switches.items()
    )
    colors = [layer for layer in layers if not layer.is_map]
    shading = "flat" if state.flat else "perspective"
    point = point_code(FIRST_LAYER_VARYING + len(colors), shading)
    return Template(source(*modules_of(state))).substitute(
        **color_code(colors, physical=state.lighting == lib.BB_LIGHTING_PHYSICAL),
        **(point if lights_pixels(state) else dict.fromkeys(point, "")),
        switches="\n".join(constants),
        lights="var<storage> lights: array<BBLightSource>"
        if storage
        else f"var<uniform> lights: array<BBLightSource, {UNIFORM_LIGHTS}>",
        light_exists="true" if storage else f"i < {UNIFORM_LIGHTS}",
        shading=shading,
        layer_bindings="\n".join(layer.declarations() for layer in layers),
        maps=map_code(layers[len(colors) :]),
    )
