"""LoadBSP as programs see it. Expected colours come from the formula in docs/levels.md."""

import os
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from tools.media.levels import BILLBOARD, LevelWriter, floor

from harness import Blitz, read_picture

VERTEX, LIGHTMAP, TEXTURE = (100, 50, 20), (40, 160, 80), (255, 128, 64)
GREY = (10, 10, 10)

# The level is a row of floor tiles, each 10 wide, along Blitz3D's z axis. Look takes a picture
# from above, and prints the colour in the middle of each.
PRELUDE = """
Graphics3D 200, 200, 0, 2
Global camera = CreateCamera()
CameraProjMode camera, 2 : CameraZoom camera, 0.02 : CameraClsColor camera, 1, 2, 3
PositionEntity camera, 0, 100, 50 : RotateEntity camera, 90, 0, 0

Function Look(label$)
	RenderWorld
	For tile = 0 To 9
		row$ = row + " " + (ReadPixel(90, 190 - 20 * tile) And $FFFFFF)
	Next
	Print label + ":" + row
End Function
"""


def tile(number):
    return floor(10 * number, 0, 10)


def save_texture(path, color):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), color).save(path)


def write_levels(folder):
    maps = folder / "a/b/c/maps"
    maps.mkdir(parents=True)
    writer = LevelWriter()
    stone = writer.texture("textures/Stone")
    save_texture(maps.parent / "TEXTURES/stone.PNG", TEXTURE)
    writer.lightmap(0)
    lit = writer.lightmap(LIGHTMAP)
    writer.quad(tile(0), VERTEX)
    writer.quad(tile(1), VERTEX, lightmap=lit)
    writer.quad(tile(2), VERTEX, texture=stone)
    writer.quad(tile(3), VERTEX, texture=stone, lightmap=lit)
    writer.quad(tile(4), VERTEX, texture=writer.texture("missing"), lightmap=-3)
    writer.quad(tile(5), texture=writer.texture("sky", flags=4))
    writer.quad(tile(6)[::-1])
    (maps / "tiles.bsp").write_bytes(writer.to_bytes())

    writer = LevelWriter()
    files = {
        "order": ["a/b/c/maps/order.tga", "a/b/c/maps/order.png"],
        "near": ["a/b/c/maps/near.dds", "a/b/c/near.tga"],
        "high": ["a/high.jpg"],
        "broken": ["a/b/c/maps/broken.png"],
        "beyond": [None, "beyond.png"],
    }
    (maps / "broken.tga").write_bytes(b"no picture")
    for number, (name, paths) in enumerate(files.items()):
        writer.quad(tile(number), texture=writer.texture(name))
        for path, color in zip(paths, [TEXTURE, GREY], strict=False):
            if path:
                save_texture(folder / path, color)
    (maps / "files.bsp").write_bytes(writer.to_bytes())

    # Every vertex is as good as straight below the lights, and 10,000 away.
    writer = LevelWriter()
    writer.quad(tile(0), GREY, lightmap=writer.lightmap(LIGHTMAP))
    writer.quad(tile(1), GREY)
    for _ in range(84):
        writer.entity(classname="light", origin="10 5 10000", light=50, _color="1 0.5 0")
    (maps / "lights.bsp").write_bytes(writer.to_bytes())

    writer = LevelWriter()
    for number in range(10):
        writer.quad(tile(number), (0, 0, 0))
    writer.entity(classname="light", origin="5 5 500", light=250, target="t", radius=26)
    writer.entity(classname="info_null", origin="35 5 0", targetname="t")
    (maps / "spot.bsp").write_bytes(writer.to_bytes())

    writer = LevelWriter()
    for number in 0, 1:
        writer.quad(tile(number), VERTEX, texture=writer.texture("missing"))
    writer.quad(tile(2), texture=writer.texture("hidden", flags=128))
    writer.quad(tile(3), texture=writer.texture("water", contents=32))
    writer.quad(tile(4), kind=BILLBOARD)
    writer.patch([[(50 + 5 * i, 5 * j, 8 * (i == j == 1)) for i in range(3)] for j in range(3)])
    kinds = bytearray(writer.to_bytes())
    # Visibility data, by which the one cluster sees nothing.
    struct.pack_into("<2i", kinds, 8 + 8 * 16, len(kinds), 9)
    (maps / "kinds.bsp").write_bytes(kinds + struct.pack("<2iB", 1, 1, 0))
    (maps / "quake2.bsp").write_bytes(b"IBSP" + struct.pack("<i", 38) + kinds[8:])


PROGRAM = r"""
CreateLight 1 : AmbientLight 255, 255, 255
level = LoadBSP("A\b\c\MAPS\tiles.bsp") : Look "loaded"
Print "facts: " + CountSurfaces(level) + " " + CountChildren(level) + " " + TrisRendered()
Print "class: " + (EntityClass(level) = "BSP")

EntityColor level, 9, 9, 9 : EntityAlpha level, 0 : EntityAutoFade level, 1, 2 : EntityFX level, 17
EntityBlend level, 3 : EntityTexture level, CreateTexture(4, 4) : Look "coloured"
red = CreateBrush(255, 0, 0) : PaintEntity level, red : PaintMesh level, red : Look "painted"

BSPAmbientLight level, 20, 999, -5 : Look "ambient"
BSPLightmapColor level, 128, 64, 999 : Look "tinted"
BSPLighting level, False : Look "tinted vertices"
twin = CopyEntity(level) : FreeEntity level : Look "copied" : FreeEntity twin

level = LoadBSP("a/b/c/maps/tiles.bsp", 0.5) : Look "gamma" : FreeEntity level
level = LoadBSP("a/b/c/maps/files.bsp") : Look "files" : FreeEntity level

level = LoadBSP("a/b/c/maps/lights.bsp") : Look "lights unused"
BSPLighting level, False : Look "lights used" : BSPLighting level, True
AmbientLight 0, 0, 0
cube = CreateCube() : PositionEntity cube, -5, 0, 25 : Look "lights on others"
Print "lights: " + CountChildren(level) + " " + (EntityClass(GetChild(level, 84)) = "Light")
FreeEntity level : Look "lights gone" : FreeEntity cube

level = LoadBSP("a/b/c/maps/spot.bsp") : BSPLighting level, False : Look "spot" : FreeEntity level

level = LoadBSP("a/b/c/maps/kinds.bsp") : Look "kinds"
Print "parts: " + CountSurfaces(level) + " " + TrisRendered() + " " + MeshHeight(level)
PositionEntity level, 500, 10, 0 : ScaleEntity level, 3, 3, 3 : EntityType level, 4
ball = CreatePivot() : PositionEntity ball, 485, 12, 5 : EntityType ball, 3 : Collisions 3, 4, 2, 2
For pace = 1 To 10 : TranslateEntity ball, 0, -2, 4 : UpdateWorld : Next
Print "walked: " + EntityY(ball) + " " + EntityZ(ball) : FreeEntity level

parent = CreatePivot() : PositionEntity parent, 100, 20, 0
RotateEntity parent, 0, 90, 0 : ScaleEntity parent, 2, 2, 2
level = LoadBSP("a/b/c/maps/spot.bsp", 0, parent) : light = GetChild(level, 1)
Print "parent: " + (GetParent(level) = parent) + " " + EntityX(level) + " " + EntityY(level)
Print "light: " + EntityX(light, 1) + " " + EntityY(light, 1) + " " + EntityZ(light, 1)
EntityPickMode level, 2
Print "picks: " + (LinePick(-90, 50, -19, 0, -99, 0) = level) + " " + PickedY()
Print "misses: " + LinePick(-101, 50, -19, 0, -99, 0) + " " + LinePick(-90, 50, -21, 0, -99, 0)

parent = CreatePivot() : level = LoadBSP("a/b/c/maps/files.bsp", 0, parent)
EntityType parent, 2, True : Collisions 1, 2, 2, 1
ball = CreatePivot() : PositionEntity ball, -5, 9, 5 : EntityType ball, 1
TranslateEntity ball, 0, -20, 0 : UpdateWorld : Print "landed: " + EntityY(ball)

Write "none: " + LoadBSP("gone.bsp") + " " + LoadBSP("a") + " "
Print LoadBSP("") + " " + LoadBSP("program.bb") + " " + LoadBSP("a/b/c/maps/quake2.bsp")
"""


@pytest.fixture(scope="module", params=[{}, {"async_load": 1}], ids=["at once", "asynchronously"])
def said(tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("levels")
    write_levels(folder)
    pairs = (line.split(":") for line in Blitz(folder).lines(PRELUDE + PROGRAM, **request.param))
    return {label: [float(word) for word in words.split()] for label, words in pairs}


def colors(said, label):
    return np.array([list(int(pixel).to_bytes(3)) for pixel in said[label]])


def expected_tiles(lightmap=LIGHTMAP, ambient=(0, 0, 0), tint=(255, 255, 255)):
    lights = np.array([VERTEX, lightmap, VERTEX, lightmap, VERTEX])
    textures = np.array([(255,) * 3, (255,) * 3, TEXTURE, TEXTURE, (255,) * 3])
    drawn = np.minimum(lights + ambient, 255) * tint / 255 * textures / 255
    return pytest.approx(np.vstack([drawn, [(1, 2, 3)] * 5]), abs=1.5)


@pytest.mark.parametrize("label", ["loaded", "coloured", "painted"])
def test_a_level_shows_its_own_light_and_textures_whatever_is_done_to_it(said, label):
    assert colors(said, label) == expected_tiles()


def test_ambient_light_is_added_and_then_the_colour_multiplies(said):
    ambient, tint = (20, 255, 0), (128, 64, 255)
    assert colors(said, "ambient") == expected_tiles(ambient=ambient)
    assert colors(said, "tinted") == expected_tiles(ambient=ambient, tint=tint)
    assert colors(said, "tinted vertices") == expected_tiles(VERTEX, ambient, tint)
    assert colors(said, "copied") == expected_tiles(VERTEX, ambient, tint)


def test_gamma(said):
    assert colors(said, "gamma") == expected_tiles(255 * np.sqrt(np.array(LIGHTMAP) / 255))


def test_what_a_level_consists_of(said):
    assert said["facts"] == [5, 0, 12]
    assert said["class"] == [1]


def test_which_faces_are_drawn_and_share_a_surface(said):
    nothing = [1, 2, 3]
    assert colors(said, "kinds")[:6].tolist() == [*[list(VERTEX)] * 2, *[nothing] * 3, [255] * 3]
    assert said["parts"] == [2, 4 + 128, 8 / 4]


def test_a_level_that_is_moved_and_scaled_can_be_walked_on(said):
    assert said["walked"] == pytest.approx([11, 45], abs=0.01)


def test_textures_are_found_by_ending_and_folder(said):
    assert colors(said, "files")[:5] == pytest.approx(np.array([TEXTURE] * 4 + [(255,) * 3]), abs=3)


def test_map_lights_reach_the_level_only_without_lightmaps(said):
    added = 84 * 50 / 10000 * np.array([255, 127.5, 0])
    assert said["lights"] == [84, 1]
    assert colors(said, "lights unused")[:2] == pytest.approx(np.array([LIGHTMAP, GREY]), abs=1)
    assert colors(said, "lights used")[:2] == pytest.approx(np.array([added + GREY] * 2), abs=1.5)
    assert colors(said, "lights on others")[2] == pytest.approx(added, abs=1.5)
    assert colors(said, "lights gone")[2].tolist() == [0, 0, 0]


def test_a_spot_light_falls_around_its_target(said):
    brightness = colors(said, "spot")[:, 0]
    assert brightness[3] == pytest.approx(255 * 250 / 500, abs=2)
    assert (brightness[1:6] > 0).all()
    assert (brightness[7:] == 0).all()


def test_a_level_lies_in_its_parents_space(said):
    assert said["parent"] == [1, 0, 0]
    assert said["light"] == pytest.approx([90, 1020, -10], abs=1e-3)
    assert said["picks"] == [1, 20]
    assert said["misses"] == [0, 0]


def test_a_level_is_solid_as_soon_as_it_gets_its_type_through_its_parent(said):
    assert said["landed"] == [1.001]


def test_what_is_no_level_gives_0(said):
    assert said["none"] == [0] * 5


def test_a_debug_build_notes_why_and_commands_refuse_other_entities(blitz):
    stderr = blitz.error(
        'Graphics3D 64, 64, 0, 2 : LoadBSP "program.bb" : BSPLighting CreateCube(), 0', debug=True
    )
    assert 'cannot load "program.bb": not a Quake 3 level' in stderr
    assert "BSPLighting: the entity is a mesh, not a BSP level" in stderr


def test_a_bad_parent_is_an_error(blitz):
    assert "LoadBSP: " in blitz.error('Graphics3D 64, 64, 0, 2 : LoadBSP "gone.bsp", 0, 12345')


def test_the_example_of_the_page(blitz, shared):
    picture = blitz.picture((shared / "spec/examples/LoadBSP.bb").read_text("latin-1"))
    sky, wall, ground = picture[5, 160], picture[70, 160], picture[170, 60]
    assert sky.tolist() == [70, 100, 160]
    assert wall[0] > 200 and wall[0] > wall[1] > wall[2]
    assert ground[1] > 2 * max(ground[0], ground[2])


def test_the_walking_example_starts_at_the_spawn_point(blitz):
    writer = LevelWriter()
    writer.entity(classname="worldspawn", angle=10)
    writer.entity(origin="1000 -500 24", angle=90, classname="info_player_deathmatch")
    writer.quad(floor(900, -600, 200), VERTEX)
    writer.quad([(990, -400, 40), (990, -400, 60), (1010, -400, 60), (1010, -400, 40)], TEXTURE)
    (blitz.folder / "a room.bsp").write_bytes(writer.to_bytes())
    program = blitz.build((Path(__file__).parents[2] / "examples/walk.bb").read_text())
    settings = {"BLITZLLVM_HEADLESS": "1", "BLITZLLVM_FRAMES": "5", "BLITZLLVM_SCREENSHOT": "a.png"}
    subprocess.run([program, "a room.bsp"], cwd=blitz.folder, env=os.environ | settings, check=True)
    picture = read_picture(blitz.folder / "a.png")
    assert tuple(picture[300, 480]) == TEXTURE
    assert tuple(picture[590, 480]) == VERTEX
