"""Reads DDS files. Real tools get sizes and flags wrong, so only what matters is believed."""

import struct
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from blitzrt import kernels
from blitzrt.formats import FormatError
from blitzrt.formats.pictures.base import (
    STRIP_PIXELS,
    Bitmap,
    CutPicture,
    Picture,
    Scan,
    full_level_count,
    level_size,
)
from blitzrt.formats.pictures.packed import PackedPicture
from blitzrt.formats.span import Span
from blitzrt.kernels import BlockFormat, Packing, Pixels, Rows

DDS_MAGIC = b"DDS "
HEADER = struct.Struct("<4s7I44x2I4s5I2I12x")
DX10_HEADER = struct.Struct("<5I")

# Flags of the pixel format.
ALPHA_PIXELS = 0x1
ALPHA_ONLY = 0x2
FOURCC = 0x4
RGB = 0x40
LUMINANCE = 0x20000

CAPS2_VOLUME = 0x200000
CAPS2_WHOLE_CUBE = 0xFE00
DX10_VOLUME = 4
DX10_CUBE = 0x4
CUBE_FACES = 6


class Header(NamedTuple):
    magic: bytes
    size: int
    flags: int
    height: int
    width: int
    pitch: int
    depth: int
    level_count: int
    format_size: int
    format_flags: int
    fourcc: bytes
    bit_count: int
    red_mask: int
    green_mask: int
    blue_mask: int
    alpha_mask: int
    caps: int
    caps2: int


class Packed(NamedTuple):
    """Pixels that are one little-endian number each."""

    pixel_bytes: int
    masks: tuple[int, int, int, int]

    def byte_count(self, width: int, height: int) -> int:
        return width * height * self.pixel_bytes


class Channels(NamedTuple):
    """Pixels that are a row of numbers each. One channel is grey."""

    dtype: str
    channel_count: int

    @property
    def is_hdr(self) -> bool:
        return np.dtype(self.dtype).kind == "f"

    def byte_count(self, width: int, height: int) -> int:
        return width * height * self.channel_count * np.dtype(self.dtype).itemsize


Layout = BlockFormat | Packed | Channels

RGBA8 = Packed(4, (0xFF, 0xFF00, 0xFF0000, 0xFF000000))
BGRA8 = Packed(4, (0xFF0000, 0xFF00, 0xFF, 0xFF000000))
RGB565 = Packed(2, (0xF800, 0x7E0, 0x1F, 0))
R8 = Packed(1, (0xFF, 0xFF, 0xFF, 0))
RG8 = Packed(2, (0xFF, 0xFF00, 0, 0))

# Each layout with its DXGI_FORMAT numbers: typeless, normalised and sRGB ones read alike.
DXGI_NUMBERS: dict[Layout, tuple[int, ...]] = {
    Channels("<f4", 4): (2,),
    Channels("<f4", 3): (6,),
    Channels("<f2", 4): (10,),
    Channels("<u2", 4): (11,),
    Channels("<f4", 2): (16,),
    Packed(4, (0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000)): (23, 24),
    RGBA8: (27, 28, 29),
    Channels("<f2", 2): (34,),
    Packed(4, (0xFFFF, 0xFFFF0000, 0, 0)): (35,),
    Channels("<f4", 1): (41,),
    RG8: (48, 49),
    Channels("<f2", 1): (54,),
    Packed(2, (0xFFFF, 0xFFFF, 0xFFFF, 0)): (56,),
    R8: (60, 61),
    Packed(1, (0, 0, 0, 0xFF)): (65,),
    BlockFormat.BC1: (70, 71, 72),
    BlockFormat.BC2: (73, 74, 75),
    BlockFormat.BC3: (76, 77, 78),
    BlockFormat.BC4: (79, 80),
    BlockFormat.BC4_SIGNED: (81,),
    BlockFormat.BC5: (82, 83),
    BlockFormat.BC5_SIGNED: (84,),
    RGB565: (85,),
    Packed(2, (0x7C00, 0x3E0, 0x1F, 0x8000)): (86,),
    BGRA8: (87, 90, 91),
    Packed(4, (0xFF0000, 0xFF00, 0xFF, 0)): (88, 92, 93),
    BlockFormat.BC6H: (94, 95),
    BlockFormat.BC6H_SIGNED: (96,),
    BlockFormat.BC7: (97, 98, 99),
    Packed(2, (0xF00, 0xF0, 0xF, 0xF000)): (115,),
}
DXGI_LAYOUTS = {number: layout for layout, numbers in DXGI_NUMBERS.items() for number in numbers}

FOURCC_LAYOUTS: dict[bytes, Layout] = {
    b"DXT1": BlockFormat.BC1,
    b"DXT2": BlockFormat.BC2,
    b"DXT3": BlockFormat.BC2,
    b"DXT4": BlockFormat.BC3,
    b"DXT5": BlockFormat.BC3,
    b"ATI1": BlockFormat.BC4,
    b"BC4U": BlockFormat.BC4,
    b"BC4S": BlockFormat.BC4_SIGNED,
    b"ATI2": BlockFormat.BC5,
    b"BC5U": BlockFormat.BC5,
    b"BC5S": BlockFormat.BC5_SIGNED,
    # Direct3D 9 put the numbers of its own formats in this field.
    struct.pack("<I", 36): Channels("<u2", 4),
    struct.pack("<I", 111): Channels("<f2", 1),
    struct.pack("<I", 112): Channels("<f2", 2),
    struct.pack("<I", 113): Channels("<f2", 4),
    struct.pack("<I", 114): Channels("<f4", 1),
    struct.pack("<I", 115): Channels("<f4", 2),
    struct.pack("<I", 116): Channels("<f4", 4),
}

CUT_SHORT = "the DDS file is cut short"


def clamp_to_bytes(picture: kernels.Picture) -> Pixels:
    """Return the 8-bit form of floats, of which it keeps the range 0 to 1."""
    if picture.dtype == np.uint8:
        return picture
    scaled = np.nan_to_num(picture.astype(np.float32), copy=False).clip(0, 1)
    pixels: Pixels = (scaled * 255 + 0.5).astype(np.uint8)
    return pixels


class BlockPicture(Picture):
    """Block compressed, with the whole mip levels that the file holds."""

    def __init__(self, header: Header, body: Span, layout: BlockFormat, depth: int) -> None:
        super().__init__(header.width, header.height)
        self.format = layout
        self.levels: list[Span] = []
        offset = 0
        for level in range(min(header.level_count or 1, full_level_count(self.width, self.height))):
            size = layout.byte_count(*level_size(self.width, self.height, level))
            if offset + size > body.size:
                break
            self.levels.append(body.part(offset, size))
            offset += size * max(1, depth >> level)

    def sees_through(self) -> bool:
        return any(
            kernels.blocks_see_through(self.format, rows.data, rows.width, rows.height)
            for rows in self._strips(0, STRIP_PIXELS // self.width // 4 * 4)
        )

    def scan_level(self, level: int, has_alpha: bool) -> Scan:
        """Not for BC6H."""
        size = level_size(self.width, self.height, level)
        return Scan(*size, has_alpha, partial(self._strips, level))

    def _strips(self, level: int, most_rows: int) -> Iterator[Rows]:
        width, height = level_size(self.width, self.height, level)
        for top in range(0, height, most_rows):
            count = min(most_rows, height - top)
            start, size = (self.format.byte_count(width, rows) for rows in (top, count))
            yield Rows(self.levels[level].part(start, size).read(), width, count, self.format)

    def decode_level(self, level: int) -> kernels.Picture:
        width, height = level_size(self.width, self.height, level)
        return kernels.decode_blocks(self.format, self.levels[level].read(), width, height)

    def decode(self) -> Bitmap:
        return Bitmap(clamp_to_bytes(self.decode_level(0)), self.sees_through())


def open_packed(header: Header, body: Span, layout: Packed) -> Picture:
    width, height = header.width, header.height
    pitch = width * layout.pixel_bytes
    # Some tools pad each row to four bytes; others only say that they do.
    padded = -(-pitch // 4) * 4
    packed_chain = sum(
        layout.byte_count(*level_size(width, height, level))
        for level in range(min(header.level_count, full_level_count(width, height)))
    )
    if header.pitch == padded and packed_chain != body.size >= padded * height:
        pitch = padded
    return PackedPicture("DDS", width, height, body, Packing(*layout, pitch))


class DeepPicture(Picture):
    """Has channels of 16 or 32 bits."""

    def __init__(self, header: Header, body: memoryview, layout: Channels) -> None:
        super().__init__(header.width, header.height)
        shape = (self.height, self.width, layout.channel_count)
        self._channels: kernels.Picture = np.ndarray(shape, layout.dtype, body)
        self.is_hdr = layout.is_hdr
        self.has_alpha = layout.channel_count == 4

    def decode_floats(self) -> kernels.Picture:
        """Return RGBA half floats, all of them finite."""
        floats = np.zeros((self.height, self.width, 4), np.float16)
        floats[..., 3] = 1
        count = self._channels.shape[2]
        with np.errstate(all="ignore"):
            floats[..., : 3 if count == 1 else count] = self._channels
        return np.nan_to_num(floats, copy=False)

    def decode(self) -> Bitmap:
        if self.is_hdr:
            return Bitmap(clamp_to_bytes(self.decode_floats()), self.has_alpha)
        return Bitmap(clamp_to_bytes(self._channels / np.float32(0xFFFF)), self.has_alpha)


def masked_layout(header: Header) -> Packed:
    flags, bits = header.format_flags, header.bit_count
    if not flags & (RGB | LUMINANCE | ALPHA_ONLY) or bits not in (8, 16, 24, 32):
        raise FormatError("the DDS file has a pixel format that is not read")
    every_bit = (1 << bits) - 1
    red, green, blue = (
        mask & every_bit for mask in (header.red_mask, header.green_mask, header.blue_mask)
    )
    alpha = header.alpha_mask & every_bit if flags & (ALPHA_PIXELS | ALPHA_ONLY) else 0
    if not flags & (RGB | LUMINANCE):
        return Packed(bits // 8, (0, 0, 0, alpha or every_bit))
    if flags & LUMINANCE or not (green or blue):
        red = green = blue = red or every_bit & ~alpha
    return Packed(bits // 8, (red, green, blue, alpha))


def open_dds(head: bytes, file: Span, *, hdr: bool) -> Picture:
    if len(head) < HEADER.size:
        raise FormatError(CUT_SHORT)
    header = Header._make(HEADER.unpack_from(head))
    body = file.part(HEADER.size)
    is_volume = bool(header.caps2 & CAPS2_VOLUME)
    is_cube = header.caps2 & CAPS2_WHOLE_CUBE == CAPS2_WHOLE_CUBE
    names_masks = header.format_flags & (RGB | LUMINANCE | ALPHA_ONLY)

    if names_masks and not header.format_flags & FOURCC:
        layout: Layout = masked_layout(header)
    elif header.fourcc == b"DX10":
        if body.size < DX10_HEADER.size:
            raise FormatError(CUT_SHORT)
        number, dimension, more_flags, *_ = DX10_HEADER.unpack_from(head, HEADER.size)
        if number not in DXGI_LAYOUTS:
            raise FormatError(f"the DDS file has DXGI format {number}, which is not read")
        layout, body = DXGI_LAYOUTS[number], body.part(DX10_HEADER.size)
        is_volume = dimension == DX10_VOLUME
        is_cube = is_cube or bool(more_flags & DX10_CUBE)
    elif header.fourcc in FOURCC_LAYOUTS:
        layout = FOURCC_LAYOUTS[header.fourcc]
    else:
        layout = masked_layout(header)

    if not isinstance(layout, Packed) and layout.is_hdr and not hdr:
        raise FormatError("BC6H and float DDS files are read only as textures with flag 8192")
    picture = open_face(header, body, layout, header.depth if is_volume else 1)
    # Without flag 8192, a cube file gives its first face.
    if hdr and is_cube and header.width == header.height:
        level_count = min(header.level_count or 1, full_level_count(header.width, header.height))
        sizes = (level_size(header.width, header.height, level) for level in range(level_count))
        step = sum(layout.byte_count(*size) for size in sizes)
        if body.size >= CUBE_FACES * step:
            bodies = (body.part(face * step, step) for face in range(CUBE_FACES))
            picture.faces = [open_face(header, each, layout, 1) for each in bodies]
    return picture


def open_face(header: Header, body: Span, layout: Layout, depth: int) -> Picture:
    if body.size < layout.byte_count(header.width, header.height):
        return CutPicture("DDS", header.width, header.height)
    if isinstance(layout, Packed):
        return open_packed(header, body, layout)
    if isinstance(layout, Channels):
        return DeepPicture(header, body.read(), layout)
    return BlockPicture(header, body, layout, depth)
