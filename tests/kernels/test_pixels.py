import numpy as np
import pytest

from blitzrt import kernels

pytestmark = pytest.mark.usefixtures("every_instruction_set")


@pytest.fixture
def picture(random):
    pixels = random.integers(0, 256, (37, 101, 4), np.uint8)
    pixels[::2, :, :3] = random.integers(0, 2, (19, 101, 3))
    pixels[1, :50] = 255
    return pixels


@pytest.mark.parametrize(
    ("rule", "alpha_of"),
    [
        (kernels.make_opaque, lambda colors: 255),
        (kernels.mask_black, lambda colors: 255 * colors.any(axis=2)),
        (kernels.alpha_from_brightness, lambda colors: colors.sum(axis=2) // 3),
    ],
)
def test_alpha_rules_change_alpha_alone(picture, rule, alpha_of):
    colors = picture[..., :3].copy()
    rule(picture)
    assert np.array_equal(picture[..., :3], colors)
    assert (picture[..., 3] == alpha_of(colors)).all()


def test_alpha_rules_refuse_what_they_cannot_change_in_place(picture):
    with pytest.raises(ValueError, match="contiguous"):
        kernels.mask_black(picture[:, ::2])
    picture.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        kernels.mask_black(picture)


def test_one_see_through_pixel_is_found_anywhere():
    for x in range(41):
        pixels = np.full((1, 41, 4), (0, 0, 0, 255), np.uint8)
        assert not kernels.see_through(pixels)
        pixels[0, x, 3] = 254
        assert kernels.see_through(pixels)


@pytest.mark.parametrize(
    ("pixel_bytes", "masks"),
    [
        (1, (0xFF, 0xFF, 0xFF, 0)),
        (1, (0, 0, 0, 0xFF)),
        (1, (0xE0, 0x1C, 0x03, 0)),
        (2, (0xF800, 0x07E0, 0x001F, 0)),
        (2, (0x7C00, 0x03E0, 0x001F, 0x8000)),
        (2, (0x0F00, 0x00F0, 0x000F, 0xF000)),
        (2, (0xFFFF, 0xFFFF, 0xFFFF, 0)),
        (3, (0xFF0000, 0xFF00, 0xFF, 0)),
        (4, (0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
        (4, (0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000)),
        (4, (0xFFFFFFFF, 0, 0, 0)),
    ],
)
def test_unpack_scales_each_mask_to_a_byte(random, pixel_bytes, masks):
    width, height = 75, 40
    rows = random.integers(0, 256, (height, width * pixel_bytes + 3), np.uint8)
    packed = rows[:, :-3].reshape(height, width, pixel_bytes) @ 256 ** np.arange(pixel_bytes)
    pixels = kernels.unpack(rows.tobytes()[:-3], width, height, pixel_bytes, masks, rows.shape[1])
    for channel, mask in enumerate(masks):
        expected = (packed & mask) * 255 / mask if mask else 255 * (channel == 3)
        assert np.abs(pixels[..., channel] - expected).max() <= (
            0.5 if mask.bit_count() <= 12 else 0.51
        )


def test_unpack_refuses_short_data():
    with pytest.raises(ValueError, match="expected 48 bytes"):
        kernels.unpack(bytes(47), 4, 4, 3, (0xFF, 0xFF00, 0xFF0000, 0))
