"""Makes surfaces from a file's arrays. All work on whole arrays lets go of the GIL."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from blitzrt.formats import FormatError
from blitzrt.formats.limits import check_count
from blitzrt.formats.models.description import (
    INFLUENCE,
    MAX_TRIANGLES,
    MAX_VERTICES,
    VERTEX,
    Indices,
    Material,
    Matrix,
    Records,
    Surface,
)
from blitzrt.formats.models.kernels import ffi, lib, pointer
from blitzrt.formats.models.transforms import IDENTITY, is_identity

Array: TypeAlias = NDArray[Any]
Part: TypeAlias = tuple[Material, Indices]
"""Triangles with their material."""

BAD_INDEX = "an index in it points at nothing"


def check_size(vertices: int, triangles: int = 0) -> None:
    check_count(vertices, MAX_VERTICES, "vertices")
    check_count(triangles, MAX_TRIANGLES, "triangles")


def checked_indices(indices: Array, limit: int) -> Indices:
    """Negative ones wrap around, and are then too large."""
    result = np.require(indices, np.uint32, ("C", "A"))
    if result.size and result.max() >= limit:
        raise FormatError(BAD_INDEX)
    return result


class Columns:
    """A file's arrays, with a row for each vertex. Colours are RGBA from 0 to 1."""

    def __init__(
        self,
        positions: Array,
        normals: Array | None = None,
        colors: Array | None = None,
        uvs: Array | None = None,
        second_uvs: Array | None = None,
    ) -> None:
        self.count = len(positions)
        check_size(self.count)
        self._arrays = []  # which C points into
        fields = []
        given = (positions, normals, colors, uvs, second_uvs)
        for array, width in zip(given, (3, 3, 4, 2, 2), strict=True):
            if array is None or not self.count:
                fields.append((ffi.NULL, 0))
                continue
            rows = array.astype(np.float32, copy=False)
            if rows.shape != (self.count, width) or rows.strides[1] != rows.itemsize:
                raise FormatError("the arrays of its vertices do not match")
            self._arrays.append(rows)
            fields.append((ffi.from_buffer(rows[0]), rows.strides[0]))
        self._columns = ffi.new("MeshColumns *", fields)

    def vertices(self, rows: Indices | None = None) -> Records:
        """Return all the vertices, or those of some rows."""
        vertices = np.empty(self.count if rows is None else len(rows), VERTEX)
        lib.mesh_interleave(pointer(vertices), len(vertices), self._columns, pointer(rows))
        return vertices


def make_influences(count: int, weights: list[tuple[Array, Array, Array]], most: int) -> Records:
    """Take arrays of vertices, of joints and of weights, and keep the heaviest for each vertex."""
    influences = np.zeros(count, INFLUENCE)
    empty = (np.empty(0, np.uint32),) * 3
    vertices, joints, amounts = (
        np.concatenate(column, dtype=kind, casting="unsafe")
        for column, kind in zip(zip(empty, *weights, strict=True), ("u4", "u2", "f4"), strict=True)
    )
    checked_indices(vertices, count)
    arrays = pointer(vertices), pointer(joints), pointer(amounts)
    lib.mesh_weigh(pointer(influences), count, *arrays, len(amounts), most)
    return influences


def take(records: Records, indices: Indices) -> Records:
    # As plain bytes, since numpy holds the GIL for as long as it works on records.
    rows = records.view(np.uint8).reshape(-1, records.itemsize)
    return rows.take(indices, axis=0).view(records.dtype).reshape(-1)


def number_corners(triangles: Indices, tags: Indices | None = None) -> tuple[Indices, Indices]:
    """Give each distinct index, or pair of index and tag, a vertex, in order of appearance.

    Return the triangles with their new indices, and for each new vertex its first corner.
    """
    check_size(0, len(triangles))
    numbers, firsts = np.empty_like(triangles), np.empty(triangles.size, np.uint32)
    count = lib.mesh_number_corners(
        pointer(triangles), pointer(tags), triangles.size, pointer(numbers), pointer(firsts)
    )
    if count < 0:
        raise MemoryError
    return numbers, firsts[:count]


def smooth_normals(vertices: Records, triangles: Indices, groups: Indices | None = None) -> None:
    if not lib.mesh_smooth_normals(
        pointer(vertices), len(vertices), pointer(triangles), len(triangles), pointer(groups)
    ):
        raise MemoryError


def split_by_material(triangles: Indices, choices: Array, materials: list[Material]) -> list[Part]:
    """`choices` holds the index of each triangle's material. Parts are in order of appearance."""
    distinct: dict[Material, int] = {}
    canonical = [distinct.setdefault(material, index) for index, material in enumerate(materials)]
    if len(distinct) == 1:
        return [(materials[0], triangles)]
    chosen = np.array(canonical, np.uint32).take(checked_indices(choices, len(materials)))
    numbers, used = renumber(chosen, len(materials))
    if len(used) == 1:
        return [(materials[chosen[0]], triangles)]
    # A stable sort of small integers takes linear time.
    order = np.argsort(numbers.astype(np.min_scalar_type(len(used))), kind="stable")
    runs = np.split(triangles.take(order, axis=0), np.cumsum(np.bincount(numbers)))
    return [(materials[index], run) for index, run in zip(used, runs, strict=False)]


def renumber(triangles: Indices, limit: int) -> tuple[Indices, Indices]:
    """Number vertices in order of first use. Also return the old number of each."""
    check_size(0, len(triangles))
    numbers = np.empty(triangles.shape, np.uint32)
    used = np.empty(min(limit, triangles.size), np.uint32)
    source = ffi.from_buffer(np.ascontiguousarray(triangles, np.uint32))
    count = lib.mesh_renumber(source, triangles.size, limit, pointer(numbers), pointer(used))
    if count < 0:
        raise MemoryError if count == -1 else FormatError(BAD_INDEX)
    return numbers, used[:count]


def make_surfaces(
    columns: Columns,
    parts: Iterable[Part],
    *,
    influences: Records | None = None,
    smooth: bool = False,
) -> list[Surface]:
    """Make a surface for each material, of the vertices that it uses in order of first use."""
    by_material: dict[Material, list[Indices]] = {}
    for material, triangles in parts:
        if len(triangles):
            by_material.setdefault(material, []).append(triangles)
    surfaces = []
    for material, runs in by_material.items():
        triangles, used = renumber(
            runs[0] if len(runs) == 1 else np.concatenate(runs), columns.count
        )
        surface = Surface(
            material,
            columns.vertices(used),
            triangles,
            None if influences is None else take(influences, used),
        )
        if smooth:
            smooth_normals(surface.vertices, triangles)
        surfaces.append(surface)
    return surfaces


def transform_into(source: Records, target: Records, matrix: Matrix, reverse: bool) -> None:
    rows = np.array(matrix[:, :3], np.float32)
    lib.mesh_transform(pointer(source), pointer(target), len(source), pointer(rows), reverse)


def transformed_displacements(displacements: Records, matrix: Matrix, reverse: bool) -> Records:
    """Normals turn as transform_into turns them, which is exact unless the axes scale unalike."""
    axes = matrix[:3, :3]
    cofactors = np.cross(axes[[1, 2, 0]], axes[[2, 0, 1]]) * (-1 if reverse else 1)
    turning = np.nan_to_num(cofactors / np.cbrt(np.linalg.det(axes)) ** 2)
    result = displacements.copy()
    for field, by in (("position", axes), ("normal", turning)):
        result[field] = np.einsum("va,ab->vb", displacements[field], by)
    return result


def join(pieces: Sequence[tuple[Surface, Matrix]], *, reverse: bool = False) -> Surface:
    """Transform surfaces of one material into one, with the winding reversed if asked.

    A surface with morph targets must be the only piece.
    """
    first, first_matrix = pieces[0]
    if len(pieces) == 1 and not reverse and is_identity(first_matrix):
        return first
    vertex_count = sum(len(surface.vertices) for surface, _ in pieces)
    triangle_count = sum(len(surface.triangles) for surface, _ in pieces)
    check_size(vertex_count, triangle_count)
    vertices = np.empty(vertex_count, VERTEX)
    triangles = np.empty((triangle_count, 3), np.uint32)
    vertex_at = triangle_at = 0
    for surface, matrix in pieces:
        transform_into(surface.vertices, vertices[vertex_at:], matrix, reverse)
        source, target = pointer(surface.triangles), pointer(triangles[triangle_at:])
        lib.mesh_copy_triangles(source, target, len(surface.triangles), vertex_at, reverse)
        vertex_at += len(surface.vertices)
        triangle_at += len(surface.triangles)
    weights = [s.influences.view(np.uint8) for s, _ in pieces if s.influences is not None]
    influences = np.concatenate(weights).view(INFLUENCE) if len(weights) == len(pieces) else None
    displacements = tuple(
        transformed_displacements(each, first_matrix, reverse) for each in first.displacements
    )
    return Surface(first.material, vertices, triangles, influences, displacements)


def join_by_material(
    pieces: Iterable[tuple[Surface, Matrix]], *, reverse: bool = False
) -> list[Surface]:
    by_material: dict[Material, list[tuple[Surface, Matrix]]] = {}
    for piece in pieces:
        by_material.setdefault(piece[0].material, []).append(piece)
    return [join(group, reverse=reverse) for group in by_material.values()]


def pooled(surfaces: Iterable[Surface]) -> list[Surface]:
    """Return one surface for each material."""
    return join_by_material((surface, IDENTITY) for surface in surfaces)
