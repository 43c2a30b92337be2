"""Users' shaders for surfaces and vertices, against what plain Blitz draws and against geometry."""

import numpy as np
import pytest
from tools.media.levels import LevelWriter, floor
from tools.misuse.program import skinned_model

from harness import Blitz
from renderer.scenes import EYE, FLOOR, draw, error, to_levels, to_linear, unit
from textures.media import BC4, plain_dds

SURFACE = "fn surface(in: Surface) -> vec4f"
SHADERS = {
    "same": f"{SURFACE} {{ return in.color; }}",
    "tint": f"""
        struct Params {{ tint: vec4f }}
        {SURFACE} {{ if params.tint.a == 0.0 {{ discard; }} return params.tint; }}""",
    "shift": """
        struct Params { by: vec3f }
        fn vertex(in: Vertex) -> Vertex { var out = in; out.position += params.by; return out; }""",
    # All its names are also the renderer's, or WGSL's own.
    "inputs": f"""
        struct Params {{ which: i32 }}
        struct Point {{ unit: vec3f, view: f32 }}
        const FOG = 0.5;
        var<private> view: Point;
        @must_use fn saturate(unit: vec3f) -> vec3f {{ return unit * FOG + FOG; }}
        fn unit(x: vec3f) -> vec3f {{ view.unit = x; return saturate(view.unit); }}
        {SURFACE} {{
            var all = array(vec3f(in.uv, 0.0), unit(in.position / 10.0),
                unit(in.local_position / 5.0), unit(in.normal), unit(in.to_eye),
                vec3f(in.pixel / 80.0, 0.0), fwidth(in.position * f32(params.which)) / 3.0);
            return vec4f(all[params.which], 1.0);
        }}""",
    "layout": f"""
        struct Params {{
            a: f32, b: vec2<f32>, picture: texture_2d<f32>, c: vec3f, d: u32,
            e: array<vec4f, 2>, sky: texture_cube<f32>, f: vec2i,
        }}
        {SURFACE} {{
            let texel = textureSample(params.picture, params.picture_sampler, in.uv);
            let sky = textureSample(params . sky, params.sky_sampler, in.normal);
            var all = array(vec3f(params.a, params.b), params.c, params.e[1].yzw,
                vec3f(f32(params.d), vec2f(params.f)) / 255.0, texel.rgb, sky.rgb,
                entity_texture(vec2f(0.75, 0.5)).rgb);
            return vec4f(all[min(i32(in.pixel.x) / 10, 6)], 1.0);
        }}""",
    "hole": f"{SURFACE} {{ if in.local_position.x < 0.0 {{ discard; }} return in.color; }}",
    "extras": """
        fn surface_glow(in: Surface) -> vec3f { return vec3f(0.0, 0.25, 0.0); }
        fn surface_normal(in: Surface) -> vec3f { return vec3f(3.0, 4.0, 0.0); }""",
}

LIT = """AmbientLight 60, 60, 60 : LightShadows Sun(50, 20), True, 256 : Lamp(3, 3, 0, 1)
    CameraFogMode camera, 1 : CameraFogRange camera, 5, 30 : CameraFogColor camera, 0, 0, 200
    roof = Slab(2, 3)
"""
ORANGE = 'SetShaderVector tint, "tint", 200 / 255.0, 120 / 255.0, 40 / 255.0, 1\n'
SUNNY = "LightShadows Sun(45, 90), True, 256\n"
SKINNED = """Sun() : HideEntity ground : model = LoadAnimMesh("model.b3d") : EntityFX model, 17
    ScaleEntity model, 2, 2, 2 : TurnEntity model, 20, 30, 40 : SetAnimTime model, 0.7
"""
LEVEL = 'HideEntity ground : level = LoadBSP("level.bsp")\n'

PAIRS = {
    f"colour before lighting {mode}": (
        f"{LIT}{ORANGE}EntityLighting ground, {mode} : EntityShader ground, tint",
        f"{LIT}EntityLighting ground, {mode} : EntityColor ground, 200, 120, 40",
    )
    for mode in range(3)
} | {
    "textures under too much light": (
        f"{(bright := 'AmbientLight 200, 200, 200 : Sun() : EntityColor ground, 255, 200, 100')}\n"
        "EntityTexture ground, Plain($FF806040) : EntityShader ground, same",
        f"{bright}\nEntityTexture ground, Plain($FF806040)",
    ),
    "a lightmap is light": (
        f"{LEVEL}{ORANGE}EntityShader level, tint",
        f"{LEVEL}HideEntity level : ShowEntity ground : EntityFX ground, 1\n"
        "EntityColor ground, 100, 60, 20",
    ),
    "a brush keeps a freed shader": (
        'own = LoadShader("tint.wgsl") : SetShaderVector own, "TINT", 0, 1, 0, 1 : Sun()\n'
        "brush = CreateBrush() : BrushShader brush, own : FreeShader own\n"
        "PaintMesh ground, brush : FreeBrush brush",
        "Sun() : EntityColor ground, 0, 255, 0",
    ),
    "0 takes it away": ("Sun() : EntityShader ground, tint : EntityShader ground, 0", "Sun()"),
    "alpha": (
        'SetShaderVector tint, "tint", 1, 0, 0, 0.25 : EntityFX ground, 1\n'
        "top = Slab(3, 1) : EntityFX top, 33 : EntityShader top, tint",
        "EntityFX ground, 1 : top = Slab(3, 1) : EntityFX top, 1\n"
        "EntityColor top, 255, 0, 0 : EntityAlpha top, 0.25",
    ),
    "moved into view, with its shadow": (
        f'{SUNNY}SetShaderVector shift, "by", -100, 2, 1 : EntityShader Slab(2, 1, 100), shift',
        f"{SUNNY}Slab(2, 3, 0, 1)",
    ),
    "moved after posing": (
        f'{SKINNED}SetShaderVector shift, "by", 2, 1, -3 : EntityShader model, shift',
        f"{SKINNED}PositionEntity model, 2, 1, -3",
    ),
    "holes let light through": (
        f"{SUNNY}EntityShader Slab(2, 2), hole",
        f"{SUNNY}ScaleEntity Slab(2, 2, 1), 0.5, 1, 1",
    ),
}

INPUTS = {
    "uv": np.stack([FLOOR[..., 0] + 10, 10 - FLOOR[..., 2], 0 * FLOOR[..., 0]], axis=-1) / 20,
    "position": FLOOR / 20 + 0.5,
    "local_position": FLOOR / 20 + 0.5,
    "normal": np.array([0.5, 1, 0.5]),
    "to_eye": unit(EYE - FLOOR) / 2 + 0.5,
}
INPUTS["pixel"] = INPUTS["uv"]
INPUTS["derivatives of a parameter"] = np.array([1, 0, 1]) * len(INPUTS) * 20 / 80 / 3

SCENES = {
    f"{name} {side}": pair[side] for name, pair in PAIRS.items() for side in range(2)
} | {
    name: "HideEntity ground : ground = Slab(5) : ScaleEntity ground, 2, 2, 2\n"
    f'EntityFX ground, 1 : EntityShader ground, inputs : SetShaderFloat inputs, "which", {which}'
    for which, name in enumerate(INPUTS)
} | {
    "layout": """EntityFX ground, 1 : EntityShader ground, layout
        SetShaderFloat layout, "a", 0.2 : SetShaderVector layout, "b", 0.4, 0.6
        SetShaderVector layout, "c", 0.8, 0.6, 0.4 : SetShaderVector layout, "e[1]", 0, 1, 0.2, 0.8
        SetShaderFloat layout, "d", 10 : SetShaderVector layout, "f", 20, 29.6
        picture = Plain($FF102030) : SetShaderTexture layout, "picture", picture
        FreeTexture picture
        own = CreateTexture(2, 1) : WritePixel 1, 0, $FF405060, TextureBuffer(own)
        EntityTexture ground, own""",
    "grey": """EntityFX ground, 1 : EntityShader ground, layout
        SetShaderTexture layout, "picture", LoadTexture("grey.dds")""",
    "extras": "Sun() : EntityColor ground, 200, 100, 50 : EntityShader ground, extras",
    "physical extras": "EntityLighting ground, 2 : AmbientLight 100, 100, 100\n"
    "EntityShader ground, extras",
    "culled": 'Sun() : SetShaderVector shift, "by", -100, 2, 0 : ShaderReach shift, 10\n'
    "EntityColor ground, 0, 0, 0 : EntityShader Slab(2, 1, 100), shift",
}  # fmt: skip


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    blitz = Blitz(tmp_path_factory.mktemp("shaders"))
    for name, text in SHADERS.items():
        (blitz.folder / f"{name}.wgsl").write_text(text)
    (blitz.folder / "model.b3d").write_bytes(skinned_model())
    (blitz.folder / "grey.dds").write_bytes(plain_dds(BC4, *[(99,)] * 6))
    level = LevelWriter()
    level.quad(floor(-10, -10, 20), lightmap=level.lightmap((128, 128, 128)))
    (blitz.folder / "level.bsp").write_bytes(level.to_bytes())
    loads = "".join(f'{name} = LoadShader("{name}.wgsl")\n' for name in SHADERS)
    return draw(blitz, {"loads": loads} | SCENES)


@pytest.mark.parametrize("name", PAIRS)
def test_a_shader_draws_what_plain_commands_do(pictures, name):
    shaded, plain = pictures[f"{name} 0"], pictures[f"{name} 1"]
    assert plain.any()
    assert np.mean(np.abs(shaded - plain).max(axis=2) > 2) < 0.002


@pytest.mark.parametrize("name", INPUTS)
def test_a_surface_tells_where_it_is(pictures, name):
    assert error(pictures[name], 255 * INPUTS[name]) < 1.5


def test_parameters_arrive_and_an_unset_texture_is_white(pictures):
    expected = [
        (51, 102, 153), (204, 153, 102), (255, 51, 204), (10, 20, 30),
        (0x10, 0x20, 0x30), (255, 255, 255), (0x40, 0x50, 0x60),
    ]  # fmt: skip
    assert error(pictures["layout"][40, 5:70:10], expected) <= 1


def test_a_texture_of_one_channel_is_grey_as_on_a_gpu_without_bc4(pictures):
    assert error(pictures["grey"][40, 45], (99, 99, 99)) <= 1


def test_a_normal_of_its_own_is_lit_and_glow_is_added(pictures):
    assert error(pictures["extras"], np.array([200, 100, 50]) * 4 / 5 + [0, 63.75, 0]) < 1.5
    light = to_linear(100) + to_linear([0, 63.75, 0])
    assert error(pictures["physical extras"], to_levels(light)) < 1.5


def test_what_is_beyond_its_reach_is_culled(pictures):
    assert not pictures["culled"].any()


def test_a_reload_keeps_parameters_and_a_wrong_file_keeps_the_code(blitz):
    versions = [
        f"struct Params {{ a: f32, t: texture_2d<f32> }} {SURFACE} {{ return vec4f(params.a); }}",
        "fn oops",
        f"""struct Params {{ t: texture_2d<f32>, new_one: vec4f, a: f32 }}
        {SURFACE} {{ return params.a * textureLoad(params.t, vec2i(), 0); }}""",
    ]
    for number, text in enumerate(versions):
        (blitz.folder / f"{number}.txt").write_text(text)
    process = blitz.run("""
        Graphics3D 8, 8, 0, 2 : CreateCamera()
        cube = CreateCube() : MoveEntity cube, 0, 0, 3 : EntityFX cube, 1
        CopyFile "0.txt", "a.wgsl" : shader = LoadShader("a.wgsl") : EntityShader cube, shader
        red = CreateTexture(1, 1) : WritePixel 0, 0, $FFFF0000, TextureBuffer(red)
        SetShaderFloat shader, "a", 0.4 : SetShaderTexture shader, "t", red
        For version = 0 To 2
            DeleteFile "a.wgsl" : CopyFile version + ".txt", "a.wgsl"
            loaded = ReloadShader(shader) : RenderWorld
            Print loaded + " " + Hex(ReadPixel(4, 4)) + " " + GetShaderFloat(shader, "a")
        Next
        Graphics3D 16, 16, 0, 2 : CreateCamera()
        cube = CreateCube() : MoveEntity cube, 0, 0, 3 : EntityFX cube, 1
        EntityShader cube, shader : RenderWorld : Print Hex(ReadPixel(8, 8))
    """)
    expected = ["1 FF666666 0.4", "0 FF666666 0.4", "1 FF660000 0.4", "FF666666"]
    assert process.stdout.splitlines() == expected
    assert "a.wgsl:1: " in process.stderr
