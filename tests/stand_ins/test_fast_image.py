"""FastImage. The expected pixels follow from Direct3D's blend factors and from plain geometry."""

import numpy as np
import pytest

from harness import Blitz

SIDE = 16
DECLS = """
.lib "FastImage.dll"
Version$() : "DrawVersion_"
InitDraw%(device%, draw%) : "InitDraw_"
InitEarly%(device%) : "InitDraw_"
StartDraw%() : "StartDraw_"
EndDraw%() : "EndDraw_"
Blend%(blend%) : "SetBlend_"
State%(state%, value%) : "SetCustomState_"
Opacity%(alpha#) : "SetAlpha_"
Ink%(r%, g%, b%) : "SetColor_"
Corners%(a%, b%, c%, d%) : "SetCustomColor_"
Turn%(degrees#) : "SetRotation_"
Scale%(x#, y#) : "SetScale_"
Matrix%(xx#, xy#, yx#, yy#) : "SetMatrix_"
ShapeHandle%(x%, y%) : "SetHandle_"
Shift%(x#, y#) : "SetOrigin_"
LineWidth%(width#) : "SetLineWidth_"
Clip%(x%, y%, w%, h%) : "SetViewport_"
Project%(degrees#, x#, y#) : "SetProjTransform_"
ProjectFrom%() : "MidHandleProj_"
ProjectTo%(x%, y%) : "SetProjOrigin_"
Make%(texture%, w%, h%, flags%) : "CreateImageEx_"
Adopt%(file$, texture%, flags%) : "LoadImageEx_"
Drop%(image%) : "FreeImageEx_"
Centre%(image%) : "MidHandleImage_"
Settings%(fields*) : "GetProperty_"
Describe%(image%, fields*) : "GetImageProperty_"
Show%(image%, x#, y#, frame%) : "DrawImageEx_"
Stretch%(image%, x%, y%, w%, h%, frame%) : "DrawImageRectEx_"
Part%(image%, x%, y%, w%, h%, u%, v%, uw%, vh%, frame%, wrap%) : "DrawImagePart_"
Box%(x%, y%, w%, h%, filled%) : "DrawRect_"
SimpleBox%(x%, y%, w%, h%, filled%) : "DrawRectSimple_"
Stroke%(x%, y%, x2%, y2%) : "DrawLine_"
Dot%(x%, y%) : "DrawPlot_"
Disc%(x%, y%, w%, h%) : "DrawOval_"
Poly%(x%, y%, bank%, image%, frame%, tinted%) : "DrawPoly_"
"""
SET_UP = f"""
Graphics3D {SIDE}, {SIDE}, 0, 2 : SetBuffer BackBuffer() : ClearTextureFilters
Global dump = WriteFile("dump")
Function Keep()
    For y = 0 To {SIDE - 1} : For x = 0 To {SIDE - 1} : WriteInt dump, ReadPixel(x, y) : Next : Next
End Function
Function Tile()
    texture = CreateTexture(2, 2, 2 + 256, 2)
    For i = 0 To 3 : Read argb : WritePixel i Mod 2, i / 2, argb, TextureBuffer(texture) : Next
    For i = 0 To 3 : WritePixel i Mod 2, i / 2, $FFFFFF00, TextureBuffer(texture, 1) : Next
    Restore : Return texture
End Function
Function Square(kind)
    bank = CreateBank(100) : PokeInt bank, 0, 4 : PokeInt bank, 8, kind
    For i = 0 To 3
        u# = (i = 1 Or i = 2) : v# = i / 2 : at = 20 + 20 * i
        PokeFloat bank, at, 4 * u : PokeFloat bank, at + 4, 4 * v : PokeInt bank, at + 8, -1
        PokeFloat bank, at + 12, u : PokeFloat bank, at + 16, v
    Next
    Return bank
End Function
Data $FFFF0000, $FF00FF00, $FF0000FF, $00FFFFFF
texture = Tile() : image = Make(texture, 2, 2, 0)
"""
GROUND = np.array([40, 80, 120])
RED, GREEN, BLUE, YELLOW, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (255,) * 3
TILE = np.array([[RED, GREEN], [BLUE, GROUND]])
INK = np.array([200, 100, 50])
TINTED = "Ink 200, 100, 50 : Opacity .25 : "


def screen(*patches):
    """Each patch is x, y, and either a picture or a width, a height and a colour."""
    pixels = np.full((SIDE, SIDE, 3), GROUND, float)
    for x, y, *what in patches:
        patch = what[0] if len(what) == 1 else np.full((what[1], what[0], 3), what[2])
        pixels[y : y + len(patch), x : x + patch.shape[1]] = patch
    return pixels


def enlarged(picture, across, down):
    return picture.repeat(down, 0).repeat(across, 1)


def blended(commands, color):
    return f"{TINTED}{commands} : Box 0, 0, 2, 2, 1", screen((0, 0, 2, 2, color))


RAMP = np.linspace(1 / 16, 15 / 16, 8)[:, None, None] * np.full((8, 3, 3), (255, 0, 0))
MIRRORED = np.hstack([TILE, TILE[:, ::-1]])
SCENES = {
    "masks at first": ("Show image, 3, 1, 0", screen((3, 1, TILE))),
    "frames end at the last": ("Show image, 0, 0, 9", screen((0, 0, 2, 2, YELLOW))),
    "no image": ("Show 0, 0, 0, 0 : Show 999, 0, 0, 0", screen()),
    "solid": blended("Blend 0", INK),
    "alpha": blended("Blend 1", INK * 0.25 + GROUND * 0.75),
    "add": blended("Blend 2", INK * 0.25 + GROUND),
    "multiply": blended("Blend 3", INK * GROUND / 255),
    "mask": blended("Blend 4", GROUND),
    "mask and alpha": blended("Blend 5 : Opacity .75", INK * 0.75 + GROUND * 0.25),
    "inverse alpha": blended("Blend 6", INK * 0.75 + GROUND * 0.25),
    "own factors": blended(
        "State 15, 0 : State 27, 1 : State 19, 10 : State 20, 1", INK * (1 - GROUND / 255)
    ),
    "corners": (
        "Corners $FF000000, $FF000000, $FFFF0000, $FFFF0000 : Box 1, 2, 3, 8, 1",
        screen((1, 2, RAMP)),
    ),
    "scaled": (
        "Scale 3, 2 : Shift 1, 2 : Show image, 1, 1, 0",
        screen((2, 3, enlarged(TILE, 3, 2))),
    ),
    "stretched": ("Stretch image, 1, 1, 4, 6, 0", screen((1, 1, enlarged(TILE, 2, 3)))),
    "turned about its middle": (
        "Turn 90 : Scale 2, 1 : Show Make(texture, 2, 2, 1), 8, 8, 0",
        screen((7, 6, np.rot90(enlarged(TILE, 2, 1), -1))),
    ),
    "matrix": ("Matrix 0, 2, 1, 0 : Box 1, 1, 3, 4, 1", screen((1, 1, 8, 3, WHITE))),
    "repeats": (
        "Part image, 0, 0, 4, 4, 0, 0, 0, 0, 0, 5",
        screen((0, 0, np.tile(TILE, (2, 2, 1)))),
    ),
    "mirrors": ("Part image, 0, 0, 4, 2, 0, 0, 4, 2, 0, 2", screen((0, 0, MIRRORED))),
    "part": ("Part image, 1, 1, 3, 3, 1, 0, 1, 1, 0, 0", screen((1, 1, 3, 3, GREEN))),
    "handle of shapes": ("ShapeHandle 1, 2 : Box 4, 4, 2, 3, 1", screen((3, 2, 2, 3, WHITE))),
    "simple": ("Turn 30 : Shift 5, 5 : SimpleBox 1, 1, 2, 3, 1", screen((1, 1, 2, 3, WHITE))),
    "outline": (
        "Blend 1 : Opacity .5 : Box 1, 2, 6, 5, 0",
        screen((1, 2, 6, 5, (GROUND + 255) / 2), (2, 3, 4, 3, GROUND)),
    ),
    "lines and dots": (
        "Stroke 5, 1, 1, 1 : Stroke 0, 4, 2, 6 : Dot 9, 9 : LineWidth 3 : Stroke 12, 2, 12, 5",
        screen(
            *[(x, y, 1, 1, WHITE) for x, y in [(0, 4), (1, 5), (2, 6), (9, 9)]],
            (1, 1, 5, 1, WHITE),
            (11, 2, 3, 4, WHITE),
        ),
    ),
    "oval": ("Disc 2, 2, 4, 4", screen((3, 2, 2, 4, WHITE), (2, 3, 4, 2, WHITE))),
    "viewport": ("Clip 2, 3, 4, 99 : Box 0, 0, 9, 9, 1", screen((2, 3, 4, 6, WHITE))),
    "projection": (
        "ProjectFrom : ProjectTo 4, 4 : Project 90, 2, 1 : Clip 8, 8, 3, 9 : Box 8, 8, 9, 1, 1",
        screen((3, 4, 1, 6, WHITE)),
    ),
    "fan": ("Poly 2, 1, Square(6), image, 0, 0", screen((2, 1, enlarged(TILE, 2, 2)))),
    "fan of early versions": (
        "InitEarly 0 : Ink 255, 0, 0 : Poly 0, 0, Square(0), 0, 0, 1",
        screen((0, 0, 4, 4, RED)),
    ),
    "indexed": (
        "list = CreateBank(12) : PokeInt list, 0, $10000 : PokeInt list, 4, 2"
        " : PokeInt list, 8, $30002 : bank = Square(4) : PokeInt bank, 12, list"
        " : PokeInt bank, 16, 6 : Poly 0, 0, bank, 0, 0, 0",
        screen((0, 0, 4, 4, WHITE)),
    ),
    "line list": (
        "Poly 0, 0, Square(2), 0, 0, 0",
        screen((0, 0, 4, 1, WHITE), (1, 4, 4, 1, WHITE)),
    ),
    "in order with plain and blended drawing": (
        "Box 0, 0, 8, 1, 1 : Color 255, 0, 0 : Rect 1, 0, 7, 1 : Box 2, 0, 6, 1, 1"
        " : SetBlend 1 : Rect 3, 0, 5, 1 : Box 4, 0, 4, 1, 1 : SetBlend 0",
        screen((0, 0, 8, 1, WHITE), (1, 0, 1, 1, RED), (3, 0, 1, 1, RED)),
    ),
    "apart from the blended commands": (
        "SetBlend 1 : SetAlpha .5 : SetScale 2, 2 : Box 0, 0, 2, 2, 1 : SetAlpha 1 : SetScale 1, 1"
        " : Opacity .1 : Turn 45 : Color 255, 0, 0 : Rect 4, 4, 2, 2 : SetBlend 0",
        screen((0, 0, 2, 2, WHITE), (4, 4, 2, 2, RED)),
    ),
    "covered by Cls": ("Box 0, 0, 9, 9, 1 : Cls : Dot 1, 1", screen((1, 1, 1, 1, WHITE))),
    "follows its texture": (
        "other = Tile() : shown = Make(other, 2, 2, 0) : Show shown, 0, 0, 0"
        " : WritePixel 0, 0, -1, TextureBuffer(other) : Show shown, 4, 0, 0"
        " : FreeTexture other : Show shown, 8, 0, 0 : Drop shown",
        screen(*[(x, 0, TILE) for x in (0, 4, 8)], (4, 0, 1, 1, WHITE), (8, 0, 1, 1, WHITE)),
    ),
    "shows a copy of the screen": (
        "Show image, 0, 0, 0 : other = CreateTexture(2, 2, 256)"
        " : CopyRect 0, 0, 2, 2, 0, 0, BackBuffer(), TextureBuffer(other)"
        ' : Show Adopt("", other, 0), 5, 5, 0',
        screen((0, 0, TILE), (5, 5, TILE)),
    ),
    "more than one buffer holds": (
        "For i = 0 To 8300 : Dot 0, 0 : Next : Dot 1, 0",
        screen((0, 0, 2, 1, WHITE)),
    ),
    "wild numbers": (
        "zero# = 0 : Turn 1 / zero : Scale 10^38, 10^38 : Box 99, 99, 999, 999, 1"
        " : Scale zero / zero, 1 : Opacity zero / zero : Box 0, 0, 4, 4, 1",
        screen(),
    ),
}


def declare(folder):
    (folder / "userlibs").mkdir()
    (folder / "userlibs/FastImage.decls").write_text(DECLS)


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fast_image")
    declare(folder)
    scenes = [
        f"ClsColor 40, 80, 120 : Cls : InitDraw 0, 0 : StartDraw\n{commands}\nEndDraw : Keep"
        for commands, _ in SCENES.values()
    ]
    Blitz(folder).lines("\n".join([SET_UP, *scenes, "CloseFile dump"]))
    pixels = np.fromfile(folder / "dump", np.uint8).reshape(-1, SIDE, SIDE, 4)
    return dict(zip(SCENES, pixels[..., 2::-1], strict=True))


@pytest.mark.parametrize("scene", SCENES)
def test_drawing(pictures, scene):
    np.testing.assert_allclose(pictures[scene], SCENES[scene][1], atol=1.6)


def test_properties_have_the_layout_of_their_version(blitz):
    declare(blitz.folder)
    source = """
        Type Early : Field x, y, width, height, frames, flags : End Type
        Graphics3D 8, 8 : texture = CreateTexture(4, 4, 1, 3)
        InitDraw 0, 0 : image = Make(texture, 10, 6, -1)
        early.Early = New Early : Describe image, early : Print Str(early)
        late = CreateBank(56) : Describe image, late
        Print PeekFloat(late, 0) + " " + (PeekInt(late, 24) = texture) + " " + PeekInt(late, 28)
        all = CreateBank(168) : Settings all : Print PeekInt(all, 0)
        Print Version() : InitDraw 0, 0 : Ink 1, 2, 300 : Shift 1.5, 2 : Project 0, 7, 8
        Settings all
        Print PeekInt(all, 0) + " " + PeekInt(all, 16) + " " + PeekFloat(all, 72)
        Print PeekFloat(all, 116)
        Print Make(0, 1, 1, 0) + Make(texture, 0, 1, 0) + Make(CreateTexture(4, 4, 128), 1, 1, 0)
        Show image, 0, 0, 0 : Graphics3D 9, 9 : Print Show(image, 0, 0, 0) + Drop(image)
    """
    assert blitz.lines(source) == [
        *["[5,3,10,6,3,3]", "5.0 1 4", "4", "1.74.9", "1 255 1.5", "8.0", "0", "0"]
    ]


def test_a_polygon_is_held_to_its_bank(blitz):
    declare(blitz.folder)
    source = "Graphics3D 8, 8 : b = CreateBank(40) : PokeInt b, 0, 3 : Poly 0, 0, b, 0, 0, 0"
    assert "Poly: the polygon needs 80 bytes of a bank that has 40" in blitz.error(source)
