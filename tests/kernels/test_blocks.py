"""Block decoding, held against independent decoders and the formats' definitions."""

import struct

import imagecodecs
import numpy as np
import pytest
from PIL import Image

from blitzrt.kernels import BlockFormat, blocks_see_through, decode_blocks

pytestmark = pytest.mark.usefixtures("every_instruction_set")

OPAQUE_BC1 = struct.pack("<HHI", 0xFFFF, 0, 0xE4E4E4E4)


def random_blocks(random, block_format, width, height):
    data = random.integers(0, 256, block_format.byte_count(width, height), np.uint8)
    if block_format == BlockFormat.BC7:  # each mode as often as the others
        data[::16] = (data[::16] | 1) << random.integers(0, 8, len(data) // 16, np.uint8)
    return data.tobytes()


def difference(ours, theirs):
    theirs = np.atleast_3d(theirs)
    return np.abs(ours[..., : theirs.shape[2]].astype(int) - theirs).max()


@pytest.mark.parametrize(
    ("number", "channels", "tolerance"),
    [(1, 4, 1), (2, 4, 1), (3, 4, 1), (4, 1, 1), (5, 2, 1), (7, 4, 0)],
)
def test_against_bcdec(random, number, channels, tolerance):
    block_format = BlockFormat[f"BC{number}"]
    blocks = random_blocks(random, block_format, 512, 512)
    expected = imagecodecs.bcn_decode(
        blocks, number, shape=(512, 512, channels)[: 2 + (channels > 1)]
    )
    assert difference(decode_blocks(block_format, blocks, 512, 512), expected) <= tolerance


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (5, 5), (63, 4), (64, 7), (129, 66), (3, 130)])
@pytest.mark.parametrize(("number", "mode"), [(1, "RGBA"), (3, "RGBA"), (4, "L"), (7, "RGBA")])
def test_ragged_sizes_against_pillow(random, number, mode, size):
    block_format = BlockFormat[f"BC{number}"]
    blocks = random_blocks(random, block_format, *size)
    expected = Image.frombytes(mode, size, blocks, "bcn", number).convert("RGBA")
    assert difference(decode_blocks(block_format, blocks, *size), expected) <= (number != 7)


@pytest.mark.parametrize(
    ("block_format", "number"), [(BlockFormat.BC6H, 6), (BlockFormat.BC6H_SIGNED, -6)]
)
def test_bc6h_against_bcdec(random, block_format, number):
    blocks = random_blocks(random, block_format, 256, 256)
    expected = imagecodecs.bcn_decode(blocks, number, shape=(256, 256, 3))
    pixels = decode_blocks(block_format, blocks, 254, 253)
    assert pixels.dtype == np.float16
    assert np.array_equal(pixels[..., :3], expected[:253, :254])
    assert (pixels[..., 3] == 1).all()


@pytest.mark.parametrize("block_format", [BlockFormat.BC1, BlockFormat.BC3, BlockFormat.BC4])
def test_a_picture_that_bypasses_the_cache_equals_its_halves(random, block_format):
    blocks = random_blocks(random, block_format, 2064, 1024)
    halves = [
        decode_blocks(block_format, half, 2064, 512)
        for half in (blocks, blocks[len(blocks) // 2 :])
    ]
    assert np.array_equal(decode_blocks(block_format, blocks, 2064, 1024), np.vstack(halves))


def test_bc7_block_of_no_mode_is_see_through_black():
    assert not decode_blocks(BlockFormat.BC7, b"\0" + b"\xff" * 15, 4, 4).any()


def test_bc5_blue_completes_a_unit_normal():
    red, green = np.mgrid[:256, :256]
    blocks = np.zeros((256, 256, 16), np.uint8)
    blocks[..., 0], blocks[..., 8] = red, green
    x, y = red / 127.5 - 1, green / 127.5 - 1
    blue = np.floor(128 + 127.5 * np.sqrt(np.maximum(0, 1 - x * x - y * y)))
    pixels = decode_blocks(BlockFormat.BC5, blocks, 1024, 1024)[::4, ::4]
    assert np.array_equal(pixels, np.dstack([red, green, blue, np.full_like(red, 255)]))


@pytest.mark.parametrize("block_format", [BlockFormat.BC4_SIGNED, BlockFormat.BC5_SIGNED])
def test_signed_ramps_stretch_over_all_bytes(block_format):
    first, second = np.mgrid[-127:128, -127:128].reshape(2, -1, 1)
    of_seven, of_five = (
        np.array([0, 7, 1, 2, 3, 4, 5, 6]) / 7,
        np.array([0, 5, 1, 2, 3, 4, 0, 0]) / 5,
    )
    values = first + (second - first) * np.where(first > second, of_seven, of_five)
    values[(first <= second)[:, 0], 6:] = -127, 127
    counting = np.frombuffer(0o76543210.to_bytes(3, "little") * 2, np.uint8)
    ramps = np.hstack([first, second, np.tile(counting, (len(first), 1))]).astype(np.uint8)
    channels = block_format.block_bytes // 8
    pixels = decode_blocks(block_format, np.tile(ramps, channels), 4, 4 * len(ramps))
    for channel in range(channels):
        assert (
            np.abs(pixels[..., channel].reshape(-1, 16)[:, :8] - (values / 127 + 1) * 127.5).max()
            <= 1
        )


def test_signed_minus_128_is_minus_one():
    block = struct.pack("bb6x", -128, 5)
    assert (decode_blocks(BlockFormat.BC4_SIGNED, block, 4, 4) == (0, 0, 0, 255)).all()


def test_bc1_sees_through_only_where_the_fourth_of_three_colours_is_used():
    three_colors = struct.pack("<HHI", 0, 0xFFFF, 0x24242424)
    last_pixel_clear = struct.pack("<HHI", 0, 0xFFFF, 0xC0000000)
    assert not blocks_see_through(BlockFormat.BC1, OPAQUE_BC1 * 39 + three_colors, 80, 8)
    assert blocks_see_through(BlockFormat.BC1, OPAQUE_BC1 * 39 + last_pixel_clear, 80, 8)


@pytest.mark.parametrize("size", [(79, 8), (80, 7)])
def test_pixels_beyond_the_edge_do_not_count(size):
    blocks = OPAQUE_BC1 * 39 + struct.pack("<HHI", 0, 0xFFFF, 0xC0000000)
    assert not blocks_see_through(BlockFormat.BC1, blocks, *size)


@pytest.mark.parametrize(
    ("block_format", "opaque", "clear"),
    [
        (BlockFormat.BC2, b"\xff" * 8 + OPAQUE_BC1, b"\xff" * 7 + b"\xef" + OPAQUE_BC1),
        (BlockFormat.BC3, b"\xff" + bytes(7) + OPAQUE_BC1, b"\xfe" + bytes(7) + OPAQUE_BC1),
        (BlockFormat.BC7, b"\x02" + bytes(15), b"\x40" + bytes(15)),
    ],
)
def test_see_through_alpha_blocks(block_format, opaque, clear):
    assert not blocks_see_through(block_format, opaque * 64, 128, 8)
    assert blocks_see_through(block_format, opaque * 50 + clear + opaque * 13, 128, 8)


@pytest.mark.parametrize("block_format", [BlockFormat.BC4, BlockFormat.BC5, BlockFormat.BC6H])
def test_formats_without_alpha_never_see_through(block_format):
    assert not blocks_see_through(block_format, bytes(16), 4, 4)


def test_decodes_into_a_given_array():
    out = np.zeros((4, 4, 4), np.uint8)
    assert decode_blocks(BlockFormat.BC1, OPAQUE_BC1, 4, 4, out) is out
    assert out[0, :, 0].tolist() == [255, 0, 170, 85]


def test_buffers_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="expected 32 bytes"):
        decode_blocks(BlockFormat.BC1, bytes(31), 5, 5)
    with pytest.raises(ValueError, match="do not fit"):
        decode_blocks(BlockFormat.BC1, bytes(32), 5, 5, np.zeros((4, 5, 4), np.uint8))
    with pytest.raises(ValueError, match="float16"):
        decode_blocks(BlockFormat.BC6H, bytes(16), 4, 4, np.zeros((4, 4, 4), np.uint8))
