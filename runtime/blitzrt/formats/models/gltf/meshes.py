"""The meshes of a glTF file."""

import math
from collections import Counter
from typing import Any

import numpy as np
from blitznative.constants import BB_JOINTS_PER_VERTEX

from blitzrt.formats.limits import MAX_SURFACES, Tally, check_count
from blitzrt.formats.models.description import MAX_VERTICES, Indices, Records, Surface
from blitzrt.formats.models.gltf.accessors import Accessors
from blitzrt.formats.models.gltf.materials import Look, Materials, to_srgb
from blitzrt.formats.models.gltf.morphs import Morphs
from blitzrt.formats.models.surfaces import (
    Array,
    Columns,
    check_size,
    checked_indices,
    make_influences,
    make_surfaces,
    pooled,
    renumber,
    smooth_normals,
)

TRIANGLES, STRIP, FAN = 4, 5, 6


def is_drawn(primitive: dict[str, Any]) -> bool:
    mode = primitive.get("mode", TRIANGLES)
    return mode in (TRIANGLES, STRIP, FAN) and "POSITION" in primitive["attributes"]


def transform_uvs(uvs: Array, transform: dict[str, Any]) -> Array:
    angle = float(transform.get("rotation", 0))
    cos, sin = math.cos(angle), math.sin(angle)
    u, v = (uvs * transform.get("scale", (1, 1))).T
    left, top = transform.get("offset", (0, 0))
    return np.column_stack((left + cos * u + sin * v, top + cos * v - sin * u))


def vertex_colors(linear: Array, factor: Array) -> Array:
    """Under FX 2 they take the place of the brush's colour, so they must hold that too."""
    colors = np.tile(factor.astype(np.float32), (len(linear), 1))
    colors[:, : linear.shape[1]] *= linear
    colors[:, :3] = to_srgb(colors[:, :3])
    return np.rint(colors * 255) / 255  # a vertex's bytes would be rounded down


def triangulate(indices: Indices, mode: int) -> Indices:
    if mode == TRIANGLES or len(indices) < 3:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    triangles = np.column_stack((indices[:-2], indices[1:-1], indices[2:]))
    if mode == FAN:
        triangles[:, 0] = indices[0]
    else:
        triangles[1::2, 1:] = triangles[1::2, :0:-1]
    return triangles


class Meshes:
    def __init__(self, accessors: Accessors, morphs: Morphs | None) -> None:
        """Without `morphs`, morph targets are left out."""
        self.accessors, self.morphs = accessors, morphs
        self.container = accessors.container
        self.materials = Materials(self.container)
        self.meshes: dict[tuple[int, int], list[Surface]] = {}
        self.vertices = Tally(MAX_VERTICES, "vertices")

    def check_uses(self, uses: Counter[int]) -> None:
        """Refuse a huge model by its counts alone: nodes share meshes, and those share arrays."""
        vertices = triangles = surfaces = 0
        for index, times in uses.items():
            for entry in filter(is_drawn, self.container.entry("meshes", index)["primitives"]):
                count = self.accessors.count(entry["attributes"]["POSITION"])
                corners = self.accessors.count(entry["indices"]) if "indices" in entry else count
                separate = entry.get("mode", TRIANGLES) == TRIANGLES
                vertices += times * count if corners >= count else 0
                triangles += times * (corners // 3 if separate else max(0, corners - 2))
                surfaces += times
        check_size(vertices, triangles)
        check_count(surfaces, MAX_SURFACES, "surfaces")

    def columns(self, attributes: dict[str, int], look: Look) -> Columns:
        def column(name: str, *widths: int) -> Array | None:
            return self.accessors.floats(attributes[name], *widths) if name in attributes else None

        colors = column("COLOR_0", 3, 4)
        if colors is not None:
            colors = vertex_colors(colors, look.factor)
        # A vertex has two sets, so the second stands for any later one that the texture uses.
        sets = [column("TEXCOORD_0", 2), column(f"TEXCOORD_{look.uv_set or 1}", 2)]
        used = min(look.uv_set, 1)
        if look.uv_transform and (uvs := sets[used]) is not None:
            sets[used] = transform_uvs(uvs, look.uv_transform)
        positions = self.accessors.floats(attributes["POSITION"], 3)
        return Columns(positions, column("NORMAL", 3), colors, *sets)

    def influences(self, attributes: dict[str, int], count: int, joint_count: int) -> Records:
        runs = []
        for number in range(BB_JOINTS_PER_VERTEX // 4):
            if f"JOINTS_{number}" in attributes:
                joints = self.accessors.stored(attributes[f"JOINTS_{number}"], 4).reshape(count * 4)
                weights = self.accessors.floats(attributes[f"WEIGHTS_{number}"], 4)
                weights = weights.reshape(count * 4)
                joints = checked_indices(np.where(weights > 0, joints, 0), joint_count) + 1
                runs.append((np.arange(count, dtype=np.uint32).repeat(4), joints, weights))
        return make_influences(count, runs, BB_JOINTS_PER_VERTEX)

    def primitive(self, entry: dict[str, Any], joint_count: int) -> list[Surface]:
        attributes, mode = entry["attributes"], entry.get("mode", TRIANGLES)
        look = self.materials.look(entry.get("material"))
        if "COLOR_0" in attributes:
            look = look.with_vertex_colors()
        columns = self.columns(attributes, look)
        count = columns.count
        if "indices" in entry:
            indices = checked_indices(self.accessors.stored(entry["indices"], 1)[:, 0], count)
        else:
            indices = np.arange(count, dtype=np.uint32)
        triangles = triangulate(indices, mode)
        influences = self.influences(attributes, count, joint_count) if joint_count else None
        smooth = "NORMAL" not in attributes
        is_share = triangles.size < count or not count  # of an array that others use too
        if is_share:
            parts = [(look.material, triangles)]
            surfaces = make_surfaces(columns, parts, influences=influences, smooth=smooth)
        else:
            surfaces = [Surface(look.material, columns.vertices(), triangles, influences)]
            if smooth:
                smooth_normals(surfaces[0].vertices, triangles)
        if not (surfaces and self.morphs and entry.get("targets")):
            return surfaces
        rows = renumber(triangles, count)[1] if is_share else None
        displacements = self.morphs.displacements(entry, surfaces[0], rows)
        return [surfaces[0]._replace(displacements=displacements)]

    def surfaces(self, index: int, joint_count: int) -> list[Surface]:
        """`joint_count` is that of the skin that the mesh is used with, or 0."""
        if (index, joint_count) not in self.meshes:
            surfaces = []
            for entry in filter(is_drawn, self.container.entry("meshes", index)["primitives"]):
                for surface in self.primitive(entry, joint_count):
                    self.vertices.add(len(surface.vertices))
                    surfaces.append(surface)
            morphing = any(surface.displacements for surface in surfaces)
            self.meshes[index, joint_count] = surfaces if morphing else pooled(surfaces)
        elif self.morphs:  # each node gets a copy of them
            self.morphs.count_again(self.meshes[index, joint_count])
        return list(self.meshes[index, joint_count])
