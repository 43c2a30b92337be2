"""Compresses pictures into BC blocks with Intel's encoder, and makes up for what that lacks.

It has no BC2, no see-through texels in BC1, and no regard for opaque ones in BC7. And it makes a
block flat if its colours differ only in hue.
"""

from collections.abc import Callable
from functools import partial

import ispc_texcomp
import numpy as np
from numpy.typing import NDArray

from blitzrt import kernels
from blitzrt.kernels import BlockFormat, Pixels

Floats = NDArray[np.float32]
Words = NDArray[np.uint64]

BLOCKS_AT_ONCE = 4096
RGB565_MAXIMA = np.array([31, 63, 31], np.float32)


def intel(compress: Callable[..., bytes], texels: Pixels, *settings: object) -> Words:
    """Return the words of each block."""
    texels = np.ascontiguousarray(texels)
    height, width = texels.shape[:2]
    surface = ispc_texcomp.RGBASurface(texels.data, width, height, texels.strides[0])
    return np.frombuffer(compress(surface, *settings), np.uint64)


def as_blocks(pixels: Pixels) -> Pixels:
    """Return a view as [row of blocks, block, y, x, channel]."""
    return pixels.reshape(len(pixels) // 4, 4, -1, 4, 4).swapaxes(1, 2)


def lowest_alphas(pixels: Pixels) -> NDArray[np.uint32]:
    """Return that of each block."""
    columns = pixels.view(np.uint32).reshape(len(pixels) // 4, 4, -1).min(axis=1).reshape(-1, 4)
    alphas: NDArray[np.uint32] = np.minimum.reduce(list(columns.T)) >> 24
    return alphas


def channel_sums(texels: NDArray[np.uint32]) -> NDArray[np.uint32]:
    pairs = (texels & 0xFF00FF) + (texels >> 8 & 0xFF00FF)
    return (pairs * np.uint32(0x10001) >> 16).astype(np.uint32, copy=False)


def unbalanced(pixels: Pixels, channels: int) -> Pixels:
    """Return the picture with one texel changed by 1, in each block whose texels have equal sums.

    The encoder's search for a block's axis starts from grey, and would find nothing in those.
    """
    mask = np.uint32(256**channels - 1)
    grid = as_blocks(pixels).view(np.uint32)[..., 0]
    corners = [channel_sums(grid[..., n, n] & mask) for n in (0, 3)]
    rows, columns = np.nonzero(corners[0] == corners[1])
    texels = grid[rows, columns].reshape(-1, 16) & mask
    sums = channel_sums(texels)
    balanced = (sums == sums[:, :1]).all(axis=1) & (texels != texels[:, :1]).any(axis=1)
    if not balanced.any():
        return pixels
    pixels = pixels.copy()
    y, x = np.divmod(texels[balanced].argmax(axis=1), 4)
    as_blocks(pixels)[rows[balanced], columns[balanced], y, x, 2] ^= 1
    return pixels


def join_bits(fields: NDArray[np.generic], bits: int) -> Words:
    """Pack the fields along the last axis into one word, the first of them lowest."""
    shifts = np.arange(fields.shape[-1], dtype=np.uint64) * np.uint64(bits)
    words: Words = np.bitwise_or.reduce(fields.astype(np.uint64) << shifts, axis=-1)
    return words


def line_ends(colors: Floats) -> Floats:
    """Return both ends of each block's principal axis, as [block, end, channel]."""
    mean = colors.mean(axis=1, keepdims=True)
    centred = colors - mean
    axis = np.linalg.eigh(centred.transpose(0, 2, 1) @ centred)[1][:, None, :, -1]
    along = (centred * axis).sum(axis=2)
    extent = np.stack([along.min(axis=1), along.max(axis=1)], axis=1)
    ends: Floats = (mean + extent[..., None] * axis).clip(0, 255)
    return ends


def cut_out_words(blocks: Floats) -> Words:
    """BC1 blocks of three colours and a see-through one."""
    colors, clear = blocks[..., :3], blocks[..., 3] < 128
    # See-through texels borrow the colour of a solid one, so as not to bend the line.
    solid = np.take_along_axis(colors, clear.argmin(axis=1)[:, None, None], axis=1)
    colors = np.where(clear[..., None], solid, colors)

    fields = np.rint(line_ends(colors) * RGB565_MAXIMA / 255)
    codes = fields @ np.array([1 << 11, 1 << 5, 1], np.float32)
    swap = codes[:, 0] > codes[:, 1]  # which would mean four colours
    fields[swap], codes[swap] = fields[swap, ::-1], codes[swap, ::-1]

    ends = fields * 255 / RGB565_MAXIMA
    start, direction = ends[:, :1], ends[:, 1:] - ends[:, :1]
    length = np.maximum((direction * direction).sum(axis=2), 1e-6)
    share = (((colors - start) * direction).sum(axis=2) / length).clip(0, 1)
    indices = np.where(clear, 3, np.array([0, 2, 1])[np.rint(2 * share).astype(int)])
    return join_bits(codes, 16) | join_bits(indices, 2) << np.uint64(32)


def color_words(pixels: Pixels) -> Words:
    # The encoder returns twice the bytes that it fills.
    return intel(ispc_texcomp.compress_blocks_bc1, unbalanced(pixels, 3))[: pixels.size // 64]


def bc1_words(pixels: Pixels) -> Words:
    words = color_words(pixels).copy()
    # Equal ends would make the fourth colour see-through. Any other is the same.
    halves = words.view(np.uint16).reshape(-1, 4)
    words[halves[:, 0] == halves[:, 1]] &= np.uint64(0xFFFFFFFF)
    if kernels.see_through(pixels):
        holed = np.flatnonzero(lowest_alphas(pixels) < 128)
        for start in range(0, len(holed), BLOCKS_AT_ONCE):
            some = holed[start : start + BLOCKS_AT_ONCE]
            blocks = as_blocks(pixels)[np.divmod(some, pixels.shape[1] // 4)]
            words[some] = cut_out_words(blocks.reshape(-1, 16, 4).astype(np.float32))
    return words


def bc2_words(pixels: Pixels) -> Words:
    nibbles = (as_blocks(pixels)[..., 3].astype(np.uint16) + 8) // 17
    return np.stack([join_bits(nibbles.reshape(-1, 16), 4), color_words(pixels)], axis=1)


def bc7_words(pixels: Pixels, *, thorough: bool = False) -> Words:
    """Thoroughness takes ten times as long, for about 5 dB."""
    has_alpha = kernels.see_through(pixels)
    # Modes 0 and 2; 1, 3 and 7; 4 and 5; and 6.
    modes, refinements = [False, thorough, has_alpha, True], [2, 2, 2, 1, 1, 1, 1, 0]
    partitions_tried = (3, 1, 0)  # in modes 1, 3 and 7
    first_rotation = 3  # which is none, since the others would round opaque texels too
    settings = ispc_texcomp.BC7EncSettings(
        modes, refinements, True, *partitions_tried, first_rotation, 1, 4 if has_alpha else 3
    )
    words = intel(ispc_texcomp.compress_blocks_bc7, unbalanced(pixels, 4), settings)
    return np.frombuffer(kernels.keep_bc7_opaque(words.data, pixels), np.uint64)


ENCODERS: dict[BlockFormat, Callable[[Pixels], Words]] = {
    BlockFormat.BC1: bc1_words,
    BlockFormat.BC2: bc2_words,
    BlockFormat.BC3: lambda pixels: intel(ispc_texcomp.compress_blocks_bc3, unbalanced(pixels, 3)),
    BlockFormat.BC4: lambda pixels: intel(ispc_texcomp.compress_blocks_bc4, pixels[..., 0]),
    BlockFormat.BC5: lambda pixels: intel(ispc_texcomp.compress_blocks_bc5, pixels[..., :2]),
    BlockFormat.BC7: bc7_words,
}


def encode_blocks(block_format: BlockFormat, pixels: Pixels, *, thorough: bool = False) -> bytes:
    """Partial blocks repeat their edge pixels."""
    height, width = pixels.shape[:2]
    if height % 4 or width % 4:
        pixels = np.pad(pixels, ((0, -height % 4), (0, -width % 4), (0, 0)), "edge")
    encode = ENCODERS[block_format]
    if block_format is BlockFormat.BC7:
        encode = partial(bc7_words, thorough=thorough)
    words = encode(np.ascontiguousarray(pixels))
    return words.tobytes()[: block_format.byte_count(width, height)]
