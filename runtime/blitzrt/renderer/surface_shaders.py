"""Writes the shader for a surface.

Each kind of material gets a shader of its own. Its fields of BBPipelineState are constants there,
in capitals, and its layers become lines of code in the places that have a dollar sign.
"""

from __future__ import annotations

from collections.abc import Sequence
from string import Template
from typing import TYPE_CHECKING, NamedTuple

from blitzrt.native import CData, lib
from blitzrt.renderer.frame import Target
from blitzrt.renderer.shaders import source

if TYPE_CHECKING:
    from blitzrt.renderer.user_code import UserCode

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


def modules_of(state: CData, user: UserCode | None) -> list[str]:
    common = ["view", "colors", "geometry", "lighting", "layers", "surface"]
    common.append("painted" if user else "unpainted")
    if state.caster:
        return [*common, "caster"]
    common += ["output", *["clipping"] * state.clipped, *["soft"] * state.soft]
    if not lights_pixels(state):
        return [*common, "classic", "vertex_lit"]
    model = ["physical"] if state.lighting == lib.BB_LIGHTING_PHYSICAL else ["classic", "pixel_lit"]
    return [*common, "point", "shadows", "lamps", *model]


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


def point_code(first_location: int, shading: str, user: UserCode | None) -> dict[str, str]:
    """The varyings that tell a pixel which point it shows."""
    fields = ["from_eye: vec3f", f"@interpolate({shading}) normal: vec3f", "uv_sets: vec4f"]
    fields += ["local_position: vec3f"] if user else []
    varyings = (f"@location({at}) {field}," for at, field in enumerate(fields, first_location))
    return {
        "point_varyings": "\n".join(varyings),
        "point_placing": "out.from_eye = position - view.eye; out.normal = normal;"
        "out.uv_sets = vertex.uv_sets;" + ("out.local_position = vertex.position;" if user else ""),
    }


def painting_code(colors: Sequence[Layer]) -> dict[str, str]:
    """What painted.wgsl gives a user's functions of the layers."""
    code = {"baked_light": "vec3f(1.0)", "entity_texture": "vec4f(1.0)"}
    for layer in reversed(colors):
        if layer.blend == "lightmap":
            texel = layer.texel_at("in.at0", as_light=False)
            code["baked_light"] = f"saturate({texel}.rgb + material.baked_ambient)"
        elif layer.dimension == "2d":
            at = f"place_by_uv({layer.uniforms}, uv.xyxy, vec3f(), vec3f())"
            code["entity_texture"] = layer.texel_at(at, as_light=False)
    return code


def surface_shader(
    state: CData, layers: Sequence[Layer], target: Target, user: UserCode | None, *, storage: bool
) -> str:
    """`state` is a BBPipelineState."""
    colors = [layer for layer in layers if not layer.is_map]
    functions = user.functions if user else {}
    switches = {name: getattr(state, name) for name in SWITCHES} | {
        "opaque": state.blend == lib.BB_BLEND_AUTOMATIC,
        "two_sided": state.culling == lib.BB_CULL_NONE,
        "per_pixel": lights_pixels(state),
        "lit_later": lights_pixels(state) or "surface" in functions,
        "painted": "surface" in functions,
        "glowing": "surface_glow" in functions,
        "textured": bool(colors),
        "multiplies": state.blend == lib.BB_BLEND_MULTIPLY,
        "linear_target": target.is_linear and not state.caster,
        "environment": target.has_environment,
    }
    constants = (
        f"const {name.upper()} = {str(value).lower()};" for name, value in switches.items()
    )
    shading = "flat" if state.flat else "perspective"
    point = point_code(FIRST_LAYER_VARYING + len(colors), shading, user)
    needs_point = lights_pixels(state) or user or state.clipped or state.soft
    next_binding = 1 + 2 * len(layers)
    ours = Template(source(*modules_of(state, user))).substitute(
        **color_code(colors, physical=state.lighting == lib.BB_LIGHTING_PHYSICAL),
        **(point if needs_point else dict.fromkeys(point, "")),
        **painting_code(colors),
        switches="\n".join(constants),
        lights="var<storage> lights: array<BBLightSource>"
        if storage
        else f"var<uniform> lights: array<BBLightSource, {UNIFORM_LIGHTS}>",
        light_exists="true" if storage else f"i < {UNIFORM_LIGHTS}",
        shading=shading,
        layer_bindings="\n".join(layer.declarations() for layer in layers),
        maps=map_code(layers[len(colors) :]),
        distances_binding=next_binding,
        finishing="clip(in);" * state.clipped + "out = softened(in, out);" * state.soft,
    )
    return ours + (user.for_entities(next_binding + state.soft) if user else "")
