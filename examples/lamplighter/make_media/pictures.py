"""The sky, the sea's ripples, and the pictures of the menus and the HUD."""

import struct
from pathlib import Path

import ispc_texcomp
import numpy as np
from fields import Array, gradient, mix, rgb, smoothstep, tiling_noise
from PIL import Image, ImageDraw

SUN_BEARING = -24  # degrees to the right of the z axis; source/world.bb has it too


def write(media: Path) -> None:
    to_image(sky()).save(media / "sky.png", compress_level=3)
    ripples = np.stack([tiling_noise(256, 256, 0.5, seed) for seed in range(3)], -1)
    to_image(0.5 + ripples / 6).save(media / "ripples.png")

    x, y = np.meshgrid(*2 * [np.linspace(-1, 1, 128)])
    radius = np.hypot(x, y)
    white(smoothstep(1, 0.3, radius) / (1 + 22 * radius**2)).save(media / "glow.png")
    white(smoothstep(1, -0.7, x)).save(media / "veil.png")
    drop = np.hypot(x / np.clip(0.62 * (y + 0.95) / 1.2, 1e-3, 1), (y - 0.02) / 0.92)
    flame = white(smoothstep(1, 0.92, drop))
    flame.save(media / "flame.png")
    icon(flame).save(media / "icon.png")


def sky() -> Array:
    """A panorama whose rows go from the zenith to the horizon by the root of the height."""
    rows, columns = 384, 2048
    up = np.linspace(1, 0, rows)[:, None] ** 2 + np.zeros(columns)
    bearing = np.linspace(-np.pi, np.pi, columns, endpoint=False)
    from_sun = np.arccos(np.cos(bearing - np.radians(SUN_BEARING)))
    sunward = np.exp(-((from_sun / 0.95) ** 2)) + 0 * up

    away = {0: "#d98f98", 0.07: "#9c76a6", 0.2: "#4d4f8f", 0.45: "#232c62", 1: "#111738"}
    near = {0: "#ffb45e", 0.05: "#fb9468", 0.13: "#cf7288", 0.28: "#65559a", 0.55: "#27306a"}
    color = mix(gradient(up, away), gradient(up, near), sunward)
    color = mix(color, rgb("#ffe2a0"), 0.85 * np.exp(-np.hypot(from_sun * 0.6, up - 0.05) / 0.075))

    vapour = tiling_noise(rows, columns, 0.85, seed=11, stretch=4)
    cover = smoothstep(0.45, 1.5, vapour) * smoothstep(0.03, 0.1, up) * smoothstep(0.27, 0.12, up)
    underside = smoothstep(-0.3, 0.6, vapour - np.roll(vapour, -4, axis=0))
    lit = mix(rgb("#e08f9f"), rgb("#ffc488"), sunward)
    color = mix(color, mix(0.72 * color + 0.06 * rgb("#8060c0"), lit, underside), 0.85 * cover)

    for seed, (tint, peak) in enumerate([("#9a6a98", 0.02), ("#66548a", 0.013)]):
        ridge = tiling_noise(32, columns, 0.6, seed + 5, stretch=14)[0] + 0.7
        ridge *= peak * smoothstep(0.08, 0.5, from_sun)
        color = mix(color, rgb(tint), 0.75 * smoothstep(0, 0.002, ridge - up))
    return color


def icon(flame: Image.Image) -> Image.Image:
    picture = Image.new("RGBA", (160, 160))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, 159, 159), 32, "#232c62")
    picture.paste("#ffb45e", (16, 12), flame)
    return picture


def white(alpha: Array) -> Image.Image:
    return to_image(np.dstack([np.ones((*alpha.shape, 3)), alpha]))


def to_image(values: Array) -> Image.Image:
    return Image.fromarray(np.round(255 * np.clip(values, 0, 1)).astype(np.uint8))


def save_dds(picture: Image.Image, path: Path) -> None:
    """Saves a square as BC1 with mip maps, which the GPU takes as it is."""
    levels = []
    for level in range(picture.width.bit_length()):
        side = max(picture.width >> level, 4)
        texels = picture.resize((side, side), Image.Resampling.BOX).convert("RGBA").tobytes()
        blocks = ispc_texcomp.compress_blocks_bc1(ispc_texcomp.RGBASurface(texels, side, side))
        levels.append(blocks[: side * side // 2])  # the encoder's buffer is twice too long
    size = struct.pack("<7I44x", 124, 0xA1007, *picture.size, len(levels[0]), 0, len(levels))
    pixel_format = struct.pack("<2I4s20x", 32, 4, b"DXT1")
    capabilities = struct.pack("<I16x", 0x401008)
    path.write_bytes(b"".join([b"DDS ", size, pixel_format, capabilities, *levels]))
