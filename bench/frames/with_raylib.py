"""The scenes in raylib, through the faster of its two Python interfaces."""

import math
from collections.abc import Callable

import raylib as rl

from bench.frames import layout

WHITE = (255, 255, 255, 255)
UP = (0, 1, 0)
Step = Callable[[int], None]


def cubes(count: int) -> Step:
    cube = rl.LoadModelFromMesh(rl.GenMeshCube(2, 2, 2))
    things = [
        ((x, y, -layout.DISTANCE), (*layout.color(index), 255))
        for index, (x, y) in enumerate(layout.grid(count))
    ]

    def step(frame: int) -> None:
        for place, color in things:
            rl.DrawModelEx(cube, place, UP, 2 * frame, (1, 1, 1), color)

    return step


def sprites(count: int) -> Step:
    texture = rl.LoadTexture(b"disc.png")
    rl.SetTextureFilter(texture, rl.TEXTURE_FILTER_BILINEAR)
    places = layout.grid(count)

    def step(frame: int) -> None:
        rl.rlDisableDepthMask()
        for x, y in places:
            place = (x + frame % 8 * 0.25, y, -layout.DISTANCE)
            rl.DrawBillboard(camera[0], texture, place, 6, (255, 255, 255, 128))
        rl.rlDrawRenderBatchActive()
        rl.rlEnableDepthMask()

    return step


def models(count: int) -> Step:
    model = rl.LoadModel(b"worm.gltf")
    animation = rl.LoadModelAnimations(b"worm.gltf", rl.ffi.new("int *"))[0]
    places = layout.grid(count)

    def step(frame: int) -> None:
        for index, (x, y) in enumerate(places):
            rl.UpdateModelAnimation(model, animation, (frame + index) % layout.ANIMATION_FRAMES)
            rl.DrawModel(model, (x, y, -layout.DISTANCE), 1, WHITE)

    return step


def images(count: int) -> Step:
    texture = rl.LoadTexture(b"disc.png")

    def step(frame: int) -> None:
        for index in range(count):
            rl.DrawTexture(texture, *layout.image_place(index, frame), WHITE)

    return step


def draw(frame: int, save: bool = False) -> None:
    rl.BeginDrawing()
    rl.ClearBackground((0, 0, 0, 255))
    if scene == "images":
        step(frame)
    else:
        rl.BeginMode3D(camera[0])
        step(frame)
        rl.EndMode3D()
    rl.DrawText(b"Frame %d" % frame, 4, 4, 12, WHITE)
    if save:
        rl.rlDrawRenderBatchActive()
        rl.TakeScreenshot(b"frame.png")
    rl.EndDrawing()


scene, count, frames = layout.arguments()
rl.SetTraceLogLevel(rl.LOG_NONE)
rl.InitWindow(layout.WIDTH, layout.HEIGHT, b"raylib")
field_of_view = math.degrees(2 * math.atan(layout.HEIGHT / layout.WIDTH))
camera = rl.ffi.new("Camera3D *", [(0, 0, 0), (0, 0, -1), UP, field_of_view])
step = {"cubes": cubes, "sprites": sprites, "models": models, "images": images}[scene](count)
layout.time_frames(draw, frames)
draw(frames - 1, save=True)
