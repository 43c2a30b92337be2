"""Draws many small scenes in one program, and works out where each of their pixels looks.

The camera hangs 10 above the origin and looks down at a floor, so it sees 20 units across.
"""

import numpy as np

from harness import read_picture

SIDE = 80
EYE = np.array([0, 10, 0])
UP = np.array([0, 1, 0])

PRELUDE = f"""
Graphics3D {SIDE}, {SIDE}, 0, 2
Global camera, ground

; Lies flat and faces up. Its texture is upright as the camera sees it.
Function Slab(half#, y# = 0, x# = 0, z# = 0)
    mesh = CreateMesh() : surface = CreateSurface(mesh)
    For i = 0 To 3
        u = (i = 1 Or i = 2) : v = (i > 1)
        AddVertex surface, (2 * u - 1) * half, 0, (1 - 2 * v) * half, u, v
        VertexNormal surface, i, 0, 1, 0
    Next
    AddTriangle surface, 0, 1, 2 : AddTriangle surface, 0, 2, 3
    PositionEntity mesh, x, y, z
    Return mesh
End Function

Function Sun(pitch# = 90, yaw# = 0)
    light = CreateLight() : RotateEntity light, pitch, yaw, 0
    Return light
End Function

Function Lamp(x#, y#, z#, range#, kind = 2)
    light = CreateLight(kind) : PositionEntity light, x, y, z : LightRange light, range
    RotateEntity light, 90, 0, 0
    Return light
End Function

Function Plain(argb, flags = 1)
    texture = CreateTexture(1, 1, flags)
    WritePixel 0, 0, argb, TextureBuffer(texture)
    Return texture
End Function

Function Begin()
    ClearWorld
    AmbientLight 0, 0, 0 : AntiAlias False : EnvironmentLight 0
    camera = CreateCamera() : PositionEntity camera, 0, 10, 0 : RotateEntity camera, 90, 0, 0
    ground = Slab(10)
End Function
"""


def draw(blitz, scenes, **settings):
    """Return the picture of each scene, by its name."""
    calls = (
        f'Begin\n{scene}\nRenderWorld : SaveBuffer BackBuffer(), "{number}.bmp"\n'
        for number, scene in enumerate(scenes.values())
    )
    blitz.lines(PRELUDE + "".join(calls), **settings)
    return {name: read_picture(blitz.folder / f"{n}.bmp") for n, name in enumerate(scenes)}


def floor_points():
    across = (np.arange(SIDE) + 0.5) / SIDE * 20 - 10
    x, z = np.meshgrid(across, -across)
    return np.stack([x, 0 * x, z], axis=-1)


FLOOR = floor_points()


def dot(a, b):
    return np.sum(a * b, axis=-1, keepdims=True)


def length(vectors):
    return np.sqrt(dot(vectors, vectors))


def unit(vectors):
    return vectors / length(vectors)


def towards_sun(pitch, yaw=0):
    pitch, yaw = np.radians([pitch, yaw])
    return np.array([np.sin(yaw) * np.cos(pitch), np.sin(pitch), -np.cos(yaw) * np.cos(pitch)])


def to_linear(levels):
    color = np.array(levels) / 255
    return np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)


def to_levels(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def error(picture, expected):
    return np.abs(picture - np.clip(expected, 0, 255)).max()
