"""Writes shapes as a binary glTF file, whose x axis is the mirror image of Blitz's."""

import json
import struct
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from fields import Array
from numpy.typing import ArrayLike
from shapes import Shape

MIRROR = np.array([-1, 1, 1])
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPONENT_TYPES = {"<f4": 5126, "u1": 5121}


class Model:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.roots: list[int] = []
        self.buffer = bytearray()

    def mesh(self, shape: Shape, *, lit_from_above: bool = False) -> int:
        def vertices(values: Array) -> Array:
            return values[:, ::-1].reshape(3 * len(values), -1)  # a mirror reverses the winding

        normals = np.repeat(shape.normals() * MIRROR, 3, axis=0)
        if lit_from_above:
            normals[:] = 0, 1, 0
        attributes = {
            "POSITION": self._accessor(vertices(shape.corners) * MIRROR),
            "NORMAL": self._accessor(normals),
            "COLOR_0": self._accessor(vertices(shape.colors) ** 2.2),
            "TEXCOORD_0": self._accessor(vertices(shape.uvs)),
        }
        if shape.joints.any():
            only_first = np.tile([1, 0, 0, 0], (len(normals), 1))
            attributes["JOINTS_0"] = self._accessor(vertices(shape.joints) * only_first, "u1")
            attributes["WEIGHTS_0"] = self._accessor(only_first)
        return self._add("meshes", {"primitives": [{"attributes": attributes}]})

    def node(
        self, name: str, at: ArrayLike = (0, 0, 0), parent: int | None = None, **more: Any
    ) -> int:
        node = self._add("nodes", {"name": name, "translation": (MIRROR * at).tolist(), **more})
        nodes = self.lists["nodes"]
        (self.roots if parent is None else nodes[parent].setdefault("children", [])).append(node)
        return node

    def skin(self, joints: Sequence[int], places: ArrayLike) -> int:
        inverses = np.tile(np.eye(4), (len(joints), 1, 1))
        inverses[:, 3, :3] = -MIRROR * places
        matrices = self._accessor(inverses.reshape(-1, 16))
        return self._add("skins", {"joints": list(joints), "inverseBindMatrices": matrices})

    def clip(self, name: str, times: Array, turns: dict[int, tuple[str, Array]]) -> None:
        """Each node turns about one axis, by so many degrees at each of the times."""
        clip: dict[str, Any] = {"name": name, "samplers": [], "channels": []}
        keys = self._accessor(times[:, None])
        for sampler, (node, (axis, degrees)) in enumerate(turns.items()):
            half = np.radians(degrees)[:, None] / 2
            vector = -MIRROR * np.eye(3)["xyz".index(axis)]
            quaternions = np.hstack([np.sin(half) * vector, np.cos(half)])
            clip["samplers"].append({"input": keys, "output": self._accessor(quaternions)})
            target = {"node": node, "path": "rotation"}
            clip["channels"].append({"sampler": sampler, "target": target})
        self._add("animations", clip)

    def save(self, path: Path) -> None:
        document = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": self.roots}],
            "buffers": [{"byteLength": len(self.buffer)}],
            **self.lists,
        }
        text = json.dumps(document).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.buffer), b"BIN\0") + self.buffer
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)

    def _add(self, kind: str, item: dict[str, Any]) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def _accessor(self, rows: Array, dtype: str = "<f4") -> int:
        values = rows.astype(dtype)
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": values.nbytes}
        self.buffer += values.tobytes()
        accessor = {
            "bufferView": self._add("bufferViews", view),
            "componentType": COMPONENT_TYPES[dtype],
            "type": ELEMENT_TYPES[values.shape[1]],
            "count": len(values),
            "min": values.min(0).tolist(),
            "max": values.max(0).tolist(),
        }
        return self._add("accessors", accessor)
