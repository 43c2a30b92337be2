"""Fills the engine's surfaces from arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from blitzrt.formats.models.description import VERTEX
from blitzrt.native import CData, ffi, lib


def append_geometry(surface: CData, vertices: NDArray[np.void], triangles: NDArray[Any]) -> None:
    """Add vertices, and rows of three indices that count from the first of those vertices."""
    indices = np.ascontiguousarray(triangles, np.uint32)
    lib.bb_surface_append(
        surface,
        ffi.from_buffer("BBVertex[]", np.ascontiguousarray(vertices, VERTEX)),
        len(vertices),
        ffi.from_buffer("BBTriangle[]", indices),
        indices.size // 3,
    )
