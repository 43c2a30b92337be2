"""Writes Quake 3 levels. Positions are in Quake's axes, with z up."""

import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

POLYGON, PATCH, MESH, BILLBOARD = 1, 2, 3, 4
UNIT_SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))
WHITE = (255, 255, 255)
TOWN_TEXTURES = 40
BLOCK = 512  # the side of four houses with their floor tiles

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

    def quad(self, points: Sequence[Point], color: Point = WHITE, **fields: int) -> None:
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
        self._face(points, uvs, (0, 0, 1), WHITE, layout | fields)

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


def town(face_count: int) -> LevelWriter:
    """Return a level of houses on floor tiles, with the proportions of a real one.

    It has 40 textures, a lightmap for each 250 faces, a light for each 100 and a patch for each 25.
    """
    writer, random = LevelWriter(), np.random.default_rng(0)
    for number in range(TOWN_TEXTURES):
        writer.texture(f"textures/town/{number}")
    for _ in range(math.ceil(face_count / 250)):
        writer.lightmap(random.integers(0, 256, (128, 128, 3)))

    def look() -> dict[str, int]:
        texture = int(random.integers(TOWN_TEXTURES))
        return {"texture": texture, "lightmap": len(writer.faces) // 250}

    blocks = face_count // 25
    for block in range(blocks):
        x, y = (BLOCK * place for place in divmod(block, math.isqrt(blocks)))
        for lot_x, lot_y in UNIT_SQUARE:
            left, near = x + lot_x * BLOCK / 2, y + lot_y * BLOCK / 2
            height = random.uniform(64, 320)
            roof = floor(left + 32, near + 32, random.uniform(64, 128), height)
            writer.quad(floor(left, near, BLOCK / 2), WHITE, **look())
            writer.quad(roof, WHITE, **look())
            for a, b in zip(roof, [*roof[1:], roof[0]], strict=True):
                writer.quad([b, a, (a[0], a[1], 0), (b[0], b[1], 0)], WHITE, **look())
        mound = [
            [(x + 170 + 40 * i, y + 170 + 40 * j, 90 * (i == j == 1)) for i in range(3)]
            for j in range(3)
        ]
        writer.patch(mound, **look())
        if block % 4 == 0:
            writer.entity(classname="light", origin=f"{x} {y} 200", light=100, _color="1 0.9 0.7")
    return writer
