"""The morph targets of a glTF file."""

from typing import Any

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import encoded
from blitzrt.formats.limits import Tally
from blitzrt.formats.models.description import (
    DISPLACEMENT,
    MAX_MEMBERS,
    MAX_VERTICES,
    Floats,
    Indices,
    MorphTarget,
    Records,
    Surface,
)
from blitzrt.formats.models.gltf.accessors import Accessors
from blitzrt.formats.models.surfaces import smooth_normals


def count_targets(mesh: dict[str, Any]) -> int:
    """Some exporters give none to the primitives that stay as they are."""
    counts = {len(primitive.get("targets", ())) for primitive in mesh["primitives"]} - {0}
    if len(counts) > 1:
        raise FormatError("the parts of a mesh in it have different numbers of morph targets")
    return max(counts, default=0)


def target_names(mesh: dict[str, Any]) -> list[Any]:
    """They are no part of the standard, but exporters agree on this place."""
    extras = mesh.get("extras")
    names = extras.get("targetNames") if isinstance(extras, dict) else None
    return names if isinstance(names, list) else []


def normal_changes(surface: Surface, moves: Floats) -> Floats:
    """For a surface whose normals were made here: make them again in the target's shape."""
    shaped = surface.vertices.view(np.uint8).copy().view(surface.vertices.dtype)
    shaped["position"] += moves
    smooth_normals(shaped, surface.triangles)
    changes: Floats = np.subtract(shaped["normal"], surface.vertices["normal"], dtype=np.float32)
    return changes


class Morphs:
    def __init__(self, accessors: Accessors) -> None:
        self.accessors = accessors
        self.target_count = Tally(MAX_MEMBERS, "morph targets")
        self.displaced = Tally(MAX_VERTICES, "vertices in morph targets")

    def targets(self, node: dict[str, Any]) -> tuple[MorphTarget, ...]:
        mesh = self.accessors.container.entry("meshes", node["mesh"])
        count, names = count_targets(mesh), target_names(mesh)
        self.target_count.add(count * len(mesh["primitives"]))
        weights = node.get("weights", mesh.get("weights", ()))
        return tuple(
            MorphTarget(
                encoded(names[index]) if index < len(names) else b"",
                float(weights[index]) if index < len(weights) else 0,
            )
            for index in range(count)
        )

    def displacements(
        self, primitive: dict[str, Any], surface: Surface, rows: Indices | None
    ) -> tuple[Records, ...]:
        """`rows` has the primitive's row for each vertex of the surface, if those differ."""
        attributes = primitive["attributes"]

        def column(target: dict[str, int], name: str) -> Floats:
            if name not in target:
                self.accessors.numbers_read.add(3 * len(surface.vertices))
                return np.zeros((len(surface.vertices), 3), np.float32)
            values = self.accessors.floats(target[name], 3)
            if len(values) != self.accessors.count(attributes["POSITION"]):
                raise FormatError("a morph target in it does not match its mesh")
            return values if rows is None else values.take(rows, axis=0)

        result = []
        for target in primitive.get("targets", ()):
            moves = column(target, "POSITION")
            has_normals = "NORMAL" in attributes
            turns = column(target, "NORMAL") if has_normals else normal_changes(surface, moves)
            changed = np.flatnonzero(moves.any(axis=1) | turns.any(axis=1))
            self.displaced.add(len(changed))
            records = np.empty(len(changed), DISPLACEMENT)
            records["vertex"] = changed
            records["position"], records["normal"] = moves[changed], turns[changed]
            result.append(records)
        return tuple(result)

    def count_again(self, surfaces: list[Surface]) -> None:
        self.displaced.add(sum(len(each) for surface in surfaces for each in surface.displacements))
