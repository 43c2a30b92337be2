"""Light for each pixel, against Direct3D 7's formulas worked out for every pixel of a floor."""

import numpy as np
import pytest

from harness import Blitz
from renderer.scenes import EYE, FLOOR, UP, dot, draw, error, length, towards_sun, unit

PER_PIXEL = "EntityLighting ground, 1 : "
LEANING = np.array([204, 77, 230]) / 127.5 - 1  # a normal map's texel: right, up and out
BUMPED = "EntityNormalMap ground, Plain($CC4DE6)"
GRID = [(x, z) for x in np.arange(-19, 20, 2) for z in np.arange(-19, 20, 2)]
CROWD = "For x = -19 To 19 Step 2 : For z = -19 To 19 Step 2 : l = Lamp(x, 1, z, {}) : Next : Next"


def lamp(position, reach_at_full):
    offset = position - FLOOR
    return 255 * dot(UP, unit(offset)) * reach_at_full / length(offset)


def fading(position, reach):
    return np.clip(1 - (length(position - FLOOR) / reach) ** 4, 0, 1) ** 2


def spot(position, inner, outer):
    cos_inner, cos_outer = np.cos(np.radians([inner / 2, outer / 2]))
    return np.clip((dot(UP, unit(position - FLOOR)) - cos_outer) / (cos_inner - cos_outer), 0, 1)


def highlight(position, reach_at_full, shininess):
    halfway = unit(unit(position - FLOOR) + unit(EYE - FLOOR))
    strength = reach_at_full / length(position - FLOOR)
    return 255 * shininess * dot(UP, halfway) ** (128 * shininess) * strength


def bumped(right, up, out, pitch=50, yaw=60):
    return 255 * dot(unit(np.array([right, out, up])), towards_sun(pitch, yaw))


CASES = {
    "a point light": (PER_PIXEL + "Lamp 2, 3, -1, 2", lamp((2, 3, -1), 2)),
    "a spot light": (
        PER_PIXEL + "LightConeAngles Lamp(2, 5, -1, 4, 3), 40, 90",
        lamp((2, 5, -1), 4) * spot((2, 5, -1), 40, 90),
    ),
    "colours, ambient light and textures multiply": (
        PER_PIXEL + "AmbientLight 20, 40, 60 : LightColor Sun(30), 255, 100, -50 : "
        "EntityColor ground, 255, 127.5, 255 : EntityTexture ground, Plain($80FFFF)",
        np.array([147.5 * 128 / 255, 45, 35]),
    ),
    "a highlight": (
        PER_PIXEL + "EntityColor ground, 0, 0, 0 : EntityShininess ground, .5 : Lamp 2, 6, -1, 9",
        highlight((2, 6, -1), 9, 0.5),
    ),
    "a light ends at its reach": (
        PER_PIXEL + "LightReach Lamp(2, 3, -1, 3), 7",
        lamp((2, 3, -1), 3) * fading((2, 3, -1), 7),
    ),
    "at vertices too": ("LightReach Lamp(0, 3, 0, 99), 14", 0),
    "a brush asks for it": (
        "b = CreateBrush() : BrushLighting b, 1 : PaintMesh ground, b : Lamp 2, 3, -1, 2",
        lamp((2, 3, -1), 2),
    ),
    "it reaches children and copies, and outlasts painting": (
        "p = CreatePivot() : EntityParent ground, p : EntityLighting p, 1 : "
        "PaintEntity ground, CreateBrush() : CopyEntity p : FreeEntity p : Lamp 2, 3, -1, 2",
        lamp((2, 3, -1), 2),
    ),
    **{
        f"channels in mode {mode}": (
            f"EntityLighting ground, {mode} : EntityLightChannel ground, 6 : "
            "l = Sun() : LightColor l, 100, 0, 0 : EntityLightChannel l, 9 : "
            "l = Sun() : LightColor l, 0, 100, 0 : EntityLightChannel l, 12 : "
            "LightColor Sun(), 0, 0, 100",
            np.array([0, 100, 100]),
        )
        for mode in (0, 1)
    },
    "no channel means no light": ("EntityLightChannel ground, 0 : Sun()", 0),
    "a normal map": (f"{BUMPED} : Sun 50, 60", bumped(*LEANING)),
    "a weaker one": (f"{BUMPED}, .5 : Sun 50, 60", bumped(*LEANING * (0.5, 0.5, 1))),
    "a mirrored one": (
        "t = Plain($CC4DE6) : ScaleTexture t, -1, 1 : EntityNormalMap ground, t : Sun 50, 60",
        bumped(*LEANING * (-1, 1, 1)),
    ),
    "one that turns with its entity": (
        f"{BUMPED} : TurnEntity ground, 0, 90, 0 : Sun 50, 150",
        bumped(*LEANING),
    ),
    "a brush's normal map, which changing the brush later leaves alone": (
        "b = CreateBrush() : t = Plain($CC4DE6) : BrushNormalMap b, t : PaintMesh ground, b : "
        "FreeTexture t : BrushNormalMap b, 0 : Sun 50, 60",
        bumped(*LEANING),
    ),
    "taking it away goes back to the vertices": (
        f"{BUMPED} : EntityNormalMap ground, 0 : Lamp 0, 3, 0, 20",
        255 * 20 * 3 / 209,
    ),
    "400 lights with a reach": (
        PER_PIXEL + CROWD.format(".6) : LightReach(l, 3"),
        sum(lamp((x, 1, z), 0.6) * fading((x, 1, z), 3) for x, z in GRID),
    ),
}
ENDLESS_CROWD = PER_PIXEL + CROWD.format(0.12)


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    scenes = {name: scene for name, (scene, _) in CASES.items()} | {"endless": ENDLESS_CROWD}
    return draw(Blitz(tmp_path_factory.mktemp("lit")), scenes)


@pytest.mark.parametrize("name", CASES)
def test_every_pixel(pictures, name):
    assert error(pictures[name], CASES[name][1]) < 1.6


def test_distant_lights_that_never_end_are_merged_with_little_error(pictures):
    exact = sum(lamp((x, 1, z), 0.12) for x, z in GRID)
    assert exact.min() > 100
    assert np.abs(pictures["endless"] / exact - 1).max() < 0.04


def test_settings_can_be_read_back_and_a_wrong_mode_is_refused(blitz):
    source = """
        Graphics3D 8, 8 : cube = CreateCube() : light = CreateLight(2, cube)
        Print GetEntityLighting(cube) + " " + GetEntityLightChannel(cube)
        EntityLighting cube, 2 : EntityLightChannel cube, 256 + 5
        Print GetEntityLighting(cube) + " " + GetEntityLightChannel(cube)
        Print GetEntityLightChannel(light)
        EntityLighting cube, 3
    """
    process = blitz.run(source)
    assert process.stdout.splitlines() == ["0 255", "2 5", "255"]
    assert "EntityLighting: the mode must be 0, 1 or 2, not 3" in process.stderr
