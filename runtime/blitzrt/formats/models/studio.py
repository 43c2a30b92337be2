"""3D Studio files (.3ds): objects in world space, and a keyframer that makes a tree of them."""

import math
import struct
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from blitznative.constants import BB_LIGHT_POINT, BB_LIGHT_SPOT

from blitzrt.formats.models.chunks import Chunk
from blitzrt.formats.models.description import (
    Animation,
    Indices,
    Keys,
    Light,
    Material,
    Matrix,
    Node,
    Pivot,
    Records,
    Sequence,
    Surface,
    Texture,
    Vector,
)
from blitzrt.formats.models.keys import make_track
from blitzrt.formats.models.surfaces import (
    Array,
    Columns,
    checked_indices,
    make_surfaces,
    number_corners,
    smooth_normals,
    split_by_material,
    transform_into,
)
from blitzrt.formats.models.transforms import (
    IDENTITY,
    check_depth,
    cross,
    inverse,
    is_identity,
    local_matrix,
    matrix_from_rows,
    place,
    unit,
)

HEADER = struct.Struct("<HI")
FLOAT_COLOR, BYTE_COLOR = 0x0010, 0x0011
SCENE, OBJECT, MESH, CAMERA = 0x3D3D, 0x4000, 0x4100, 0x4700
LIGHT, SPOT, LIGHT_OFF = 0x4600, 0x4610, 0x4620
POINTS, FACES, FACE_MATERIAL, UVS, SMOOTHING, MESH_MATRIX = range(0x4110, 0x4170, 0x10)
MATERIAL, MATERIAL_NAME, DIFFUSE, TEXTURE_MAP, MAP_FILE = 0xAFFF, 0xA000, 0xA020, 0xA200, 0xA300
KEYFRAMER, KEYFRAMER_HEADER = 0xB000, 0xB00A
ALL_NODES = range(0xB001, 0xB008)
PLACED_NODES = (0xB002, 0xB003, 0xB005, 0xB007)  # meshes, cameras and lights, but not their targets
NODE_HEADER, INSTANCE_NAME, PIVOT, NODE_ID = 0xB010, 0xB011, 0xB013, 0xB030
POSITION_TRACK, ROTATION_TRACK, SCALE_TRACK = 0xB020, 0xB021, 0xB022
TRACKS = (POSITION_TRACK, SCALE_TRACK, ROTATION_TRACK)  # in the order of Keys
NO_PARENT = 0xFFFF


def chunks(outer: Chunk) -> Iterator[tuple[int, Chunk]]:
    return outer.chunks(HEADER, counted=HEADER.size)


def counted_table(chunk: Chunk, kind: str, columns: int) -> Array:
    return chunk.table(kind, columns, *chunk.unpack("<H"))


def read_color(inner: dict[int, Chunk]) -> Vector:
    if FLOAT_COLOR in inner:
        return inner[FLOAT_COLOR].unpack("<3f")
    red, green, blue = inner[BYTE_COLOR].unpack("3B") if BYTE_COLOR in inner else (255, 255, 255)
    return (red / 255, green / 255, blue / 255)


def read_material(outer: Chunk) -> tuple[bytes, Material]:
    inner = dict(chunks(outer))
    name = inner[MATERIAL_NAME].string() if MATERIAL_NAME in inner else b""
    texture_map = dict(chunks(inner[TEXTURE_MAP])) if TEXTURE_MAP in inner else {}
    if MAP_FILE in texture_map and (file := texture_map[MAP_FILE].string()):
        return name, Material(textures=(Texture(file),))
    return name, Material(
        read_color(dict(chunks(inner[DIFFUSE]))) if DIFFUSE in inner else (1, 1, 1)
    )


def split_by_smoothing(columns: Columns, faces: Indices, masks: Indices) -> tuple[Records, Indices]:
    """Give each point a vertex for each mask that meets there, and for each face without one."""
    # Faces without a mask get tags of their own, beyond the numbers of the masks.
    tags, _ = number_corners(masks)
    tags = np.where(masks, tags, np.arange(len(faces), 2 * len(faces), dtype=np.uint32))
    triangles, firsts = number_corners(faces, tags.repeat(3))
    vertices = columns.vertices(faces.take(firsts))
    smooth_normals(vertices, triangles, masks.take(firsts // 3))
    return vertices, triangles


def read_surfaces(inner: dict[int, Chunk], named: dict[bytes, Material]) -> list[Surface]:
    if POINTS not in inner or FACES not in inner:
        return []
    points = counted_table(inner[POINTS], "<f4", 3)
    uvs = np.zeros((len(points), 2), np.float32)
    if UVS in inner:
        given = counted_table(inner[UVS], "<f4", 2)[: len(points)]
        uvs[: len(given), 0] = given[:, 0]
        uvs[: len(given), 1] = 1 - given[:, 1]
    faces = checked_indices(counted_table(inner[FACES], "<u2", 4)[:, :3], len(points))
    materials, choices = [Material()], np.zeros(len(faces), np.uint32)
    masks: Indices = np.ones(len(faces), np.uint32)  # without groups, all is smooth
    for tag, chunk in chunks(inner[FACES]):
        if tag == FACE_MATERIAL:
            materials.append(named.get(chunk.string(), materials[0]))
            choices.put(counted_table(chunk, "<u2", 1), len(materials) - 1)
        elif tag == SMOOTHING:
            masks = np.require(chunk.table("<u4", 1, len(faces)).ravel(), np.uint32, ("C", "A"))
    vertices, faces = split_by_smoothing(Columns(points, uvs=uvs, second_uvs=uvs), faces, masks)
    parts = split_by_material(faces, choices, materials)
    if len(parts) == 1:
        return [Surface(parts[0][0], vertices, faces)] if len(faces) else []
    uvs = vertices["uv"][:, 0]
    return make_surfaces(Columns(vertices["position"], vertices["normal"], None, uvs, uvs), parts)


def aimed(position: Vector, target: Vector) -> Matrix:
    """Z is up in these files, so forward is y until the axes are swapped."""
    forward = unit((target[0] - position[0], target[1] - position[1], target[2] - position[2]))
    right = unit(cross(forward, (0, 0, 1)))
    right = right if any(right) else (1, 0, 0)
    return matrix_from_rows([right, forward, cross(right, forward), position])


def read_light(chunk: Chunk) -> tuple[Light | Pivot, Matrix]:
    position = chunk.unpack("<3f")
    inner = dict(chunks(chunk))
    light = Light(BB_LIGHT_POINT, read_color(inner))
    world = matrix_from_rows([*IDENTITY[:3, :3], position])
    if SPOT in inner:
        target, cone = inner[SPOT].unpack("<3f"), inner[SPOT].unpack("<2f")
        light, world = light._replace(kind=BB_LIGHT_SPOT, cone=cone), aimed(position, target)
    return Pivot() if LIGHT_OFF in inner else light, world


def read_keys(chunk: Chunk, width: int, most: int) -> list[tuple[float, ...]]:
    """Return rows of a frame and its numbers, without the spline settings of each key."""
    (count,) = chunk.unpack("<10xI")
    plain = f"<i2x{width}f"
    size = struct.calcsize(plain)
    if chunk.left == count * size:
        return list(
            struct.iter_unpack(plain, chunk.data[chunk.at : chunk.at + size * min(count, most)])
        )
    rows = []
    for _ in range(min(count, most)):
        frame, settings = chunk.unpack("<iH")
        chunk.skip(4 * (settings & 31).bit_count())
        rows.append((frame, *chunk.unpack(f"<{width}f")))
    return rows


def accumulate_turns(turns: list[tuple[float, ...]]) -> list[tuple[float, ...]]:
    """Each rotation key is an angle about an axis, relative to the key before it."""
    w, x, y, z = 1.0, 0.0, 0.0, 0.0
    rows: list[tuple[float, ...]] = []
    for frame, angle, i, j, k in turns:
        length = math.hypot(i, j, k)
        if length > 1e-6 and math.isfinite(angle):
            cos, sin = math.cos(angle / 2), math.sin(angle / 2) / length
            i, j, k = i * sin, j * sin, k * sin
            w, x, y, z = (
                w * cos - x * i - y * j - z * k,
                w * i + x * cos + y * k - z * j,
                w * j + y * cos + z * i - x * k,
                w * k + z * cos + x * j - y * i,
            )
        rows.append((frame, w, x, y, z))
    return rows


@dataclass
class Item:
    """An object, or a dummy of the keyframer."""

    node: Node
    world: Matrix = field(default_factory=lambda: IDENTITY)
    parent: "Item | None" = None
    depth: int = 1
    pivot: Vector = (0, 0, 0)
    tracks: list[list[tuple[float, ...]]] = field(default_factory=lambda: [[], [], []])

    def keys(self) -> Keys:
        return Keys(*(make_track([np.array(rows)]) if rows else None for rows in self.tracks))


class Reader:
    def __init__(self, most_keys: int) -> None:
        self.most_keys = most_keys
        self.items: dict[Node, Item] = {}
        """In the order in which they last got a parent, which is their order among siblings."""
        self.unplaced: dict[bytes, Item] = {}
        self.frames = 0

    def read_scene(self, outer: Chunk) -> None:
        inner = list(chunks(outer))
        materials = dict(read_material(chunk) for tag, chunk in inner if tag == MATERIAL)
        for tag, chunk in inner:
            if tag == OBJECT:
                self.read_object(chunk, materials)

    def read_object(self, outer: Chunk, materials: dict[bytes, Material]) -> None:
        node = Node(outer.string())
        kinds = dict(chunks(outer))
        if MESH in kinds:
            inner = dict(chunks(kinds[MESH]))
            node.surfaces = read_surfaces(inner, materials)
            placed = MESH_MATRIX in inner
            world = matrix_from_rows(inner[MESH_MATRIX].unpack("<12f")) if placed else IDENTITY
        elif LIGHT in kinds:
            node.role, world = read_light(kinds[LIGHT])
        elif CAMERA in kinds:
            node.role, world = (
                Pivot(),
                aimed(kinds[CAMERA].unpack("<3f"), kinds[CAMERA].unpack("<3f")),
            )
        else:
            return
        place(node, world)
        self.items[node] = self.unplaced[node.name] = Item(node, local_matrix(node))

    def read_keyframer(self, outer: Chunk) -> None:
        by_id: dict[int, Item | None] = {}
        for tag, chunk in chunks(outer):
            if tag == KEYFRAMER_HEADER:
                chunk.skip(2)
                chunk.string()
                (self.frames,) = chunk.unpack("<H")
            elif tag in ALL_NODES:
                inner = dict(chunks(chunk))
                (number,) = inner[NODE_ID].unpack("<H") if NODE_ID in inner else (len(by_id),)
                by_id[number] = self.read_node(inner, by_id) if tag in PLACED_NODES else None

    def read_node(self, inner: dict[int, Chunk], by_id: dict[int, Item | None]) -> Item | None:
        name = inner[NODE_HEADER].string()
        (parent_id,) = inner[NODE_HEADER].unpack("<4xH")
        parent = by_id.get(parent_id)
        if parent is None and parent_id != NO_PARENT:
            return None
        if name == b"$$$DUMMY":
            node = Node(inner[INSTANCE_NAME].string() if INSTANCE_NAME in inner else b"")
            item = Item(node, parent.world if parent else IDENTITY)
        elif name in self.unplaced:
            item = self.items.pop(self.unplaced.pop(name).node)
        else:
            return None
        self.items[item.node] = item
        item.parent, item.depth = parent, parent.depth + 1 if parent else 1
        check_depth(item.depth)
        if PIVOT in inner:
            item.pivot = inner[PIVOT].unpack("<3f")
        item.tracks = [self.track(inner, tag) for tag in TRACKS]
        return item

    def track(self, inner: dict[int, Chunk], tag: int) -> list[tuple[float, ...]]:
        if tag not in inner:
            return []
        rows = read_keys(inner[tag], 4 if tag == ROTATION_TRACK else 3, self.most_keys)
        rows = accumulate_turns(rows) if tag == ROTATION_TRACK else rows
        return [row for row in rows if row[0] <= self.frames]

    def tree(self) -> Node:
        root = Node()
        for node, item in self.items.items():
            (item.parent.node if item.parent else root).children.append(node)
            if item.parent and not all(item.tracks):
                place(node, item.world @ inverse(item.parent.world))
            # Objects are stored as they were in whatever frame the editor showed.
            for part, rows in zip(Keys._fields, item.tracks, strict=True):
                if rows:
                    setattr(node, part, rows[0][1:])
            if node.surfaces:
                to_local = inverse(item.world).copy()
                to_local[3, :3] -= item.pivot
                for surface in () if is_identity(to_local) else node.surfaces:
                    transform_into(surface.vertices, surface.vertices, to_local, reverse=False)
        return root


def read(data: bytes, still: bool) -> Node:
    _, main = next(chunks(Chunk(data, 0, len(data))))
    inner = dict(chunks(main))
    reader = Reader(1 if still else sys.maxsize)
    if SCENE in inner:
        reader.read_scene(inner[SCENE])
    if KEYFRAMER in inner:
        reader.read_keyframer(inner[KEYFRAMER])
    root = reader.tree()
    if KEYFRAMER in inner and not still:
        keys = [Keys(), *(item.keys() for item in reader.items.values())]
        root.animation = Animation([root, *reader.items], [Sequence(reader.frames, keys)])
    return root
