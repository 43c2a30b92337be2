"""Block compression, as Pillow decodes it."""

import ispc_texcomp
import numpy as np
import pytest
from PIL import Image

from blitzrt.formats.pictures.block_encoding import encode_blocks
from blitzrt.kernels import BlockFormat

NUMBERS = {BlockFormat.BC1: 1, BlockFormat.BC2: 2, BlockFormat.BC3: 3, BlockFormat.BC7: 7}


def decoded(block_format, blocks, pixels):
    size = pixels.shape[1::-1]
    return np.asarray(Image.frombytes("RGBA", size, blocks, "bcn", NUMBERS[block_format]), int)


def round_trip(block_format, pixels, **options):
    return decoded(block_format, encode_blocks(block_format, pixels, **options), pixels)


def smooth_picture():
    coarse = np.random.default_rng(1).integers(0, 256, (4, 4, 3), np.uint8)
    return np.array(Image.fromarray(coarse).resize((128, 128)).convert("RGBA"))


def decibels(result, pixels):
    return 10 * np.log10(255**2 / np.square(result - pixels)[..., :3].mean())


@pytest.mark.parametrize("block_format", NUMBERS)
def test_opaque_blocks_stay_opaque_and_flat_ones_flat(block_format):
    flat = (
        np.random.default_rng(2).integers(0, 256, (32, 32, 4), np.uint8).repeat(4, 0).repeat(4, 1)
    )
    flat[:4], flat[4:8], flat[..., 3] = 0, 255, 255
    assert np.abs(round_trip(block_format, flat) - flat).max() <= 5
    for pixels in (flat, smooth_picture()):
        assert round_trip(block_format, pixels)[..., 3].min() == 255
        pixels[:8, :, 3] = 0
        for thorough in (False, True):
            alphas = round_trip(block_format, pixels, thorough=thorough)[..., 3]
            assert (alphas[:8].max(), alphas[8:].min()) in ((0, 255), (1, 255))


@pytest.mark.parametrize("block_format", NUMBERS)
def test_colours_that_differ_only_in_hue_stay_apart(block_format):
    red, green, blue = (np.array([*color, 255], np.uint8) for color in 255 * np.eye(3, dtype=int))
    pixels = np.array([[red, blue] * 2 + [green] * 3 + [red] + [blue, green] * 2] * 4)
    assert np.abs(round_trip(block_format, pixels) - pixels).max() <= 4


def test_bc7_is_as_close_as_intels_own_setting_and_closer_if_thorough():
    pixels = smooth_picture()
    settings = ispc_texcomp.BC7EncSettings.from_profile("ultrafast")
    blocks = ispc_texcomp.compress_blocks_bc7(ispc_texcomp.RGBASurface(pixels, 128, 128), settings)
    intel = decibels(decoded(BlockFormat.BC7, blocks, pixels), pixels)
    assert decibels(round_trip(BlockFormat.BC7, pixels), pixels) > intel - 0.5
    assert decibels(round_trip(BlockFormat.BC7, pixels, thorough=True), pixels) > intel + 1


@pytest.mark.parametrize("size", [(1, 1), (5, 3), (2, 37)])
@pytest.mark.parametrize("block_format", NUMBERS)
def test_partial_blocks(block_format, size):
    pixels = np.full((*size, 4), 255, np.uint8)
    assert np.array_equal(round_trip(block_format, pixels), pixels)
