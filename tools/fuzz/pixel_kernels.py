"""Calls the pixel kernels on buffers of exactly the size that they may touch."""

import struct
from contextlib import suppress

import numpy as np

from blitzrt import kernels
from blitzrt.formats.models.kernels import lib, pointer
from blitzrt.kernels import BlockFormat, Pixels

SETTINGS = struct.Struct("<5B4I")
LONGEST_SIDE = 80


def results(data: bytes) -> list[bytes]:
    width, height, kind, pixel_bytes, options, *masks = SETTINGS.unpack_from(data)
    width, height = 1 + width % LONGEST_SIDE, 1 + height % LONGEST_SIDE
    block_format, pixel_bytes = BlockFormat(kind % len(BlockFormat)), 1 + pixel_bytes % 4
    switch, count = bool(options & 1), width * height
    made = []

    def source(size: int) -> Pixels:
        return np.resize(np.frombuffer(data, np.uint8)[SETTINGS.size :], size).copy()

    blocks = source(block_format.byte_count(width, height))
    pixels = np.zeros(count * (8 if block_format.is_hdr else 4), np.uint8)
    lib.px_decode_blocks(block_format, pointer(blocks), width, height, pointer(pixels))
    seen = lib.px_blocks_see_through(block_format, pointer(blocks), width, height)
    made.append(bytes(pixels) + bytes([seen]))

    pitch = width * pixel_bytes + options // 64
    packed, pixels = source(pitch * (height - 1) + width * pixel_bytes), source(4 * count)
    lib.px_unpack(
        pointer(packed), pitch, pixel_bytes, masks, width, height, switch, pointer(pixels)
    )
    made.append(bytes(pixels))

    rows = source(height + count * (3 + switch))
    rows[:: 1 + width * (3 + switch)] %= 5 + (options == 0)
    depth = max(width, height).bit_length()
    for data_rows, coding in (
        (rows, kernels.PngFilters(3 + switch, source(4 * width))),
        (packed, kernels.Packing(pixel_bytes, masks, pitch, switch)),
        (blocks, block_format),
    ):
        shapes = [(max(1, height >> n), 4 * max(1, width >> n)) for n in range(depth)]
        levels = [np.zeros(shape, np.uint8) for shape in shapes]
        with suppress(ValueError):  # an unknown filter, or BC6H
            strip = kernels.Rows(data_rows, width, height, coding)
            kernels.make_levels(strip, levels, kernels.AlphaRule(options // 2 % 4), srgb=switch)
        made += map(bytes, levels)

    levels = [source(4 * max(1, width >> n) * max(1, height >> n)) for n in range(depth)]
    lib.px_make_mips(list(map(pointer, levels)), depth - 1, width, height, switch)
    made += map(bytes, levels)

    for rule in (lib.px_mask_black, lib.px_alpha_from_brightness, lib.px_make_opaque):
        pixels = source(4 * count)
        rule(pointer(pixels), count)
        made.append(bytes(pixels) + bytes([lib.px_see_through(pointer(pixels), count)]))
    return made


def run_kernels(data: bytes) -> bool:
    if len(data) <= SETTINGS.size:
        return False
    expected = results(data)
    for instruction_set in kernels.instruction_sets()[:-1]:
        with kernels.using(instruction_set):
            assert results(data) == expected, f"{instruction_set.name} gives other bytes"
    return True
