"""Writes model files."""

import base64
import json
import struct
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Mesh(NamedTuple):
    positions: NDArray[Any]
    normals: NDArray[Any]
    uvs: NDArray[Any]
    triangles: NDArray[Any]


def hills(triangle_count: int, seed: int = 0) -> Mesh:
    """Return a square of rough ground, from 0 to 1, with that many triangles."""
    side = int(np.ceil(np.sqrt(triangle_count / 2))) + 1
    u, v = np.indices((side, side)).reshape(2, -1) / (side - 1)
    heights = np.random.default_rng(seed).random(side * side) / side
    corners = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    triangles = (corners + np.array((0, 1, side, 1, side + 1, side))).reshape(-1, 3)
    normals = np.tile((0.0, 1.0, 0.0), (side * side, 1))
    positions, uvs = np.column_stack((u, heights, v)), np.column_stack((u, v))
    return Mesh(positions, normals, uvs, triangles[:triangle_count])


def floats(*values: Any) -> bytes:
    return b"".join(np.asarray(value, "<f4").tobytes() for value in values)


def integers(*values: Any) -> bytes:
    return b"".join(np.asarray(value, "<i4").tobytes() for value in values)


def shorts(*values: Any) -> bytes:
    return b"".join(np.asarray(value, "<u2").tobytes() for value in values)


# Blitz3D


def b3d_chunk(tag: bytes, *parts: bytes) -> bytes:
    return tag + integers(sum(map(len, parts))) + b"".join(parts)


def b3d_node(name: bytes, *inner: bytes, position: Sequence[float] = (0, 0, 0)) -> bytes:
    return b3d_chunk(b"NODE", name + b"\0", floats(position, (1, 1, 1), (1, 0, 0, 0)), *inner)


def b3d_mesh(mesh: Mesh, brush: int = -1) -> bytes:
    vertices = b3d_chunk(b"VRTS", integers(1, 1, 2), floats(np.hstack(mesh[:3])))
    triangles = b3d_chunk(b"TRIS", integers(brush, mesh.triangles))
    return b3d_chunk(b"MESH", integers(-1), vertices, triangles)


def b3d_brush(texture: bytes, flags: int = 1, fx: int = 0) -> bytes:
    """Return the chunks that give a file one texture, and brush 0 with it."""
    textures = b3d_chunk(b"TEXS", texture + b"\0", integers(flags, 2), floats(0, 0, 1, 1, 0))
    brush = b"brush\0" + floats(1, 1, 1, 1, 0) + integers(1, fx, 0)
    return textures + b3d_chunk(b"BRUS", integers(1), brush)


def b3d_of(*chunks: bytes) -> bytes:
    return b3d_chunk(b"BB3D", integers(1), *chunks)


def b3d_file(mesh: Mesh) -> bytes:
    return b3d_of(b3d_node(b"mesh", b3d_mesh(mesh)))


# 3D Studio


def studio_chunk(tag: int, *parts: bytes) -> bytes:
    return shorts(tag) + integers(6 + sum(map(len, parts))) + b"".join(parts)


def studio_object(name: bytes, mesh: Mesh, *after_faces: bytes) -> bytes:
    faces = np.pad(mesh.triangles, ((0, 0), (0, 1)))
    inner = (
        studio_chunk(0x4110, shorts(len(mesh.positions)), floats(mesh.positions)),
        studio_chunk(0x4140, shorts(len(mesh.uvs)), floats(mesh.uvs)),
        studio_chunk(0x4120, shorts(len(faces), faces), *after_faces),
    )
    return studio_chunk(0x4000, name + b"\0", studio_chunk(0x4100, *inner))


def studio_of(*scene: bytes, keyframer: bytes = b"") -> bytes:
    version = studio_chunk(0x0002, integers(3))
    return studio_chunk(0x4D4D, version, studio_chunk(0x3D3D, *scene), keyframer)


def studio_file(mesh: Mesh) -> bytes:
    """The mesh has fewer than 65,536 triangles, all in one smoothing group."""
    smoothing = studio_chunk(0x4150, integers(np.ones(len(mesh.triangles))))
    return studio_of(studio_object(b"mesh", mesh, smoothing))


# DirectX


def x_text_file(mesh: Mesh) -> bytes:
    def array(rows: NDArray[Any], layout: str) -> str:
        return f"{len(rows)};\n" + ",\n".join(layout % tuple(row) for row in rows.tolist()) + ";\n"

    vector, faces = "%.6f;%.6f;%.6f;", array(mesh.triangles, "3;%d,%d,%d;")
    return (
        f"xof 0303txt 0032\nMesh mesh {{\n{array(mesh.positions, vector)}{faces}"
        f"MeshNormals {{\n{array(mesh.normals, vector)}{faces}}}\n"
        f"MeshTextureCoords {{\n{array(mesh.uvs, '%.6f;%.6f;')}}}\n}}\n"
    ).encode()


def x_binary_file(mesh: Mesh) -> bytes:
    def data_object(kind: bytes, *inner: bytes) -> bytes:
        return shorts(1) + integers(len(kind)) + kind + shorts(10) + b"".join(inner) + shorts(11)

    def array(rows: NDArray[Any]) -> bytes:
        return shorts(6) + integers(1, len(rows)) + shorts(7) + integers(rows.size) + floats(rows)

    polygons = np.pad(mesh.triangles, ((0, 0), (1, 0)), constant_values=3)
    faces = shorts(6) + integers(1 + polygons.size, len(polygons), polygons)
    normals = data_object(b"MeshNormals", array(mesh.normals), faces)
    uvs = data_object(b"MeshTextureCoords", array(mesh.uvs))
    return b"xof 0303bin 0032" + data_object(b"Mesh", array(mesh.positions), faces, normals, uvs)


def x_compressed(file: bytes) -> bytes:
    """Take a text or a binary file."""
    parts, previous = [file[:9] + b"zip" + file[12:16], integers(len(file))], b""
    for start in range(16, len(file), 32768):
        block = file[start : start + 32768]
        packer = zlib.compressobj(wbits=-15, zdict=previous)
        packed = b"CK" + packer.compress(block) + packer.flush()
        parts += [shorts(len(block), len(packed)), packed]
        previous = block
    return b"".join(parts)


# glTF


class Gltf:
    """Fill `document`, with arrays from `accessor`."""

    def __init__(self) -> None:
        self.document: dict[str, Any] = {"asset": {"version": "2.0"}}
        self.buffer = bytearray()

    def add(self, array: str, **entry: Any) -> int:
        self.document.setdefault(array, []).append(entry)
        return len(self.document[array]) - 1

    def view(self, data: bytes) -> int:
        start = len(self.buffer)
        self.buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data))

    def accessor(self, values: Any, kind: str = "f4", **more: Any) -> int:
        rows = np.asarray(values, kind).reshape(len(values), -1)
        component = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}[kind]
        shape = {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}")
        entry = {"componentType": component, "type": shape, "count": len(rows), **more}
        return self.add("accessors", bufferView=self.view(rows.tobytes()), **entry)

    def primitive(self, mesh: Mesh, **more: Any) -> dict[str, Any]:
        names = ("POSITION", "NORMAL", "TEXCOORD_0")
        attributes = dict(zip(names, map(self.accessor, mesh[:3]), strict=True))
        indices = self.accessor(np.ravel(mesh.triangles), "u4")
        return {"attributes": attributes, "indices": indices, **more}

    def embedded_buffer(self) -> dict[str, Any]:
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.buffer).decode()
        return {"byteLength": len(self.buffer), "uri": uri}

    def glb(self) -> bytes:
        text = json.dumps({**self.document, "buffers": [{"byteLength": len(self.buffer)}]}).encode()
        text += b" " * (-len(text) % 4)
        body = integers(len(text)) + b"JSON" + text + integers(len(self.buffer)) + b"BIN\0"
        return b"glTF" + integers(2, 12 + len(body) + len(self.buffer)) + body + self.buffer


def glb_file(mesh: Mesh) -> bytes:
    gltf = Gltf()
    node = gltf.add("nodes", mesh=gltf.add("meshes", primitives=[gltf.primitive(mesh)]))
    gltf.document["scene"] = gltf.add("scenes", nodes=[node])
    return gltf.glb()


# Quake II


def md2_file(mesh: Mesh, offsets: Sequence[Sequence[float]] = ((0, 0, 0),)) -> bytes:
    """Positions are from 0 to 1, in the file's axes. Each frame moves them by its offset."""
    points = np.pad(np.rint(mesh.positions * 255), ((0, 0), (0, 1))).astype("u1").tobytes()
    frames = [floats([1 / 255] * 3, offset) + bytes(16) + points for offset in offsets]
    uvs, faces = shorts(mesh.uvs * 256), shorts(np.tile(mesh.triangles, 2))
    counts = (0, len(mesh.positions), len(mesh.uvs), len(mesh.triangles), 1, len(frames))
    starts = np.cumsum((68, 0, len(uvs), len(faces), len(frames) * len(frames[0]), 8))
    header = struct.pack("<4s16i", b"IDP2", 8, 256, 256, len(frames[0]), *counts, *starts)
    return header + uvs + faces + b"".join(frames) + bytes(8)  # no drawing commands
