"""Picture-like data, and its compressed forms from a real encoder."""

import struct
import zlib
from collections.abc import Sequence

import cv2
import ispc_texcomp
import numpy as np
from numpy.typing import NDArray

from blitzrt.kernels import BlockFormat, Pixels

DXGI_FORMATS = {
    BlockFormat.BC1: 71,
    BlockFormat.BC2: 74,
    BlockFormat.BC3: 77,
    BlockFormat.BC4: 80,
    BlockFormat.BC5: 83,
    BlockFormat.BC6H: 95,
    BlockFormat.BC7: 98,
}


def photograph(size: int, *, alpha: bool = False, seed: int = 0) -> Pixels:
    """Return RGBA with a photograph's statistics: detail at every scale, edges and grain.

    With `alpha`, about a third of it is see-through, with soft borders.
    """
    random = np.random.default_rng(seed)
    light, *tints, regions, opacity = (_clouds(random, size) for _ in range(6))
    patches = random.normal(0, 22, (16, 3)).astype(np.float32)[(regions * 4).astype(int) % 16]
    grain = random.standard_normal((size, size), np.float32)
    colors = 128 + (38 * light + 1.5 * grain)[..., None] + 14 * np.dstack(tints) + patches
    opacities = 330 + 170 * opacity if alpha else np.full_like(opacity, 255)
    return np.dstack([colors, opacities]).clip(0, 255).astype(np.uint8)


def compress(picture: Pixels, block_format: BlockFormat) -> bytes:
    """Return the blocks that Intel's encoder makes. It picks among all the modes of BC7."""
    margins = [(0, -side % 4) for side in picture.shape[:2]]
    picture = np.pad(picture, [*margins, (0, 0)], mode="edge")
    match block_format:
        case BlockFormat.BC1:  # the encoder returns twice the bytes that it fills
            return ispc_texcomp.compress_blocks_bc1(_surface(picture))[: picture.size // 8]
        case BlockFormat.BC2:  # the encoder lacks it, but its colours are those of BC3
            blocks = np.frombuffer(compress(picture, BlockFormat.BC3), np.uint8).reshape(-1, 16)
            nibbles = picture[..., 3].reshape(len(picture) // 4, 4, -1, 4).swapaxes(1, 2) >> 4
            alphas = (nibbles[..., 0::2] | nibbles[..., 1::2] << 4).reshape(-1, 8)
            return np.hstack([alphas, blocks[:, 8:]]).tobytes()
        case BlockFormat.BC3:
            return ispc_texcomp.compress_blocks_bc3(_surface(picture))
        case BlockFormat.BC4:
            return ispc_texcomp.compress_blocks_bc4(_surface(picture[..., 0]))
        case BlockFormat.BC5:
            return ispc_texcomp.compress_blocks_bc5(_surface(picture[..., :2]))
        case BlockFormat.BC6H:
            hdr = ((picture / np.float32(128)) ** 2).astype(np.float16)
            quality = ispc_texcomp.BC6HEncSettings.from_profile("fast")
            return ispc_texcomp.compress_blocks_bc6h(_surface(hdr), quality)
        case BlockFormat.BC7:
            opaque = picture[..., 3].min() == 255
            settings = ispc_texcomp.BC7EncSettings.from_profile(
                "basic" if opaque else "alpha_basic"
            )
            return ispc_texcomp.compress_blocks_bc7(_surface(picture), settings)
    raise ValueError(f"there is no encoder for {block_format.name}")


def dds_file(block_format: BlockFormat, width: int, height: int, levels: Sequence[bytes]) -> bytes:
    """Return a DDS file with a DX10 header."""
    header = struct.pack(
        "<4s7I44x", b"DDS ", 124, 0xA1007, height, width, len(levels[0]), 0, len(levels)
    )
    pixel_format = struct.pack("<2I4s20xI16x", 32, 4, b"DX10", 0x401008)
    extension = struct.pack("<5I", DXGI_FORMATS[block_format], 3, 0, 1, 0)
    return b"".join([header, pixel_format, extension, *levels])


def _clouds(random: np.random.Generator, size: int) -> NDArray[np.float32]:
    """Return noise of deviation 1 whose finer octaves are weaker."""
    noise = np.zeros((2, 2), np.float32)
    for octave in reversed(range(max(1, size.bit_length() - 2))):
        side = size >> octave
        noise = np.asarray(cv2.resize(noise, (side, side), interpolation=cv2.INTER_CUBIC))
        noise += 1.55**octave * random.standard_normal((side, side), np.float32)
    noise -= noise.mean()
    noise /= noise.std()
    return noise


def _surface(pixels: NDArray[np.generic]) -> ispc_texcomp.RGBASurface:
    height, width = pixels.shape[:2]
    return ispc_texcomp.RGBASurface(pixels.tobytes(), width, height, pixels.nbytes // height)


def png_chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)
