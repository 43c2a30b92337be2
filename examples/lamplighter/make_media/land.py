"""The shape of the island, as functions of x and z."""

from itertools import pairwise

import numpy as np
from fields import Array, smoothstep, waves

SIDE = 88  # of the square about the origin that holds all land; shaders/sea.wgsl has it too

# The keeper starts at the first point, a lantern stands by each of the next five, and the last
# is the lighthouse's door.
PATH = [(-11, -21), (-5, -12), (12, -18), (22, -3), (9, 2), (17, 16), (8, 26)]
LANTERNS = [(x + 1.3, z + 0.9) for x, z in PATH[1:-1]]
LIGHTHOUSE = (7, 29.5)
COTTAGE = (16.5, 3.5)

# x, z, radius, height
HILLS = [
    (-11, -22, 8.5, 0.9),
    (-3, -15, 8, 1.2),
    (11, -18, 12, 2.0),
    (23, -3, 12, 3.2),
    (9, 1, 7, 1.4),
    (19, 15, 9, 3.0),
    (7, 29, 7.5, 5.2),
    (-31, 14, 4.5, 1.8),
    (-13, 33, 3.2, 2.6),
]


def from_path(x: Array, z: Array) -> Array:
    distances = []
    for (x0, z0), (x1, z1) in pairwise(PATH):
        dx, dz = x1 - x0, z1 - z0
        along = np.clip(((x - x0) * dx + (z - z0) * dz) / (dx * dx + dz * dz), 0, 1)
        distances.append(np.hypot(x - x0 - along * dx, z - z0 - along * dz))
    return np.min(distances, axis=0)


def inland(x: Array, z: Array) -> Array:
    """About the distance from the shore, and negative at sea."""
    within = [radius - np.hypot(x - hx, z - hz) for hx, hz, radius, _ in HILLS]
    return np.logaddexp.reduce([*within, 4.6 - from_path(x, z)]) + 0.8 * waves(x, z, 2.3)


def height(x: Array, z: Array) -> Array:
    weights = [1 / (np.hypot(x - hx, z - hz) ** 4 + 600) for hx, hz, _, _ in HILLS]
    plateau = sum(w * hill[3] for w, hill in zip(weights, HILLS, strict=True)) / sum(weights)
    shore = inland(x, z)
    rise = smoothstep(0.4, 3.4, shore) * (plateau - 0.4 + 0.25 * waves(z, x, 3.1))
    return np.minimum(0.25 * shore, 0.4) + rise


def slope(x: Array, z: Array) -> Array:
    here = height(x, z)
    return np.hypot(height(x + 0.1, z) - here, height(x, z + 0.1) - here) / 0.1
