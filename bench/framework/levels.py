"""Writes Quake 3 levels, for benchmarks and tests. Positions are in Quake's axes, with z up."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

POLYGON, PATCH, MESH, BILLBOARD = 1, 2, 3, 4
UNIT_SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))

Point = Sequence[float]


@dataclass
class LevelWriter:
    entities: str = ""
    textures: list[bytes] = field(default_factory=list)
    models: list[bytes] = field(default_factory=list)
    vertices: list[bytes] = field(default_factory=list)
    corners: list[int] = field(default_factory=list)
    faces: list[dict[str, int]] = field(default_factory=list)
    lightmaps: list[bytes] = field(default_factory=list)

    def entity(self, **keys: object) -> None:
        pairs = "".join(f'"{key}" "{value}"\n' for key, value in keys.items())
        self.entities += f"{{\n{pairs}}}\n"

    def texture(self, name: str, *, flags: int = 0, contents: int = 1) -> int:
        self.textures.append(struct.pack("<64sii", name.encode(), flags, contents))
        return len(self.textures) - 1

    def lightmap(self, pixels: ArrayLike) -> int:
        """Add one colour, or 128 x 128 of them."""
        self.lightmaps.append(np.broadcast_to(pixels, (128, 128, 3)).astype(np.uint8).tobytes())
        return len(self.lightmaps) - 1

    def model(self, first_face: int, face_count: int) -> None:
        self.models.append(struct.pack("<24xii8x", first_face, face_count))

    def quad(self, points: Sequence[Point], color: Point = (255, 255, 255), **fields: int) -> None:
        """Add a face that is seen from where its points run clockwise."""
        a, b, c = np.array(points[:3], float)
        normal = np.cross(c - a, b - a)
        normal = (normal / np.linalg.norm(normal)).tolist()
        layout = {"kind": POLYGON, "first_corner": len(self.corners), "corner_count": 6}
        self.corners += [0, 1, 2, 0, 2, 3]
        self._face(points, UNIT_SQUARE, normal, color, layout | fields)

    def patch(self, rows: Sequence[Sequence[Point]], **fields: int) -> None:
        """Add a curved face, seen from above if its rows run along x and follow along y."""
        height, width = len(rows), len(rows[0])
        uvs = [(x / (width - 1), y / (height - 1)) for y in range(height) for x in range(width)]
        layout = {"kind": PATCH, "columns": width, "rows": height}
        points = [point for row in rows for point in row]
        self._face(points, uvs, (0, 0, 1), (255, 255, 255), layout | fields)

    def _face(
        self,
        points: Sequence[Point],
        uvs: Sequence[Point],
        normal: Point,
        color: Point,
        fields: dict[str, int],
    ) -> None:
        own = {"first_vertex": len(self.vertices), "vertex_count": len(points)}
        self.faces.append({"texture": -1, "lightmap": -1} | own | fields)
        for point, uv in zip(points, uvs, strict=True):
            self.vertices.append(struct.pack("<10f4B", *point, *uv, *uv, *normal, *color, 0))

    def to_bytes(self) -> bytes:
        order = "texture effect kind first_vertex vertex_count first_corner corner_count lightmap"
        keys = [*order.split(), "columns", "rows"]
        faces = (struct.pack("<8i64x2i", *(face.get(k, 0) for k in keys)) for face in self.faces)
        lumps = {
            0: self.entities.encode() + b"\0",
            1: b"".join(self.textures),
            7: b"".join(self.models),
            10: b"".join(self.vertices),
            11: np.array(self.corners, "<i4").tobytes(),
            13: b"".join(faces),
            14: b"".join(self.lightmaps),
        }
        header, body = b"IBSP" + struct.pack("<i", 46), b""
        for number in range(17):
            lump = lumps.get(number, b"")
            header += struct.pack("<ii", 144 + len(body), len(lump))
            body += lump + bytes(-len(lump) % 4)
        return header + body


def floor(x: float, y: float, size: float, z: float = 0) -> list[Point]:
    """Return the points of a square that faces up."""
    return [(x, y, z), (x, y + size, z), (x + size, y + size, z), (x + size, y, z)]
