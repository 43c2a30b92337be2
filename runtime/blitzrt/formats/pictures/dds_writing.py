"""Writes DDS files."""

from typing import NamedTuple

import numpy as np

from blitzrt import kernels
from blitzrt.formats.pictures import dds
from blitzrt.formats.pictures.block_encoding import encode_blocks
from blitzrt.kernels import BlockFormat, Pixels

# Flags of the header.
CAPS_SIZE_AND_FORMAT = 0x1007
PITCH = 0x8
LEVEL_COUNT = 0x20000
LINEAR_SIZE = 0x80000

CAPS_TEXTURE = 0x1000
CAPS_WITH_LEVELS = 0x400008
DX10_FLAT = 3


class Output(NamedTuple):
    layout: BlockFormat | dds.Packed
    fourcc: bytes = b""
    dxgi: int = 0
    """For the formats that the old header cannot name."""
    srgb_dxgi: int = 0


OUTPUTS = {
    "rgba8": Output(dds.RGBA8, srgb_dxgi=29),
    "bgra8": Output(dds.BGRA8, srgb_dxgi=91),
    "bgr8": Output(dds.Packed(3, (0xFF0000, 0xFF00, 0xFF, 0))),
    "rgb565": Output(dds.RGB565),
    "r8": Output(dds.Packed(1, (0xFF, 0, 0, 0))),
    "rg8": Output(dds.RG8, dxgi=49),
    "bc1": Output(BlockFormat.BC1, b"DXT1", srgb_dxgi=72),
    "bc2": Output(BlockFormat.BC2, b"DXT3", srgb_dxgi=75),
    "bc3": Output(BlockFormat.BC3, b"DXT5", srgb_dxgi=78),
    "bc4": Output(BlockFormat.BC4, b"ATI1"),
    "bc5": Output(BlockFormat.BC5, b"ATI2"),
    "bc7": Output(BlockFormat.BC7, dxgi=98, srgb_dxgi=99),
}
OUTPUTS |= {"dxt1": OUTPUTS["bc1"], "dxt3": OUTPUTS["bc2"], "dxt5": OUTPUTS["bc3"]}


def pack(layout: dds.Packed, pixels: Pixels) -> bytes:
    numbers = np.zeros(pixels.shape[:2], "<u4")
    for channel, mask in enumerate(layout.masks):
        if mask:
            lowest_bit = mask & -mask
            scaled = (pixels[..., channel].astype(np.uint32) * (mask // lowest_bit) + 127) // 255
            numbers |= scaled * lowest_bit
    return numbers[..., None].view(np.uint8)[..., : layout.pixel_bytes].tobytes()


def encode_dds(
    pixels: Pixels, format_name: str, level_count: int, *, srgb: bool, thorough: bool = False
) -> bytes:
    """The chain ends at a single texel, however many levels are asked for."""
    output = OUTPUTS["bgra8" if srgb and format_name == "bgr8" else format_name]
    layout = output.layout
    srgb = srgb and output.srgb_dxgi != 0
    dxgi = output.srgb_dxgi if srgb else output.dxgi
    levels = [pixels, *kernels.mips_below(pixels, srgb=srgb, count=level_count - 1)]
    height, width = pixels.shape[:2]

    format_flags, bit_count, masks = dds.FOURCC, 0, (0, 0, 0, 0)
    if isinstance(layout, BlockFormat):
        body = [encode_blocks(layout, level, thorough=thorough) for level in levels]
        size_flag, pitch = LINEAR_SIZE, len(body[0])
    else:
        body = [pack(layout, level) for level in levels]
        size_flag, pitch = PITCH, width * layout.pixel_bytes
        if not dxgi:
            bit_count, masks = 8 * layout.pixel_bytes, layout.masks
            format_flags = dds.RGB if masks[1] else dds.LUMINANCE
            format_flags |= dds.ALPHA_PIXELS if masks[3] else 0

    header = dds.Header(
        magic=dds.DDS_MAGIC,
        size=dds.HEADER.size - len(dds.DDS_MAGIC),
        flags=CAPS_SIZE_AND_FORMAT | size_flag | (LEVEL_COUNT if len(levels) > 1 else 0),
        height=height,
        width=width,
        pitch=pitch,
        depth=0,
        level_count=len(levels),
        format_size=32,
        format_flags=format_flags,
        fourcc=b"DX10" if dxgi else output.fourcc,
        bit_count=bit_count,
        red_mask=masks[0],
        green_mask=masks[1],
        blue_mask=masks[2],
        alpha_mask=masks[3],
        caps=CAPS_TEXTURE | (CAPS_WITH_LEVELS if len(levels) > 1 else 0),
        caps2=0,
    )
    extension = dds.DX10_HEADER.pack(dxgi, DX10_FLAT, 0, 1, 0) if dxgi else b""
    return b"".join([dds.HEADER.pack(*header), extension, *body])
