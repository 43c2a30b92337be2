"""Compresses pictures into BC blocks, by fitting one line through each block's colours."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from blitzrt.kernels import BlockFormat, Pixels

Floats = NDArray[np.float32]
Words = NDArray[np.uint64]

BLOCKS_AT_ONCE = 4096
RGB565_MAXIMA = np.array([31, 63, 31], np.float32)


def join_bits(fields: NDArray[np.generic], bits: int) -> Words:
    """Pack the fields along the last axis into one word, the first of them lowest."""
    shifts = np.arange(fields.shape[-1], dtype=np.uint64) * np.uint64(bits)
    words: Words = np.bitwise_or.reduce(fields.astype(np.uint64) << shifts, axis=-1)
    return words


def line_ends(blocks: Floats) -> Floats:
    """Return both ends of each block's principal axis, as [block, end, channel]."""
    mean = blocks.mean(axis=1, keepdims=True)
    centred = blocks - mean
    axis = np.linalg.eigh(centred.transpose(0, 2, 1) @ centred)[1][:, None, :, -1]
    along = (centred * axis).sum(axis=2)
    extent = np.stack([along.min(axis=1), along.max(axis=1)], axis=1)
    ends: Floats = (mean + extent[..., None] * axis).clip(0, 255)
    return ends


def steps_along(
    blocks: Floats, ends: Floats, last_step: int | NDArray[np.int_]
) -> NDArray[np.int_]:
    """Return for each texel the nearest of evenly spaced steps from one end to the other."""
    start, direction = ends[:, :1], ends[:, 1:] - ends[:, :1]
    length = np.maximum((direction * direction).sum(axis=2), 1e-6)
    share = (((blocks - start) * direction).sum(axis=2) / length).clip(0, 1)
    steps: NDArray[np.int_] = np.rint(share * last_step).astype(int)
    return steps


def color_words(blocks: Floats, *, cut_out: bool = False) -> Words:
    colors = blocks[..., :3]
    clear = (blocks[..., 3] < 128) & cut_out
    has_clear = clear.sum(axis=1) > 0
    # See-through texels borrow the colour of a solid one, so as not to bend the line.
    solid = np.take_along_axis(colors, clear.argmin(axis=1)[:, None, None], axis=1)
    colors = np.where(clear[..., None], solid, colors)

    fields = np.rint(line_ends(colors) * RGB565_MAXIMA / 255)
    codes = fields @ np.array([1 << 11, 1 << 5, 1], np.float32)
    # The order of the ends tells four colours from three and a see-through one.
    swap = (codes[:, 0] < codes[:, 1]) != has_clear
    fields[swap], codes[swap] = fields[swap, ::-1], codes[swap, ::-1]

    steps = steps_along(colors, fields * 255 / RGB565_MAXIMA, np.where(has_clear, 2, 3)[:, None])
    indices = np.array([[0, 2, 3, 1], [0, 2, 1, 1]])[has_clear[:, None].astype(int), steps]
    indices[clear] = 3
    return join_bits(codes, 16) | join_bits(indices, 2) << np.uint64(32)


def channel_words(blocks: Floats, channel: int) -> Words:
    values = blocks[..., channel : channel + 1]
    ends = np.stack([values.max(axis=1), values.min(axis=1)], axis=1)
    indices = np.array([0, 2, 3, 4, 5, 6, 7, 1])[steps_along(values, ends, 7)]
    return join_bits(ends[..., 0], 8) | join_bits(indices, 3) << np.uint64(16)


def bc7_words(blocks: Floats) -> list[Words]:
    """Mode 6: one line through RGBA, whose ends have 7 bits a channel and a shared lowest one."""
    exact = np.rint(line_ends(blocks))
    lowest = ((exact % 2).sum(axis=2) > 2) | (exact[..., 3] == 255)
    fields = np.rint((exact - lowest[..., None]) / 2).clip(0, 127)
    indices = steps_along(blocks, fields * 2 + lowest[..., None], 15)
    # The first index has no room for its top bit.
    swap = indices[:, 0] > 7
    fields[swap], lowest[swap] = fields[swap, ::-1], lowest[swap, ::-1]
    indices[swap] = 15 - indices[swap]

    channels = join_bits(fields.transpose(0, 2, 1).reshape(-1, 8), 7)
    low = np.uint64(1 << 6) | channels << np.uint64(7) | lowest[:, 0].astype(np.uint64) << 63
    indices[:, 0] = indices[:, 0] * 2 + lowest[:, 1]
    return [low, join_bits(indices, 4)]


ENCODERS: dict[BlockFormat, Callable[[Floats], list[Words]]] = {
    BlockFormat.BC1: lambda blocks: [color_words(blocks, cut_out=True)],
    BlockFormat.BC2: lambda blocks: [
        join_bits(np.rint(blocks[..., 3] / 17), 4),
        color_words(blocks),
    ],
    BlockFormat.BC3: lambda blocks: [channel_words(blocks, 3), color_words(blocks)],
    BlockFormat.BC4: lambda blocks: [channel_words(blocks, 0)],
    BlockFormat.BC5: lambda blocks: [channel_words(blocks, 0), channel_words(blocks, 1)],
    BlockFormat.BC7: bc7_words,
}


def encode_blocks(block_format: BlockFormat, pixels: Pixels) -> bytes:
    """Partial blocks repeat their edge pixels."""
    height, width = pixels.shape[:2]
    padded = np.pad(pixels, ((0, -height % 4), (0, -width % 4), (0, 0)), "edge")
    blocks = padded.reshape(len(padded) // 4, 4, -1, 4, 4).swapaxes(1, 2).reshape(-1, 16, 4)
    encode = ENCODERS[block_format]
    return b"".join(
        np.stack(encode(blocks[start : start + BLOCKS_AT_ONCE].astype(np.float32)), 1).tobytes()
        for start in range(0, len(blocks), BLOCKS_AT_ONCE)
    )
