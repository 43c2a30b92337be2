"""Small files that are in order, for the fuzzers to start from."""

import io
import re
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from blitzrt.formats.pictures.dds import DXGI_NUMBERS, FOURCC_LAYOUTS
from tools.media.levels import LevelWriter, floor
from tools.media.pictures import png_chunk

MANUAL_OF_SHADERS = Path(__file__).parents[2] / "docs/shaders.md"
NOISE = np.random.default_rng(0).bytes(4096)


def shaders() -> list[bytes]:
    """Those of the manual, and one with every kind of declaration."""
    every_kind = b"""/* a /* b */ */ alias Real = f32; const half = .5; const_assert half < 1;
        struct Params { a: vec3<f32>, b: u32, c: array<vec4f, 2>, sky: texture_cube<f32>, };
        var<private> count: Real;
        fn surface_glow(in: Surface) -> vec3f { if count > half { discard; } else { count += 1; }
            return textureSample(params.sky, params.sky_sampler, params.a).rgb; }"""
    return [every_kind, *re.findall(rb"(?s)```wgsl\n(.*?)```", MANUAL_OF_SHADERS.read_bytes())]


def noise() -> list[bytes]:
    return [bytes([37, 21, kind, kind, kind]) + NOISE[:400] for kind in range(10)]


def picture(ending: str, mode: str = "RGB") -> bytes:
    file = io.BytesIO()
    Image.frombytes("RGBA", (6, 5), NOISE).convert(mode).save(file, ending)
    return file.getvalue()


def png_files() -> list[bytes]:
    rows = b"".join(bytes([row_filter]) + NOISE[:24] for row_filter in range(5))
    stream = zlib.compress(rows, 0)
    parts = (
        png_chunk(b"IDAT", stream[:50]) + png_chunk(b"IDAT", stream[50:]) + png_chunk(b"IEND", b"")
    )
    return [picture("png", "RGBA")[:33] + parts, *(picture("png", mode) for mode in ("RGB", "P"))]


def bmp_files() -> list[bytes]:
    def with_masks(bits: int, *masks: int) -> bytes:
        header = struct.pack("<2s8x2I2i2HI20x4I", b"BM", 70, 56, 6, -5, 1, bits, 3, *masks)
        return header + NOISE[:200]

    masked = (
        with_masks(16, 0xF800, 0x7E0, 0x1F, 0),
        with_masks(32, 0x3FF, 0xFFC00, 1 << 20, 3 << 30),
    )
    return [picture("bmp"), picture("bmp", "RGBA"), *masked]


def dds_files() -> list[bytes]:
    def dds(flags: int, fourcc: bytes, bits: int = 0, extension: bytes = b"") -> bytes:
        sizes = struct.pack("<4s7I44x", b"DDS ", 124, 0x21007, 8, 12, 0, 0, 2)
        masks = (0xF00, 0xF0, 0xF, 0xF000)
        layout = struct.pack("<2I4s5I20x", 32, flags, fourcc, bits, *masks)
        return sizes + layout + extension + NOISE[:1600]

    extensions = [struct.pack("<5I", numbers[0], 3, 0, 1, 0) for numbers in DXGI_NUMBERS.values()]
    return [
        *(dds(4, b"DX10", 0, extension) for extension in extensions),
        *(dds(4, fourcc) for fourcc in list(FOURCC_LAYOUTS)[::4]),
        *(dds(flags, b"", 16) for flags in (0x41, 0x20000, 0x2)),
    ]


def levels() -> list[bytes]:
    writer = LevelWriter()
    writer.quad(floor(-2, -2, 4), texture=writer.texture("wall"), lightmap=0)
    writer.quad(floor(0, 0, 1, 1), texture=writer.texture("sky", flags=4))
    writer.patch([[(x, y, x * y % 2) for x in range(5)] for y in range(3)], lightmap=0)
    writer.model(0, 2)
    writer.model(2, 1)
    writer.entity(classname="light", origin="1 2 3", target="a", light=9, radius=2, _color="1 0 1")
    writer.entity(classname="light", origin="0 0 1", targetname="a", model="*1")
    without_lightmap = writer.to_bytes()
    writer.lightmap(200)
    return [without_lightmap, writer.to_bytes()]
