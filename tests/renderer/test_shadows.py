"""Shadows, against where straight rays say that they fall."""

import numpy as np
import pytest
from tools.media.levels import LevelWriter, floor
from tools.media.models import Mesh, md2_file

from harness import Blitz
from renderer.scenes import FLOOR, SIDE, UP, dot, draw, length, towards_sun, unit
from renderer.skins import slab

X, Z = FLOOR[..., 0], FLOOR[..., 2]
# It hangs above the camera, so that only its shadow is seen.
ROOF = "m = Slab(3, 12, 1, -2) : "
SUN = "l = Sun() : LightShadows l, True : "
HALF_HOLES = """
t = CreateTexture(2, 1, {} + 1024) : EntityTexture m, t
WritePixel 0, 0, 0, TextureBuffer(t) : WritePixel 1, 0, -1, TextureBuffer(t)
"""
NOWHERE = np.full(X.shape, 1.0)


def square(x, z, half):
    """Return how far each point of the floor lies outside it; inside, that is negative."""
    return np.maximum(np.abs(X - x), np.abs(Z - z)) - half


def under_lamp(x, y, z):
    scale = y / (y - 12)
    offset = (x, y, z) - FLOOR
    light = 255 * (dot(UP, unit(offset)) * y / length(offset))[..., 0]
    return square(x + (1 - x) * scale, z + (-2 - z) * scale, 3 * scale), light


def slanting(pitch, yaw):
    x, y, z = towards_sun(pitch, yaw)
    return square(1 - 12 * x / y, -2 - 12 * z / y, 3), 255 * y


UNDER_ROOF = square(1, -2, 3)
RIGHT_HALF = np.maximum(UNDER_ROOF, 1 - X)

# The scene, where its shadow is, and the levels outside and inside it.
CASES = {
    "a sun": (ROOF + SUN, UNDER_ROOF, 255),
    "a slanting sun": (ROOF + "LightShadows Sun(70, 40), True", *slanting(70, 40)),
    "a point light": (ROOF + "LightShadows Lamp(2, 36, 0, 36), True", *under_lamp(2, 36, 0)),
    "a spot light": (
        ROOF + "l = Lamp(2, 36, 0, 36, 3) : LightConeAngles l, 60, 60 : LightShadows l, True",
        *under_lamp(2, 36, 0),
    ),
    "a spot light too wide for one map": (
        ROOF + "l = Lamp(2, 36, 0, 36, 3) : LightConeAngles l, 179, 180 : LightShadows l, True",
        *under_lamp(2, 36, 0),
    ),
    "light for each pixel": (ROOF + SUN + "EntityLighting ground, 1", UNDER_ROOF, 255),
    "anti-aliasing": (ROOF + SUN + "AntiAlias True", UNDER_ROOF, 255),
    "a plane": (ROOF + SUN + "FreeEntity ground : CreatePlane()", UNDER_ROOF, 255),
    "a caster far towards the sun": (ROOF + SUN + "MoveEntity m, 0, 5000, 0", UNDER_ROOF, 255),
    "a distant camera": (
        ROOF + SUN + "MoveEntity m, 0, 200, 0 : PositionEntity camera, 0, 100, 0 : "
        "CameraZoom camera, 10 : LightShadowRange l, 130",
        UNDER_ROOF,
        255,
    ),
    "an orthographic camera": (
        ROOF + SUN + "CameraProjMode camera, 2 : CameraZoom camera, .1",
        UNDER_ROOF,
        255,
    ),
    "other lights still shine": (
        ROOF + SUN + "LightColor l, 100, 0, 0 : AmbientLight 30, 0, 0 : LightColor Sun(), 40, 0, 0",
        UNDER_ROOF,
        170,
        70,
    ),
    "a mask": (ROOF + SUN + HALF_HOLES.format(4), RIGHT_HALF, 255),
    "a texture with alpha": (ROOF + SUN + HALF_HOLES.format(2), RIGHT_HALF, 255),
    "turned off again": (ROOF + SUN + "RenderWorld : LightShadows l, False", NOWHERE, 255),
    "what is told not to cast": (ROOF + SUN + "EntityShadows m, False, True", NOWHERE, 255),
    "what is told not to receive": (ROOF + SUN + "EntityShadows ground, 1, 0", NOWHERE, 255),
    "what is hidden": (ROOF + SUN + "HideEntity m", NOWHERE, 255),
    "what is faint": (ROOF + SUN + "EntityAlpha m, .4", NOWHERE, 255),
    "what adds light": (ROOF + SUN + "EntityBlend m, 3", NOWHERE, 255),
    "what is full-bright, as skies are": (ROOF + SUN + "EntityFX m, 1", NOWHERE, 255),
    "what is on another channel": (
        ROOF + SUN + "EntityLightChannel l, 1 : EntityLightChannel m, 2",
        NOWHERE,
        255,
    ),
    "what is full-bright and told to take part": (
        ROOF + SUN + "EntityFX m, 1 : EntityFX ground, 1 : AmbientLight 127.5, 0, 0 : "
        "EntityShadows m, True, True : EntityShadows ground, True, True",
        UNDER_ROOF,
        255,
        85,
    ),
    "a skin casts as it is posed": (
        SUN + 'MoveEntity FindChild(LoadAnimMesh("slab.glb"), "0"), 8, 96, -16',
        UNDER_ROOF,
        255,
    ),
    "a skin receives": (
        ROOF + SUN + 'FreeEntity ground : ScaleEntity LoadAnimMesh("slab.glb"), 4, 4, 4',
        UNDER_ROOF,
        255,
    ),
    "an MD2 casts between its frames": (
        SUN + 'm = LoadMD2("slab.md2") : ScaleEntity m, 6, 6, 6 : PositionEntity m, 1, 0, -2 : '
        "AnimateMD2 m, 3, .5 : UpdateWorld",
        UNDER_ROOF,
        255,
    ),
    "a terrain casts": (
        SUN + "t = CreateTerrain(8) : ScaleEntity t, .75, 1, .75 : PositionEntity t, -2, 12, -5",
        UNDER_ROOF,
        255,
    ),
    "a terrain receives": (
        ROOF + SUN + "FreeEntity ground : PositionEntity CreateTerrain(32), -16, 0, -16",
        UNDER_ROOF,
        255,
    ),
    "a level casts on its own baked light": (
        SUN + 'FreeEntity ground : LoadBSP("level.bsp") : AmbientLight 127.5, 0, 0',
        UNDER_ROOF,
        180,
        60,
    ),
    "more lights than there are maps for": (
        ROOF
        + "For i = 1 To 17 : l = Sun() : LightColor l, 15, 0, 0 : LightShadows l, 1, 256 : Next",
        UNDER_ROOF,
        255,
        15,
    ),
}

BALL = "FreeEntity ground : m = CreateSphere(32) : ScaleEntity m, 6, 6, 6 : EntityLighting m, 1 : "
# Nothing in these is in a shadow.
CLEAR = {
    "a grazing sun": "l = Sun(3, 20) : LightColor l, 3000, 0, 0",
    "a low point light": "EntityLighting ground, 1 : l = Lamp(1, .5, 2, 40)",
    "a tilted floor far from the origin": (
        "RotateEntity ground, 20, 30, 10 : PositionEntity ground, 9000, 0, 0 : "
        "PositionEntity camera, 9000, 10, 0 : l = Sun(50, 10)"
    ),
    "a ball": BALL + "l = Sun(40, 70)",
}
BOX = "m = CreateCube() : ScaleEntity m, 2, 1, 2 : PositionEntity m, 0, 1, 0 : "
STEADY = ROOF + "TurnEntity m, 0, 25, 0 : LightShadows Sun(), True, 256 : "
OTHERS = {
    **{f"{name} without": scene for name, scene in CLEAR.items()},
    **{f"{name} with": f"{scene} : LightShadows l, True" for name, scene in CLEAR.items()},
    "contact": BOX + "LightShadows Sun(30, 90), True : PositionEntity camera, -2, 10, 0",
    "still": STEADY,
    "moved": STEADY + "TranslateEntity camera, .25, 0, 0",
    "turned": STEADY + "TurnEntity camera, 0, 0, 90",
}


@pytest.fixture(scope="module")
def reds(tmp_path_factory):
    blitz = Blitz(tmp_path_factory.mktemp("shadows"))
    level = LevelWriter()
    level.quad(floor(-10, -10, 20), (180, 0, 0))
    level.quad(floor(-5, -4, 6, 12), (180, 0, 0))
    (blitz.folder / "level.bsp").write_bytes(level.to_bytes())
    (blitz.folder / "slab.glb").write_bytes(slab())
    corners = np.array([(0, 0, 0), (0, 1, 0), (1, 1, 0), (1, 0, 0)])
    flat = Mesh(corners, corners, corners[:, :2], np.array([(0, 1, 2), (0, 2, 3)]))
    (blitz.folder / "slab.md2").write_bytes(md2_file(flat, [(-1, 0, 2), (0, -1, 2)]))
    scenes = {name: case[0] for name, case in CASES.items()} | OTHERS
    return {name: picture[..., 0] for name, picture in draw(blitz, scenes, gpu_skinning=1).items()}


@pytest.mark.parametrize("name", CASES)
def test_the_shadow_falls_where_rays_are_blocked(reds, name):
    outside_by, lit, dark = (*CASES[name][1:], 0)[:3]
    margin = 0.7 if "maps for" in name else 0.3
    expected = np.where(outside_by > 0, lit, dark)
    assert np.abs(reds[name] - expected)[np.abs(outside_by) > margin].max() < 2


@pytest.mark.parametrize("name", CLEAR)
def test_nothing_shadows_itself(reds, name):
    assert reds[f"{name} without"].max() > 100
    assert np.abs(reds[f"{name} with"] - reds[f"{name} without"]).max() <= 3


def test_a_shadow_starts_at_the_foot_of_its_caster(reds):
    # The camera is right above the box's shaded side, and the shadow is 2 / tan(30) long.
    row = reds["contact"][SIDE // 2]
    assert row[SIDE // 2 - 13 : SIDE // 2].max() == 0
    assert row[10 : SIDE // 2 - 15].min() > 125


def test_edges_are_soft(reds):
    assert len(np.unique(reds["still"])) > 30


def test_shadows_hold_still_as_the_camera_moves_and_turns(reds):
    middle = np.s_[15:-15, 15:-15]
    assert np.abs(np.roll(reds["moved"], 1, axis=1) - reds["still"])[middle].max() <= 2
    assert np.abs(np.rot90(reds["turned"]) - reds["still"])[middle].max() <= 2
