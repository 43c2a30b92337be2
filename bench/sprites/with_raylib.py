"""Opens raylib's window, and has sprites.c draw each frame."""

import ctypes
import sys
from typing import Any

import raylib as rl

from bench.frames import layout


def address(pointer: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(int(rl.ffi.cast("uintptr_t", pointer)))


def draw(frame: int, save: bool = False) -> None:
    rl.BeginDrawing()
    rl.ClearBackground((0, 0, 0, 255))
    draw_sprites(draw_texture, address(texture), count, frame)
    if save:
        rl.rlDrawRenderBatchActive()
        rl.TakeScreenshot(b"frame.png")
    rl.EndDrawing()


draw_sprites = ctypes.CDLL(sys.argv[1]).draw_sprites
count, frames = map(int, sys.argv[2:])
draw_texture = address(rl.ffi.addressof(rl.rl, "DrawTexturePro"))
rl.SetTraceLogLevel(rl.LOG_NONE)
rl.InitWindow(layout.WIDTH, layout.HEIGHT, b"raylib")
texture = rl.ffi.new("Texture *", rl.LoadTexture(b"disc.png"))
rl.SetTextureFilter(texture[0], rl.TEXTURE_FILTER_BILINEAR)
layout.time_frames(draw, frames)
draw(frames - 1, save=True)
