"""Loading in bands gives what doing each step to the whole picture gives."""

import io

import numpy as np
import pytest
from PIL import Image

from blitzrt.formats.pictures import open_picture
from blitzrt.gpu.layout import Layout, PlainFormat, Stream
from blitzrt.kernels import AlphaRule
from blitzrt.textures.streaming import decoded_bands
from harness import read_picture
from textures.gallery import Gallery
from textures.media import BC1, BC7, block_count, dds, encoded

case = Gallery().case


def noise(width, height, channels):
    pixels = np.random.default_rng(width).integers(0, 256, (height, width, channels), np.uint8)
    pixels[::3, ::2, :3] = 0
    return pixels


def random_dds(kind, block_bytes, width, height, level_count=1):
    random = np.random.default_rng(height)
    sizes = (block_bytes * block_count(width, height, level) for level in range(level_count))
    return dds(
        kind, width, height, [(random.integers(1, 256, n, np.uint8)).tobytes() for n in sizes]
    )


def halved(level):
    rows, columns = min(2, level.shape[0]), min(2, level.shape[1])
    height, width = level.shape[0] // rows, level.shape[1] // columns
    squares = level[: height * rows, : width * columns].reshape(height, rows, width, columns, -1)
    return (squares.mean(axis=(1, 3)) + 0.5).astype(np.uint8)


def by_pillow(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGBA"))


@pytest.mark.parametrize(
    "size", [(1, 1), (1, 700), (3, 517), (300, 1), (333, 129), (64, 256), (130, 97)]
)
@pytest.mark.parametrize("name", ["PNG", "BMP", "TGA", "JPEG", "QOI", "BC7"])
def test_every_level_by_every_rule(name, size):
    channels = 3 if name in ("BMP", "JPEG") else 3 + size[0] % 2
    data = random_dds(BC7, 16, *size) if name == "BC7" else encoded(noise(*size, channels), name)
    layout = Layout(PlainFormat.RGBA8, *size, max(size).bit_length())
    for rule in AlphaRule:
        expected = by_pillow(data)
        if rule is AlphaRule.MASK_BLACK:
            expected[..., 3] = 255 * expected[..., :3].any(axis=2)
        elif rule is not AlphaRule.KEEP:
            expected[..., 3] = expected[..., :3].sum(axis=2) // 3
        if rule is AlphaRule.WHITE_WITH_ALPHA:
            expected[..., :3] = 255

        picture = open_picture(data, "a.tga")
        scan = picture.scan_level(0, True) if name == "BC7" else picture.scan()
        bands = decoded_bands(layout, range(layout.level_count), scan, rule, 24_000)
        for level in Stream(layout, lambda _, bands=bands: bands).to_chain().levels:
            assert np.array_equal(level.reshape(expected.shape), expected)
            expected = halved(expected)


LARGE = {
    "a_png": encoded(noise(1030, 1027, 3), "PNG", compress_level=1),
    "a_jpg": encoded(noise(2500, 2300, 3) // 16, "JPEG"),
    "a_dds": random_dds(BC7, 16, 1024, 1024),
    "b_dds": random_dds(BC1, 8, 4096, 3072, 13),
}


@case(
    "".join(
        f't = LoadTexture("{name.replace("_", ".")}")\n'
        f'SaveTexture t, "{name}.bmp" : FreeTexture t\n'
        for name in LARGE
    )
    + 'For level = 4 To 5 : ShowLevel LoadTexture("a.dds"), level + 1 : Next',
    **LARGE,
)
def test_large_pictures_reach_the_gpu_whole(seen):
    for name, data in LARGE.items():
        difference = (
            read_picture(seen.folder / f"{name}.bmp").astype(int) - by_pillow(data)[..., :3]
        )
        assert np.abs(difference).max() <= (name == "b_dds"), name
    level = by_pillow(LARGE["a_dds"])
    for _ in range(5):
        level = halved(level)
    seen.cells_are(level[..., :3], halved(level)[..., :3], within=0)


@case(
    """
    For i = 1 To 9 : Say LoadTexture("cut.png") : Next
    SayUsed : Say TextureWidth(LoadTexture("a.png"))
    DeleteFile "cut.png" : Say FileType("cut.png")
    """,
    a_png=LARGE["a_png"],
    cut_png=LARGE["a_png"][:-500_000],
)
def test_damage_that_shows_after_some_bands_leaves_nothing_behind(seen):
    assert seen.numbers == [0] * 10 + [1030, 0]
