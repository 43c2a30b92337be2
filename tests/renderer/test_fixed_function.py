"""The colour in the middle of small scenes, against Direct3D 7's formulas worked out by hand."""

import math

import numpy as np
import pytest

from harness import Blitz

PRELUDE = """
Graphics3D 64, 64, 0, 2
Global camera

; A square that faces the camera, `z` units away.
Function Square(z# = 10, size# = 1)
    mesh = CreateMesh() : surface = CreateSurface(mesh)
    For i = 0 To 3
        x = (i = 1 Or i = 2) : y = (i > 1)
        AddVertex surface, (2 * x - 1) * size, (1 - 2 * y) * size, 0, x, y
        VertexNormal surface, i, 0, 0, -1
    Next
    AddTriangle surface, 0, 1, 2 : AddTriangle surface, 0, 2, 3
    PositionEntity mesh, 0, 0, z
    Return mesh
End Function

Function Bright(r, g, b, z# = 10)
    mesh = Square(z) : EntityFX mesh, 1 : EntityColor mesh, r, g, b
    Return mesh
End Function

Function Tint(mesh, r, g, b, a# = 1)
    For i = 0 To 3 : VertexColor GetSurface(mesh, 1), i, r, g, b, a : Next
End Function

Function Plain(argb, flags = 1)
    texture = CreateTexture(1, 1, flags)
    WritePixel 0, 0, argb, TextureBuffer(texture)
    Return texture
End Function

Function Begin()
    ClearWorld
    AmbientLight 127.5, 127.5, 127.5 : WireFrame 0 : AntiAlias 0
    camera = CreateCamera() : CameraClsColor camera, 40, 80, 120
End Function
"""

BACKGROUND = np.array([40, 80, 120])
DARK = "AmbientLight 0, 0, 0 : m = Square() : "
CORNER_DISTANCE = math.sqrt(102)  # of a square's corners from the camera
CORNER_COSINE = 10 / CORNER_DISTANCE


def grey(share):
    return [255 * share] * 3


def cosine(degrees):
    return math.cos(math.radians(degrees))


CASES = {
    "ambient light is half by default": ("Square()", grey(0.5)),
    "ambient light multiplies the colour": (
        "EntityColor Square(), 200, 100, 50 : AmbientLight 255, 127.5, 0",
        [200, 50, 0],
    ),
    "directional light follows the cosine": (
        DARK + "RotateEntity CreateLight(), 60, 0, 0",
        grey(0.5),
    ),
    "light from behind adds nothing": (
        "Square() : RotateEntity CreateLight(), 0, 180, 0",
        grey(0.5),
    ),
    "point light falls off as range over distance": (
        DARK + "LightRange CreateLight(2), 4",
        grey(4 / CORNER_DISTANCE * CORNER_COSINE),
    ),
    "light may exceed one before the colour is applied": (
        DARK + "EntityColor m, 50, 50, 50 : LightRange CreateLight(2), 30",
        [50 * 30 / CORNER_DISTANCE * CORNER_COSINE] * 3,
    ),
    "spot light fades between its cones": (
        DARK + "l = CreateLight(3) : LightRange l, 10 : LightConeAngles l, 0, 24",
        grey(CORNER_COSINE**2 * (CORNER_COSINE - cosine(12)) / (1 - cosine(12))),
    ),
    "spot light ends at its outer cone": (DARK + "LightConeAngles CreateLight(3), 0, 10", grey(0)),
    "negative light darkens": (
        "Square() : LightColor CreateLight(), -64, 0, -255",
        [63.5, 127.5, 0],
    ),
    "twenty lights all count": (
        DARK + "For i = 1 To 20 : LightColor CreateLight(), 10, 5, 1 : Next",
        [200, 100, 20],
    ),
    "normals survive uneven scaling": (
        DARK + "ScaleEntity m, 3, 1, 0.01 : RotateEntity CreateLight(), 60, 0, 0",
        grey(0.5),
    ),
    "shininess adds a white highlight": (
        DARK
        + "EntityColor m, 0, 0, 0 : EntityShininess m, 0.5 : LightColor CreateLight(), 9, 0, 0",
        grey(0.5 * math.cos(math.acos(CORNER_COSINE) / 2) ** 64),
    ),
    "full bright ignores light": ("Bright(10, 200, 30) : CreateLight()", [10, 200, 30]),
    "vertex colours need their flag": ("Tint Bright(255, 255, 255), 9, 9, 9", grey(1)),
    "vertex colours replace the entity's": (
        "m = Bright(255, 0, 0) : Tint m, 20, 90, 160 : EntityFX m, 3",
        [20, 90, 160],
    ),
    "vertex colours are lit": ("m = Square() : Tint m, 20, 90, 160 : EntityFX m, 2", [10, 45, 80]),
    "flat shading takes the first corner": (
        "m = Square() : VertexColor GetSurface(m, 1), 0, 200, 0, 0 : EntityFX m, 7",
        [200, 0, 0],
    ),
    "vertex alpha needs its flag": ("m = Square() : Tint m, 0, 0, 0, 0.5 : EntityFX m, 3", grey(0)),
    "vertex alpha blends": (
        "m = Square() : Tint m, 0, 0, 0, 0.5 : EntityFX m, 35",
        BACKGROUND / 2,
    ),
    "back faces are culled": ("TurnEntity Bright(255, 0, 0), 0, 180, 0", BACKGROUND),
    "two-sided faces are not": (
        "m = Bright(255, 0, 0) : TurnEntity m, 0, 180, 0 : EntityFX m, 17",
        [255, 0, 0],
    ),
    "fog is linear in depth": (
        "Bright(200, 0, 0) : CameraFogMode camera, 1 : CameraFogRange camera, 5, 25 "
        ": CameraFogColor camera, 0, 200, 0",
        [150, 50, 0],
    ),
    "fog can be switched off": (
        "EntityFX Bright(200, 0, 0), 9 : CameraFogMode camera, 1 : CameraFogRange camera, 1, 2",
        [200, 0, 0],
    ),
    "alpha blends": (
        "EntityAlpha Bright(200, 0, 0), 0.25",
        0.25 * np.array([200, 0, 0]) + 0.75 * BACKGROUND,
    ),
    "multiply blends": ("EntityBlend Bright(255, 127.5, 0), 2", [40, 40, 0]),
    "add blends by alpha": (
        "m = Bright(100, 20, 0) : EntityBlend m, 3 : EntityAlpha m, 0.5",
        [90, 90, 120],
    ),
    "the nearer surface wins": ("Bright(0, 255, 0, 5) : Bright(255, 0, 0, 9)", [0, 255, 0]),
    "blending goes from far to near": (
        "EntityAlpha Bright(200, 0, 0, 5), 0.5 : EntityAlpha Bright(0, 200, 0, 9), 0.5 "
        ": Bright(0, 0, 200, 12)",
        [100, 50, 50],
    ),
    "blended surfaces hide behind opaque ones": (
        "EntityAlpha Bright(200, 0, 0, 9), 0.5 : Bright(0, 0, 200, 5)",
        [0, 0, 200],
    ),
    "a positive order goes behind": (
        "Bright(0, 255, 0, 9) : EntityOrder Bright(255, 0, 0, 5), 1",
        [0, 255, 0],
    ),
    "the lowest order goes in front": (
        "EntityOrder Bright(0, 255, 0, 9), -2 : EntityOrder Bright(255, 0, 0, 7), -1 "
        ": Bright(0, 0, 255, 5)",
        [0, 255, 0],
    ),
    "the near plane cuts": (
        "CameraRange camera, 6, 20 : Bright(255, 0, 0, 5) : Bright(0, 255, 0, 7)",
        [0, 255, 0],
    ),
    "wireframe leaves faces open": (
        "m = Bright(255, 0, 0, 2) : MoveEntity m, 0.5, 0, 0 : WireFrame 1",
        BACKGROUND,
    ),
    "a texture multiplies": ("EntityTexture Square(), Plain($C86432)", [100, 50, 25]),
    "a lone texture with alpha blends": (
        "EntityTexture Bright(255, 255, 255), Plain($80000000, 3)",
        BACKGROUND / 2,
    ),
    "among layers it does not": (
        "m = Bright(255, 255, 255) : EntityTexture m, Plain($80102030, 3) "
        ": EntityTexture m, Plain($FFFFFF), 0, 1",
        [16, 32, 48],
    ),
    "unless the entity asks for it": (
        "m = Bright(255, 255, 255) : EntityTexture m, Plain($80000000, 3) "
        ": EntityTexture m, Plain($FFFFFF), 0, 1 : EntityBlend m, 1",
        BACKGROUND / 2,
    ),
    "a mask lets the depth behind show": (
        "EntityTexture Bright(255, 255, 255, 5), Plain($FF000000, 4) : Bright(0, 200, 0, 9)",
        [0, 200, 0],
    ),
    "a triangle with a missing corner is left out": (
        "m = Bright(255, 0, 0, 5) : s = GetSurface(m, 1) : ClearSurface s, 0, 1 "
        ": AddTriangle s, 0, 1, 6 : AddTriangle s, 0, 6, 3 : Bright(0, 200, 0, 9)",
        [0, 200, 0],
    ),
    "a changed vertex shows in the next frame": (
        "m = Square() : EntityFX m, 3 : RenderWorld : Tint m, 1, 2, 3 : RenderWorld "
        ": Tint m, 70, 8, 90",
        [70, 8, 90],
    ),
    "still meshes outlast a stream of changing ones": (
        "Bright(0, 200, 0) : m = CreateSphere(100) : PositionEntity m, 3, 3, 10\n"
        "For i = 1 To 8 : PositionMesh m, 0, 0, 0.01 : RenderWorld : Next",
        [0, 200, 0],
    ),
    "a camera that keeps colour draws over 2D": (
        "ClsColor 0, 100, 0 : Cls : CameraClsMode camera, 0, 1 "
        ": EntityAlpha Bright(200, 0, 0), 0.5",
        [100, 50, 0],
    ),
    "so it does with anti-aliasing": (
        "ClsColor 0, 100, 0 : Cls : CameraClsMode camera, 0, 1 : AntiAlias 1 "
        ": EntityAlpha Bright(200, 0, 0), 0.5",
        [100, 50, 0],
    ),
    "anti-aliasing mixes an edge with what is behind": (
        "AntiAlias 1 : MoveEntity Bright(200, 0, 0), 1 + 0.5 * 10 / 32, 0, 0",
        (np.array([200, 0, 0]) + BACKGROUND) / 2,
    ),
    "additions of two materials are not moved past what is blended between them": (
        "EntityBlend Bright(0, 0, 0, 12), 1 : For z = 5 To 9 : m = Bright(40, 0, 0, z) "
        ": EntityBlend m, 3 : EntityFX m, 1 + 16 * (z Mod 2) : Next "
        ": EntityAlpha Bright(0, 100, 0, 6.5), 0.5",
        [3 * 40 / 2 + 2 * 40, 50, 0],
    ),
    "a small viewport clears its own part": (
        "Bright(255, 0, 0) : c = CreateCamera() : EntityOrder c, -1 : TurnEntity c, 0, 180, 0 "
        ": CameraViewport c, 30, 30, 8, 8 : CameraClsColor c, 1, 2, 3",
        [1, 2, 3],
    ),
    "and no other": (
        "Bright(255, 0, 0) : c = CreateCamera() : EntityOrder c, -1 "
        ": CameraViewport c, -8, -8, 30, 30 : CameraClsColor c, 1, 2, 3",
        [255, 0, 0],
    ),
    "a camera that keeps depth is hidden by the one before": (
        "Bright(255, 0, 0, 5) : MoveEntity Bright(0, 255, 0, 9), 100, 0, 0 : c = CreateCamera() "
        ": EntityOrder c, -1 : MoveEntity c, 100, 0, 0 : CameraClsMode c, 0, 0",
        [255, 0, 0],
    ),
}


@pytest.fixture(scope="module")
def middles(tmp_path_factory):
    scenes = "".join(
        f"Begin\n{source}\nRenderWorld : Print ReadPixel(32, 32) And $FFFFFF\n"
        for source, _ in CASES.values()
    )
    lines = Blitz(tmp_path_factory.mktemp("scenes")).lines(PRELUDE + scenes)
    return {name: list(int(line).to_bytes(3)) for name, line in zip(CASES, lines, strict=True)}


@pytest.mark.parametrize("name", CASES)
def test_colour(middles, name):
    assert middles[name] == pytest.approx(list(CASES[name][1]), abs=1.6)
