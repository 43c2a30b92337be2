"""Cuts curved faces into triangles. A patch is a grid of 3 x 3 Bezier pieces that share edges."""

import numpy as np
from numpy.typing import NDArray

from blitzrt.formats.bsp.lumps import VERTEX, Records

STEPS = 8
PIECE_VERTICES = (STEPS + 1) ** 2
PIECE_CORNERS = STEPS * STEPS * 6


def piece_weights() -> NDArray[np.float64]:
    """Return how much each of the nine control points counts for each vertex of a piece."""
    t = np.linspace(0, 1, STEPS + 1)
    curve = np.column_stack([(1 - t) ** 2, 2 * t * (1 - t), t**2])
    return np.kron(curve, curve).astype(np.float64)


def piece_corners() -> NDArray[np.int32]:
    below = STEPS + 1
    quads = np.arange(PIECE_VERTICES).reshape(below, below)[:-1, :-1].reshape(-1, 1)
    return np.array(quads + np.array([0, below, 1, below + 1, 1, below]), np.int32).ravel()


def count_pieces(patches: Records) -> NDArray[np.int32]:
    pieces: NDArray[np.int32] = (patches["columns"] // 2) * (patches["rows"] // 2)
    return pieces


def tessellate(patches: Records, piece: NDArray[np.int32], vertices: Records) -> Records:
    """Return the vertices of the piece of that number in each of the patches, piece by piece."""
    columns = patches["columns"]
    row, column = np.divmod(piece, columns // 2)
    first = patches["first_vertex"] + 2 * (row * columns + column)
    down, across = np.divmod(np.arange(9), 3)
    controls = vertices.take(first[:, None] + down * columns[:, None] + across)

    # The weights have few bits, so in 64 bits the sums are exact. An edge that two pieces share
    # then comes out the same in both, whichever way each runs along it, and leaves no crack.
    weights = piece_weights()
    result = np.empty((len(patches), PIECE_VERTICES), VERTEX)
    result["position"] = weights @ controls["position"]
    weights32 = weights.astype(np.float32)
    result["uv"] = weights32 @ controls["uv"]
    result["lightmap_uv"] = weights32 @ controls["lightmap_uv"]
    result["color"] = weights32 @ controls["color"] + 0.5
    normals = weights32 @ controls["normal"]
    lengths = np.sqrt(np.einsum("pvi,pvi->pv", normals, normals))
    result["normal"] = normals / np.maximum(lengths, 1e-12)[..., None]
    return result.ravel()
