"""Picture files, written from the formats' specifications or by Pillow."""

import base64
import io
import json
import struct

import numpy as np
from PIL import Image

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
BLACK, WHITE, YELLOW = (0, 0, 0), (255, 255, 255), (255, 255, 0)
CYAN, MAGENTA = (0, 255, 255), (255, 0, 255)

BC1, BC1_SRGB, BC2, BC3, BC4, BC5, BC6H, BC7 = 71, 72, 74, 77, 80, 83, 95, 98


def cells(rows, size=1):
    """Return an array in which each colour fills a square."""
    return np.array(rows, np.uint8).repeat(size, 0).repeat(size, 1)


def quarters(size=32):
    return cells([[RED, GREEN], [BLUE, WHITE]], size // 2)


def checkers(size, dark=BLACK, light=WHITE):
    return np.tile(cells([[dark, light], [light, dark]]), (size // 2, size // 2, 1))


def encoded(pixels, name, **options):
    file = io.BytesIO()
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    image.save(file, name, **options)
    return file.getvalue()


def png(pixels):
    return encoded(pixels, "PNG")


def plain_png(color, size=4):
    return png(cells([[color]], size))


def animation(name, colors, durations, size=8, **options):
    first, *rest = (Image.new("RGB", (size, size), color) for color in colors)
    return encoded(first, name, save_all=True, append_images=rest, duration=durations, **options)


def gltf(*images):
    """Each image is the name of a file, or its bytes."""
    uris = [
        image if isinstance(image, str) else f"data:;base64,{base64.b64encode(image).decode()}"
        for image in images
    ]
    document = {"asset": {"version": "2.0"}, "images": [{"uri": uri} for uri in uris]}
    return json.dumps(document).encode()


def dds(kind, width, height, levels, *, flags=4, bits=0, masks=(0, 0, 0, 0), depth=0):
    """`kind` is a DXGI format's number, or a FourCC."""
    is_dx10 = isinstance(kind, int)
    header = struct.pack("<4s7I44x", b"DDS ", 124, 0x21007, height, width, 0, depth, len(levels))
    header += struct.pack("<2I4s5I", 32, flags, b"DX10" if is_dx10 else kind, bits, *masks)
    header += struct.pack("<2I12x", 0x1000, 0x200000 if depth else 0)
    if is_dx10:
        header += struct.pack("<5I", kind, 4 if depth else 3, 0, 1, 0)
    return header + b"".join(levels)


def rgb565(color):
    return color[0] >> 3 << 11 | color[1] >> 2 << 5 | color[2] >> 3


def bc1_block(color):
    """None is see-through."""
    if color is None:
        return struct.pack("<2HI", 0, 0, 0xFFFFFFFF)
    return struct.pack("<2HI", rgb565(color), 0, 0)


def bc4_block(value):
    return bytes([value, 0]) + bytes(6)


def bc7_block(color, alpha):
    """Mode 5, with 7 bits a colour channel and both ends alike."""
    bits, position = 1 << 5, 8
    for value, width in [(c >> 1, 7) for c in color for _ in range(2)] + [(alpha, 8)] * 2:
        bits |= value << position
        position += width
    return bits.to_bytes(16, "little")


def bc6h_block(color):
    """Mode 11, with both ends alike. The colour is three floats."""
    halves = np.array(color, np.float16).view(np.uint16).tolist()
    ends = [half // 31 for half in halves] * 2
    return (3 | sum(end << 5 + 10 * i for i, end in enumerate(ends))).to_bytes(16, "little")


def plain_block(kind, color, alpha=255):
    return {
        BC1: lambda: bc1_block(color),
        BC1_SRGB: lambda: bc1_block(color),
        BC2: lambda: bytes([alpha >> 4 | alpha & 0xF0]) * 8 + bc1_block(color),
        BC3: lambda: bc4_block(alpha) + bc1_block(color),
        BC4: lambda: bc4_block(color[0]),
        BC5: lambda: bc4_block(color[0]) + bc4_block(color[1]),
        BC6H: lambda: bc6h_block(color),
        BC7: lambda: bc7_block(color, alpha),
    }[kind]()


def block_count(width, height, level=0):
    return ((max(1, width >> level) + 3) // 4) * ((max(1, height >> level) + 3) // 4)


def plain_dds(kind, *colors, size=(32, 32), alpha=255):
    """Return a compressed file with one level for each colour."""
    levels = [
        plain_block(kind, color, alpha) * block_count(*size, level)
        for level, color in enumerate(colors)
    ]
    return dds(kind, *size, levels)


def cube_dds(kind, *colors):
    """The faces are +x, -x, +y, -y, +z and -z, of 8 x 8 texels and a black mip map each."""
    faces = (plain_block(kind, color) * 4 + plain_block(kind, BLACK) for color in colors)
    file = bytearray(dds(kind, 8, 8, [b"", b"".join(faces)]))
    file[136] = 4
    return bytes(file)


def chain_bytes(width, height, block_bytes=None):
    """Return the size of a whole mip chain, of 32-bit texels or of blocks."""
    levels = range(max(width, height).bit_length())
    if block_bytes:
        return sum(block_count(width, height, level) * block_bytes for level in levels)
    return sum(4 * max(1, width >> level) * max(1, height >> level) for level in levels)
