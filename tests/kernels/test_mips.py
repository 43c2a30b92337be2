import numpy as np
import pytest

from blitzrt.kernels import mips_below

pytestmark = pytest.mark.usefixtures("every_instruction_set")


def mean_of_squares(values):
    for axis in (0, 1):
        if (size := values.shape[axis]) > 1:
            values = (
                values.take(range(0, size - 1, 2), axis) + values.take(range(1, size, 2), axis)
            ) / 2
    return values


def to_linear(values):
    values = values / 255
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def to_srgb(values):
    return 255 * np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)


@pytest.mark.parametrize(
    "size", [(2, 1), (1, 9), (3, 3), (129, 66), (256, 256), (300, 7), (6, 301)]
)
def test_each_level_is_the_rounded_mean_of_the_one_above(random, size):
    above = random.integers(0, 256, (size[1], size[0], 4), np.uint8)
    for level in mips_below(above):
        assert np.array_equal(level, np.floor(mean_of_squares(above.astype(float)) + 0.5))
        above = level
    assert above.shape == (1, 1, 4)


def test_number_of_levels():
    picture = np.zeros((5, 13, 4), np.uint8)
    assert [level.shape[:2] for level in mips_below(picture)] == [(2, 6), (1, 3), (1, 1)]
    assert [len(mips_below(picture, count=count)) for count in (0, 2, 9)] == [0, 2, 3]
    assert mips_below(picture[:1, :1]) == []


def test_a_view_is_read_as_it_looks(random):
    view = random.integers(0, 256, (8, 80, 4), np.uint8)[::-1, 3:70]
    assert np.array_equal(mips_below(view)[0], mips_below(view.copy())[0])


@pytest.mark.parametrize("brightest", [24, 255])
def test_srgb_averages_colours_as_linear_values_and_alpha_as_it_is(random, brightest):
    picture = random.integers(0, brightest + 1, (257, 515, 4), np.uint8)
    level = mips_below(picture, srgb=True)[0]
    assert np.abs(level - to_srgb(mean_of_squares(to_linear(picture))))[..., :3].max() < 0.7
    assert np.array_equal(level[..., 3], mips_below(picture)[0][..., 3])


def test_srgb_keeps_every_flat_colour():
    ramp = np.arange(256, dtype=np.uint8).repeat(4).reshape(1, 256, 4)
    assert np.array_equal(mips_below(ramp.repeat(2, 0).repeat(2, 1), srgb=True)[0], ramp)


def test_srgb_mixes_black_and_white_to_188():
    stripes = np.zeros((2, 64, 4), np.uint8)
    stripes[0] = 255
    assert (mips_below(stripes, srgb=True)[-1] == (188, 188, 188, 128)).all()


def test_half_floats_do_not_overflow(random):
    picture = random.uniform(0, 65000, (5, 9, 4)).astype(np.float16)
    levels = mips_below(picture)
    assert [level.dtype for level in levels] == [np.float16] * 3
    assert np.allclose(levels[0], mean_of_squares(picture.astype(float)), rtol=1e-3)
