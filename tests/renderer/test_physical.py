"""Physical lighting, against appendix B of the glTF 2.0 specification and against integrals."""

import base64
import json

import numpy as np
import pytest
from PIL import Image

from harness import Blitz
from models.support import png
from renderer.scenes import (
    EYE,
    FLOOR,
    SIDE,
    UP,
    dot,
    draw,
    error,
    length,
    to_levels,
    to_linear,
    towards_sun,
    unit,
)
from textures.media import BC6H, chain_bytes, cube_dds, plain_dds

PHYSICAL = "EntityLighting ground, 2 : "
RUST = "EntityColor ground, 200, 120, 60 : "
RUST_COLOR = to_linear([200, 120, 60])
SUN, TO_SUN = " : Sun 60, 30", towards_sun(60, 30)
BRIGHT = (8, 2, 0.5)
TO_EYE = unit(EYE - FLOOR)
LEANING = unit(np.array([204, 230, 77]) / 127.5 - 1)


def reflected(base, roughness, metallic, to_light=TO_SUN, normal=UP):
    """Under a light that gives pi to a surface that faces it."""
    halfway, alpha = unit(to_light + TO_EYE), roughness**2
    n_l, n_v = np.maximum(dot(normal, to_light), 0), np.abs(dot(normal, TO_EYE))
    n_h = np.maximum(dot(normal, halfway), 0)
    distribution = alpha**2 / (np.pi * (n_h**2 * (alpha**2 - 1) + 1) ** 2)
    visibility = 0.5 / (
        n_v * np.sqrt(alpha**2 + (1 - alpha**2) * n_l**2)
        + n_l * np.sqrt(alpha**2 + (1 - alpha**2) * n_v**2)
    )
    specular, weight = distribution * visibility, (1 - dot(TO_EYE, halfway)) ** 5
    fresnel = 0.04 + 0.96 * weight
    dielectric = (1 - fresnel) * base / np.pi + fresnel * specular
    metal = (base + (1 - base) * weight) * specular
    return np.pi * n_l * ((1 - metallic) * dielectric + metallic * metal)


def data_uri(data):
    return "data:;base64," + base64.b64encode(data).decode()


def write_floor(path, material, pictures=(), colors=None):
    """The floor of the scenes as a glTF file, whose x is mirrored."""
    arrays = {
        "POSITION": [(10, 0, 10), (-10, 0, 10), (-10, 0, -10), (10, 0, -10)],
        "NORMAL": [(0, 1, 0)] * 4,
        "TEXCOORD_0": [(0, 0), (1, 0), (1, 1), (0, 1)],
    } | ({"COLOR_0": [colors] * 4} if colors else {})
    columns = [np.array(rows, "f4")[::-1].copy() for rows in arrays.values()]
    attributes = {name: at for at, name in enumerate(arrays)}
    model = {
        "asset": {"version": "2.0"},
        "nodes": [{"children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": attributes, "mode": 6, "material": 0}]}],
        "materials": [material],
        "buffers": [{"uri": data_uri(c.tobytes()), "byteLength": c.nbytes} for c in columns],
        "bufferViews": [{"buffer": at, "byteLength": c.nbytes} for at, c in enumerate(columns)],
        "accessors": [
            {"bufferView": at, "componentType": 5126, "count": 4, "type": f"VEC{c.shape[1]}"}
            for at, c in enumerate(columns)
        ],
        "samplers": [{"magFilter": 9728}],
        "textures": [{"source": at, "sampler": 0} for at in range(len(pictures))],
        "images": [{"uri": p if isinstance(p, str) else data_uri(png(p))} for p in pictures],
    }
    path.write_text(json.dumps(model))


def write_files(folder):
    (folder / "glow.png").write_bytes(png([(0, 128, 255)]))
    every_map = {
        "pbrMetallicRoughness": {
            "baseColorFactor": [*RUST_COLOR, 1],
            "roughnessFactor": 0.8,
            "metallicRoughnessTexture": {"index": 0},
        },
        "normalTexture": {"index": 1},
        "emissiveTexture": {"index": 2},
        "emissiveFactor": [1, 0.1, 0.05],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
    }
    write_floor(folder / "maps.gltf", every_map, [[(0, 153, 51)], [(204, 77, 230)], "glow.png"])
    matt = {"metallicFactor": 0}
    occluded = {"pbrMetallicRoughness": matt, "occlusionTexture": {"index": 0, "strength": 0.5}}
    write_floor(folder / "occluded.gltf", occluded, [[(51, 0, 0)]])
    halved = {"pbrMetallicRoughness": matt | {"baseColorFactor": [0.5, 1, 1, 1]}}
    write_floor(folder / "colored.gltf", halved, colors=(1, 0.25, 0.1))
    masked = {
        "pbrMetallicRoughness": matt | {"baseColorTexture": {"index": 0}},
        "alphaMode": "MASK",
        "alphaCutoff": 0.75,
    }
    write_floor(folder / "masked.gltf", masked, [[(255, 255, 255, 185), (255, 255, 255, 195)]])
    moved = {
        "index": 0,
        "extensions": {"KHR_texture_transform": {"scale": [0.25, 1], "offset": [0.375, 0]}},
    }
    glowing = {"emissiveFactor": [1, 1, 1], "emissiveTexture": moved}
    write_floor(folder / "moved.gltf", glowing, [[(level,) * 3 for level in (0, 80, 160, 240)]])
    write_floor(
        folder / "damaged.gltf", {"pbrMetallicRoughness": matt, "normalTexture": {"index": 7}}
    )

    (folder / "bright.dds").write_bytes(plain_dds(BC6H, *[BRIGHT] * 6, size=(32, 16)))
    (folder / "bright_cube.dds").write_bytes(
        cube_dds(BC6H, *[BRIGHT] * 3, (0, 0, 0), *[BRIGHT] * 2)
    )

    # The same surroundings both ways: each colour tells how far a direction goes along one axis.
    across, down = np.meshgrid(*((np.arange(n) + 0.5) / n for n in (128, 64)))
    turn, tilt = 2 * np.pi * (across - 0.5), np.pi * down
    panorama = np.stack(
        [np.sin(turn) * np.sin(tilt), np.cos(tilt), np.cos(turn) * np.sin(tilt)], -1
    )
    x, y = np.meshgrid(*[(np.arange(32) + 0.5) / 16 - 1] * 2)
    y, one = -y, np.ones_like(x)
    faces = [(-one, y, x), (x, y, one), (one, y, -x), (-x, y, -one), (x, one, -y), (x, -one, y)]
    cube = unit(np.hstack([np.stack(face, -1) for face in faces]))
    for name, directions in ("panorama", panorama), ("cube", cube):
        levels = np.rint(to_levels(surroundings(directions))).astype(np.uint8)
        Image.fromarray(levels).save(folder / f"{name}.png")


def surroundings(directions):
    return 0.5 + 0.4 * directions


def model(name, load="LoadAnimMesh"):
    return f'FreeEntity ground : ground = {load}("{name}.gltf") : {PHYSICAL}'


def halves(left, right):
    return np.where(FLOOR[..., :1] < 0, left, right)


LAMP = (2, 4, -1) - FLOOR
MIRRORED = 2 * dot(UP, TO_EYE) * UP - TO_EYE
WITH_EVERY_MAP = reflected(RUST_COLOR, 0.8 * 0.6, 0.2, normal=LEANING) + (
    to_linear([0, 128, 255]) * (2, 0.2, 0.1)
)
WHITE_ROOM = "EnvironmentLight Plain(-1), .5 : AmbientLight 255, 0, 0 : "

# The scene and its light.
CASES = {
    **{
        f"roughness {roughness} and metallic {metallic}": (
            f"{PHYSICAL}{RUST}EntityMaterial ground, {roughness}, {metallic}{SUN}",
            reflected(RUST_COLOR, roughness, metallic),
        )
        for roughness, metallic in [(1, 0), (0.3, 0), (0.4, 1), (0.7, 0.5)]
    },
    "shininess stands in for a material": (
        f"{PHYSICAL}{RUST}EntityShininess ground, .6{SUN}",
        reflected(RUST_COLOR, 0.4, 0),
    ),
    "a point light falls off with the square": (
        f"{PHYSICAL}EntityTexture ground, Plain($C8783C) : "
        "LightColor Lamp(2, 4, -1, 3), 255, 180, 90",
        reflected(RUST_COLOR, 1, 0, unit(LAMP)) * to_linear([255, 180, 90]) * 9 / length(LAMP) ** 2,
    ),
    "the back of a two-sided surface": (
        f"{PHYSICAL}{RUST}EntityFX ground, 16 : TurnEntity ground, 180, 0, 0{SUN}",
        reflected(RUST_COLOR, 1, 0),
    ),
    "full-bright stays so": (f"{PHYSICAL}{RUST}EntityFX ground, 1{SUN}", RUST_COLOR),
    "a shadow leaves the emission": (
        f"{PHYSICAL}EntityEmission ground, 200, 120, 60 : Slab 30, 12 : LightShadows Sun(), True",
        RUST_COLOR,
    ),
    "an entity's maps": (
        f"{PHYSICAL}{RUST}EntityMaterial ground, .8, 1 : "
        "EntityMaterialMap ground, Plain($009933) : EntityNormalMap ground, Plain($CC4DE6) : "
        f"EntityEmission ground, 255, 123.6, 89, Plain($80FF){SUN}",
        WITH_EVERY_MAP,
    ),
    "a brush's maps": (
        "b = CreateBrush(200, 120, 60) : BrushLighting b, 2 : BrushMaterial b, .8, 1 : "
        "BrushMaterialMap b, Plain($009933) : BrushNormalMap b, Plain($CC4DE6) : "
        f"BrushEmission b, 255, 123.6, 89, Plain($80FF) : PaintMesh ground, b{SUN}",
        WITH_EVERY_MAP,
    ),
    "a model's maps": (model("maps") + "Sun 60, 30", WITH_EVERY_MAP),
    "a merged model's maps": (model("maps", "LoadMesh") + "Sun 60, 30", WITH_EVERY_MAP),
    "a map with a transform": (model("moved"), to_linear(halves(80, 160))),
    "a model with a damaged map": (model("damaged") + "Sun 60, 30", reflected(1, 1, 0)),
    "a model's vertex colours": (
        model("colored") + "Sun 60, 30",
        reflected(np.array([0.5, 0.25, 0.1]), 1, 0),
    ),
    "a model's own cutoff": (model("masked") + "AmbientLight 255, 255, 255", halves(0, 1)),
    "a model's occlusion": (model("occluded") + "AmbientLight 255, 255, 255", 0.6),
    "an entity's occlusion": (
        f"{PHYSICAL}{WHITE_ROOM}EntityOcclusionMap ground, Plain($330000)",
        0.1,
    ),
    "a brush's occlusion": (
        f"{PHYSICAL}{WHITE_ROOM}b = CreateBrush() : BrushOcclusionMap b, Plain($330000), .5 : "
        "PaintEntity ground, b",
        0.3,
    ),
    **{
        f"white loses no light at roughness {roughness} and metallic {metallic}": (
            f"{PHYSICAL}{WHITE_ROOM}EntityMaterial ground, {roughness}, {metallic}",
            0.5,
        )
        for roughness, metallic in [(0.2, 0), (0.9, 1)]
    },
    **{
        f"a mirror shows a {name}": (
            f'{PHYSICAL}EntityMaterial ground, 0, 1 : t = LoadTexture("{name}.png", {flags}) : '
            "EnvironmentLight t, 9 : EnvironmentLight t, 1 : FreeTexture t",
            surroundings(MIRRORED),
        )
        for name, flags in [("panorama", 1), ("cube", 128)]
    },
    **{
        f"light above white from {name}.dds": (
            f"{PHYSICAL}EntityMaterial ground, 0, 1 : "
            f'EnvironmentLight LoadTexture("{name}.dds", {flags}), .1',
            0.1 * np.array(BRIGHT),
        )
        for name, flags in [("bright", 8192), ("bright_cube", 8192 + 128)]
    },
}
# Over a hemisphere weighted by the cosine, the mean direction is two thirds of the normal.
DIFFUSED = f'{PHYSICAL}EnvironmentLight LoadTexture("cube.png", 128)'


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    blitz = Blitz(tmp_path_factory.mktemp("physical"))
    write_files(blitz.folder)
    return draw(blitz, {name: scene for name, (scene, _) in CASES.items()} | {"diffused": DIFFUSED})


@pytest.mark.parametrize("name", CASES)
def test_every_pixel(pictures, name):
    assert error(pictures[name], to_levels(CASES[name][1])) < 2.1


def test_a_matt_surface_gathers_a_hemisphere(pictures):
    assert error(pictures["diffused"][SIDE // 2], to_levels(surroundings(UP * 2 / 3))) < 2.5


def test_maps_are_loaded_only_for_physical_lighting_and_go_with_their_model(blitz):
    write_files(blitz.folder)
    source = """
        Graphics3D 8, 8 : CreateCamera() : model = LoadAnimMesh("maps.gltf") : HideEntity model
        EntityLighting model, 1 : RenderWorld : Print ActiveTextures()
        EntityLighting model, 2 : RenderWorld : Print ActiveTextures()
        FreeEntity model : Print ActiveTextures()
    """
    assert blitz.lines(source) == ["0", "3", "0"]


def test_bc6h_environments_stay_compressed(blitz):
    write_files(blitz.folder)
    source = """
        Graphics3D 8, 8 : free = AvailVidMem()
        t = LoadTexture("bright.dds", 8192) : EnvironmentLight t : Print free - AvailVidMem()
        FreeTexture t : t = LoadTexture("bright_cube.dds", 8192 + 128) : Print free - AvailVidMem()
    """
    used = blitz.lines(source, texture_budget_mb=1)
    assert used == [str(chain_bytes(32, 16, 16)), str(6 * 4 * 16)]
