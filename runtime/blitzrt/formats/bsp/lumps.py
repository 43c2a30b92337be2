"""The layout of a level file: a directory of 17 lumps, each an array of records."""

import struct
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from blitzrt.formats import FormatError

HEADER = struct.Struct("<4si34i")
VERSION = 46
LIGHTMAP_SIZE = 128

TEXTURE = np.dtype([("name", "S64"), ("flags", "<i4"), ("contents", "<i4")])
MODEL = np.dtype(
    [("bounds", "<f4", 6), ("first_face", "<i4"), ("face_count", "<i4"), ("brushes", "<i4", 2)]
)
VERTEX = np.dtype(
    [
        ("position", "<f4", 3),
        ("uv", "<f4", 2),
        ("lightmap_uv", "<f4", 2),
        ("normal", "<f4", 3),
        ("color", "u1", 4),
    ]
)
FACE = np.dtype(
    [
        ("texture", "<i4"),
        ("effect", "<i4"),
        ("kind", "<i4"),
        ("first_vertex", "<i4"),
        ("vertex_count", "<i4"),
        ("first_corner", "<i4"),
        ("corner_count", "<i4"),
        ("lightmap", "<i4"),
        ("projection", "V64"),
        ("columns", "<i4"),
        ("rows", "<i4"),
    ]
)
CORNER = np.dtype("<i4")
LIGHTMAP = np.dtype(("u1", (LIGHTMAP_SIZE, LIGHTMAP_SIZE, 3)))

Records = NDArray[np.void]


@dataclass(frozen=True)
class Lumps:
    """Views of the file's bytes. No index in them has been checked."""

    entities: bytes
    textures: Records
    models: Records
    vertices: Records
    corners: NDArray[np.int32]
    """Three to a triangle, each counted from its face's first vertex."""
    faces: Records
    lightmaps: NDArray[np.uint8]


def read_lumps(data: bytes) -> Lumps:
    if len(data) < HEADER.size or not data.startswith(b"IBSP"):
        raise FormatError("not a Quake 3 level")
    _, version, *directory = HEADER.unpack_from(data)
    if version != VERSION:
        raise FormatError(f"a level of version {version}; only Quake 3's {VERSION} can be read")
    lumps = []
    for number, (offset, length) in enumerate(zip(directory[::2], directory[1::2], strict=True)):
        if length and not 0 <= offset < offset + length <= len(data):
            raise FormatError(f"lump {number} lies outside the file")
        lumps.append(memoryview(data)[offset : offset + length])
    return Lumps(
        entities=bytes(lumps[0]),
        textures=records(lumps[1], TEXTURE),
        models=records(lumps[7], MODEL),
        vertices=records(lumps[10], VERTEX),
        corners=records(lumps[11], CORNER),
        faces=records(lumps[13], FACE),
        lightmaps=records(lumps[14], LIGHTMAP),
    )


def records(lump: memoryview, layout: np.dtype[Any]) -> NDArray[Any]:
    return np.frombuffer(lump, layout, len(lump) // layout.itemsize)


def to_blitz_axes(*quake: Any) -> tuple[Any, Any, Any]:
    """Return x, y and z for numbers or arrays along Quake's forward, left and up axes."""
    forward, left, up = quake
    return -left, up, forward
