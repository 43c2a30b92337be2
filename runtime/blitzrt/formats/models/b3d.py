"""Blitz3D's own format: chunks of textures, brushes and nested nodes."""

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from blitznative.constants import BB_MAX_LAYERS

from blitzrt.formats import FormatError
from blitzrt.formats.limits import Tally
from blitzrt.formats.models.chunks import Chunk
from blitzrt.formats.models.description import (
    MAX_JOINTS,
    MAX_MEMBERS,
    Animation,
    Keys,
    Material,
    Node,
    Pivot,
    Sequence,
    Skin,
    Texture,
)
from blitzrt.formats.models.keys import make_track
from blitzrt.formats.models.surfaces import (
    Array,
    Columns,
    Part,
    make_influences,
    make_surfaces,
)
from blitzrt.formats.models.transforms import check_depth, inverse, world_matrices

HEADER = struct.Struct("<4si")
BONES_PER_VERTEX = 4
HAS_NORMALS, HAS_COLORS = 1, 2
KEY_WIDTHS = (3, 3, 4)  # position, scale and rotation, each present if its bit is set
ANIMATION_TAGS = (b"BONE", b"KEYS", b"ANIM")
NO_VERTICES = Columns(np.empty((0, 3)))


def chunks(outer: Chunk) -> Iterator[tuple[bytes, Chunk]]:
    return outer.chunks(HEADER, counted=0)


@dataclass
class Mesh:
    """A mesh whose bones are still to come."""

    columns: Columns = NO_VERTICES
    has_normals: bool = False
    parts: list[Part] = field(default_factory=list)
    bones: list[Node] = field(default_factory=list)
    weights: list[tuple[Array, Array, Array]] = field(default_factory=list)


@dataclass
class OpenNode:
    node: Node
    chunks: Iterator[tuple[bytes, Chunk]]
    mesh: Mesh | None
    """Its own, or else the nearest one above, which is what its weights belong to."""
    has_mesh: bool = False
    frames: int = 0
    keys: dict[int, list[bytes]] = field(default_factory=dict)
    """By their flags. Some exporters write a chunk for every key."""


class Reader:
    def __init__(self, ignored: tuple[bytes, ...]) -> None:
        self.ignored = ignored
        self.textures: list[Texture] = []
        self.materials: list[Material] = []
        self.keys: dict[Node, Keys] = {}
        """Those that no animation has taken yet."""
        self.members = Tally(MAX_MEMBERS, "members of skins and sequences")

    def read_textures(self, chunk: Chunk) -> None:
        while chunk.left:
            name = chunk.string()
            flags, blend, u, v, u_scale, v_scale, angle = chunk.unpack("<2i5f")
            # The file holds what is done to the coordinates; commands say what the picture does.
            scale = (1 / (u_scale or 1), 1 / (v_scale or 1))
            self.textures.append(
                Texture(name, None, flags & 0x1FFFF, blend, (-u, -v), scale, -math.degrees(angle))
            )

    def read_brushes(self, chunk: Chunk) -> None:
        (layer_count,) = chunk.unpack("<I")
        while chunk.left:
            chunk.string()
            red, green, blue, alpha, shininess, blend, fx = chunk.unpack("<5f2i")
            indices = chunk.unpack(f"<{layer_count}i")[:BB_MAX_LAYERS]
            layers = [self.textures[index] if index >= 0 else None for index in indices]
            while layers and layers[-1] is None:
                layers.pop()
            material = Material((red, green, blue), alpha, shininess, blend, fx, tuple(layers))
            self.materials.append(material)

    def read_material(self, chunk: Chunk) -> Material | None:
        (index,) = chunk.unpack("<i")
        return self.materials[index] if index >= 0 else None

    def read_mesh(self, outer: Chunk) -> Mesh:
        mesh = Mesh()
        for tag, chunk in chunks(outer):
            if tag == b"VRTS":
                mesh.columns, mesh.has_normals = read_vertices(chunk)
            elif tag == b"TRIS":
                material = self.read_material(chunk) or Material()
                mesh.parts.append((material, chunk.table("<u4", 3)))
        return mesh

    def read_node(self, outer: Chunk) -> Node:
        root = open_node(outer, None)
        path = [root]
        while path:
            current = path[-1]
            for tag, chunk in current.chunks:
                if tag == b"NODE":
                    path.append(open_node(chunk, current.mesh))
                    check_depth(len(path))
                    current.node.children.append(path[-1].node)
                    break
                if tag not in self.ignored:
                    self.read_into(current, tag, chunk)
            else:
                self.close_node(path.pop())
        return root.node

    def read_into(self, current: OpenNode, tag: bytes, chunk: Chunk) -> None:
        if tag == b"MESH":
            current.node.material = self.read_material(chunk)
            current.mesh, current.has_mesh = self.read_mesh(chunk), True
        elif tag == b"BONE" and not current.has_mesh:
            current.node.role = Pivot()
            if current.mesh:
                read_bone(chunk, current.node, current.mesh)
        elif tag == b"KEYS":
            (flags,) = chunk.unpack("<i")
            current.keys.setdefault(flags & 7, []).append(chunk.data[chunk.at : chunk.end])
        elif tag == b"ANIM":
            _, current.frames = chunk.unpack("<2i")

    def close_node(self, current: OpenNode) -> None:
        node, mesh = current.node, current.mesh if current.has_mesh else None
        if current.keys:
            self.keys[node] = read_keys(current.keys)
        members = list(node.walk()) if current.frames or (mesh and mesh.bones) else []
        self.members.add(len(members))
        if mesh:
            influences = None
            if mesh.bones:
                members = [node, *mesh.bones]
                worlds = dict(world_matrices(node))
                node.skin = Skin(members, np.array([inverse(worlds[bone]) for bone in members]))
                influences = make_influences(mesh.columns.count, mesh.weights, BONES_PER_VERTEX)
            node.surfaces = make_surfaces(
                mesh.columns, mesh.parts, influences=influences, smooth=not mesh.has_normals
            )
        if members:
            keys = [self.keys.pop(member, Keys()) for member in members]
            node.animation = Animation(members, [Sequence(current.frames, keys)])


def open_node(chunk: Chunk, mesh: Mesh | None) -> OpenNode:
    name = chunk.string()
    numbers = chunk.unpack("<10f")
    return OpenNode(Node(name, numbers[:3], numbers[3:6], numbers[6:]), chunks(chunk), mesh)


def read_vertices(chunk: Chunk) -> tuple[Columns, bool]:
    """Also return whether they come with normals."""
    flags, set_count, set_size = chunk.unpack("<3I")
    if set_count > BB_MAX_LAYERS or set_size > 4:
        raise FormatError("its vertices have too many texture coordinates")
    colors_at = 6 if flags & HAS_NORMALS else 3
    sets_at = colors_at + (4 if flags & HAS_COLORS else 0)
    rows = chunk.table("<f4", sets_at + set_count * set_size)
    sets = [rows[:, sets_at + n * set_size :][:, : min(set_size, 2)] for n in range(set_count)]
    if set_size < 2:
        sets = [np.pad(uvs, ((0, 0), (0, 2 - set_size))) for uvs in sets]
    normals = rows[:, 3:6] if flags & HAS_NORMALS else None
    colors = rows[:, colors_at:sets_at] if flags & HAS_COLORS else None
    return Columns(rows[:, :3], normals, colors, *sets[:2]), normals is not None


def read_bone(chunk: Chunk, bone: Node, mesh: Mesh) -> None:
    mesh.bones.append(bone)
    if len(mesh.bones) >= MAX_JOINTS:
        raise FormatError(f"a mesh in it has {MAX_JOINTS:,} bones or more")
    rows = chunk.table("<u4", 2)
    joints = np.full(len(rows), len(mesh.bones), np.uint16)
    mesh.weights.append((rows[:, 0], joints, rows[:, 1].view("<f4")))


def read_keys(chunks_by_flags: dict[int, list[bytes]]) -> Keys:
    tracks: list[list[Array]] = [[], [], []]
    for flags, parts in chunks_by_flags.items():
        widths = [width if flags >> bit & 1 else 0 for bit, width in enumerate(KEY_WIDTHS)]
        rows = np.frombuffer(b"".join(parts), "<f4").reshape(-1, 1 + sum(widths))
        frames, at = rows[:, :1].view("<i4"), 1
        for track, width in zip(tracks, widths, strict=True):
            if width:
                values = rows[:, at : at + width]
                track.append(np.concatenate((frames, values), axis=1, dtype=np.float32))
            at += width
    return Keys(*map(make_track, tracks))


def read(data: bytes, still: bool) -> Node:
    _, body = next(chunks(Chunk(data, 0, len(data))))
    body.skip(4)  # the version
    reader = Reader(ANIMATION_TAGS if still else ())
    roots = []
    for tag, chunk in chunks(body):
        if tag == b"TEXS":
            reader.read_textures(chunk)
        elif tag == b"BRUS":
            reader.read_brushes(chunk)
        elif tag == b"NODE":
            roots.append(reader.read_node(chunk))
    if not roots:
        raise FormatError("it has no node")
    root = roots[0] if len(roots) == 1 else Node(children=roots)
    root.role = None
    return root
