from pathlib import Path

import numpy as np

EXAMPLE = Path(__file__).parents[2] / "examples/morphs.bb"


def gem_size(mask):
    rows, columns = mask[:, 200:].nonzero()  # right of the text
    return np.ptp(columns), np.ptp(rows)


def test_the_gem_stretches_and_can_be_squashed_and_reddened(blitz):
    source = EXAMPLE.read_text()
    red, green, _ = blitz.picture(source, frames=40, debug=True).astype(int).T.swapaxes(1, 2)
    tall = gem_size(red > 70)
    assert (red == green)[red > 70].all()
    picture = blitz.picture(source, frames=40, keys="3@1,205@1-40,57@38", debug=True)
    red, green, _ = picture.astype(int).T.swapaxes(1, 2)
    squashed = gem_size(red > green + 70)
    assert squashed[0] > 1.5 * tall[0] and squashed[1] < tall[1] / 1.5
