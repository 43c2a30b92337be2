"""Tracks of animation keys."""

from collections.abc import Sequence

import numpy as np

from blitzrt.formats.models.description import Floats
from blitzrt.formats.models.surfaces import Array


def make_track(runs: Sequence[Array]) -> Floats | None:
    """Join runs of rows (frame, value...) in order of frame. At one frame, the last key wins."""
    if not runs:
        return None
    rows = np.concatenate(runs, dtype=np.float32)
    if not (rows[1:, 0] > rows[:-1, 0]).all():
        rows = rows[np.argsort(rows[:, 0], kind="stable")]
        rows = rows[np.append(rows[1:, 0] > rows[:-1, 0], True)]
    return rows if len(rows) else None
