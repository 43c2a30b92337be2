"""DirectX files (.x): frames, meshes, materials, skin weights and animation."""

import numpy as np
from blitznative.constants import BB_JOINTS_PER_VERTEX

from blitzrt.formats import FormatError
from blitzrt.formats.limits import Tally
from blitzrt.formats.models.description import (
    MAX_JOINTS,
    MAX_MEMBERS,
    Animation,
    Indices,
    Keys,
    Material,
    Matrix,
    Node,
    Records,
    Sequence,
    Skin,
    Surface,
    Texture,
)
from blitzrt.formats.models.directx_syntax import DataObject, read_objects
from blitzrt.formats.models.kernels import lib, pointer
from blitzrt.formats.models.keys import make_track
from blitzrt.formats.models.surfaces import (
    Array,
    Columns,
    check_size,
    checked_indices,
    make_influences,
    make_surfaces,
    pooled,
    split_by_material,
)
from blitzrt.formats.models.transforms import (
    IDENTITY,
    decompose,
    inverse,
    matrix_from_rows,
    mirrors,
    place,
    world_matrices,
)

ROTATION_KEYS, SCALE_KEYS, POSITION_KEYS = 0, 1, 2
MATRIX_KEYS = (3, 4)


def counted_rows(numbers: Array, width: int) -> tuple[Array, Array]:
    """Read a count and that many rows. Also return the numbers that follow."""
    count = int(numbers[0])
    if not 0 <= count * width < len(numbers):
        raise FormatError("an array in it is shorter than it says")
    return numbers[1 : 1 + count * width].reshape(count, width), numbers[1 + count * width :]


def read_faces(numbers: Array, index_limit: int) -> tuple[Indices, Indices]:
    """Return triangles, and the face that each is cut from."""
    triangles, faces = np.empty((len(numbers), 3), np.uint32), np.empty(len(numbers), np.uint32)
    face_count, polygons = int(numbers[0]), numbers[1:]
    count = lib.xfile_triangulate(
        pointer(polygons), len(polygons), face_count, index_limit, *map(pointer, (triangles, faces))
    )
    if count < 0:
        raise FormatError("a face in it is damaged")
    return triangles[:count], faces[:count]


def read_matrix(numbers: Array) -> Matrix:
    return matrix_from_rows(numbers[:16].reshape(4, 4)[:, :3])


def read_material(item: DataObject) -> Material:
    red, green, blue, alpha = item.numbers[:4].tolist()
    for child in item.children:
        if child.kind == b"texturefilename" and child.string:
            return Material(alpha=alpha or 1, textures=(Texture(child.string),))
    return Material((red, green, blue), alpha or 1)


def read_attribute(item: DataObject | None, width: int, count: int) -> Array | None:
    """Like Blitz3D, ignore an array that has no row for each vertex."""
    rows = counted_rows(item.numbers, width)[0] if item else None
    return rows if rows is not None and len(rows) == count else None


def read_normals(item: DataObject | None, count: int, triangles: Indices) -> Array | None:
    normals = read_attribute(item, 3, count)
    if item and normals is not None and len(item.numbers) > 1 + normals.size:
        corners, _ = read_faces(item.numbers[1 + normals.size :], count)
        if corners.shape == triangles.shape and not np.array_equal(corners, triangles):
            choices = np.arange(count, dtype=np.uint32)
            choices.put(triangles, corners)
            return normals.take(choices, axis=0)
    return normals


def read_colors(item: DataObject | None, count: int) -> Array | None:
    rows = read_attribute(item, 5, count)
    if rows is None:
        return None
    colors = np.ones((count, 4), np.float32)
    colors[checked_indices(rows[:, 0], count), :3] = rows[:, 1:4]
    return colors


def key_runs(item: DataObject) -> list[tuple[int, Array]]:
    """Return runs of keys, each with its kind."""
    kind = int(item.numbers[0])
    width = 16 if kind in MATRIX_KEYS else 4 if kind == ROTATION_KEYS else 3
    if len(item.numbers) < 4 or item.numbers[3] != width:
        return []
    rows, _ = counted_rows(item.numbers[1:], 2 + width)
    if kind not in MATRIX_KEYS:
        values = np.abs(rows[:, 2:]) if kind == SCALE_KEYS else rows[:, 2:]
        return [(kind, np.concatenate((rows[:, :1], values), axis=1))]
    poses = [decompose(row[2:].reshape(4, 4)) for row in rows]
    kinds = (POSITION_KEYS, SCALE_KEYS, ROTATION_KEYS)
    return [
        (kind, np.column_stack((rows[:, 0], values)))
        for kind, values in zip(kinds, zip(*poses, strict=True), strict=False)
    ]


class Reader:
    def __init__(self, objects: list[DataObject]) -> None:
        self.root = Node()
        self.frames: dict[bytes, Node] = {}
        self.named: dict[tuple[bytes, bytes], DataObject] = {}
        self.meshes: list[tuple[Node, DataObject]] = []
        self.materials: dict[int, Material] = {}
        """By the id of their objects, which may be referred to any number of times."""
        self.members = Tally(MAX_MEMBERS, "members of skins")
        self.vertex_count = self.triangle_count = 0
        waiting = [(self.root, item) for item in reversed(objects)]
        while waiting:
            node, item = waiting.pop()
            self.named[item.kind, item.name] = item
            if item.kind == b"frame":
                child = self.frames[item.name] = Node(item.name)
                node.children.append(child)
                waiting += ((child, inner) for inner in reversed(item.children))
            elif item.kind == b"frametransformmatrix":
                place(node, read_matrix(item.numbers))
            elif item.kind == b"mesh":
                self.meshes.append((node, item))

    def read_materials(self, item: DataObject) -> list[Material]:
        materials = []
        for child in item.children:
            if child.kind == b"material":
                self.named[child.kind, child.name] = child
            if child.kind in (b"material", b""):
                found = self.named.get((b"material", child.name))
                if id(found) not in self.materials:
                    self.materials[id(found)] = read_material(found) if found else Material()
                materials.append(self.materials[id(found)])
        return materials

    def read_weights(self, node: Node, mesh: DataObject, count: int) -> Records | None:
        """Add the mesh's bones to the node's skin."""
        joints, binds, _ = node.skin or Skin([node], IDENTITY[np.newaxis])
        weights, new_binds = [], []
        for item in mesh.children:
            if item.kind == b"skinweights" and item.string in self.frames:
                pairs, rest = counted_rows(item.numbers, 2)
                vertices, amounts = pairs.reshape(2, -1)
                weights.append((vertices, np.full(len(vertices), len(joints)), amounts))
                joints.append(self.frames[item.string])
                new_binds.append(read_matrix(rest))
        if len(joints) > MAX_JOINTS:
            raise FormatError(f"a mesh in it has {MAX_JOINTS:,} bones or more")
        if weights:
            self.members.add(len(joints))
            node.skin = Skin(joints, np.concatenate((binds, new_binds)))
        return make_influences(count, weights, BB_JOINTS_PER_VERTEX) if weights else None

    def read_mesh(self, node: Node, mesh: DataObject) -> list[Surface]:
        inner = {child.kind: child for child in reversed(mesh.children)}
        positions, rest = counted_rows(mesh.numbers, 3)
        count = len(positions)
        triangles, faces = read_faces(rest, count)
        self.vertex_count += count
        self.triangle_count += len(triangles)
        check_size(self.vertex_count, self.triangle_count)
        normals = read_normals(inner.get(b"meshnormals"), count, triangles)
        colors = read_colors(inner.get(b"meshvertexcolors"), count)
        uvs = read_attribute(inner.get(b"meshtexturecoords"), 2, count)
        parts = [(Material(), triangles)]
        listing = inner.get(b"meshmateriallist")
        if listing and (materials := self.read_materials(listing)):
            # Faces beyond the end of the list have the material of its last.
            choices = np.append(0, counted_rows(listing.numbers[1:], 1)[0]).astype(np.uint32)
            parts = split_by_material(triangles, choices.take(faces + 1, mode="clip"), materials)
        return make_surfaces(
            Columns(positions, normals, colors, uvs, uvs),
            parts,
            influences=self.read_weights(node, mesh, count),
            smooth=normals is None,
        )

    def read_animation(self, objects: list[DataObject]) -> Animation:
        """As in Blitz3D, all sets make one sequence, and the file's ticks are frames."""
        runs: dict[tuple[Node, int], list[Array]] = {}
        sets = (item for item in objects if item.kind == b"animationset")
        for animation in (child for item in sets for child in item.children):
            references = [item.name for item in animation.children if not item.kind]
            node = self.frames.get(references[0]) if references else None
            for item in animation.children:
                if node and item.kind == b"animationkey":
                    for kind, run in key_runs(item):
                        runs.setdefault((node, kind), []).append(run)
        members = list(self.root.walk())
        kinds = (POSITION_KEYS, SCALE_KEYS, ROTATION_KEYS)
        keys = [Keys(*(make_track(runs.get((m, kind), ())) for kind in kinds)) for m in members]
        ends = [track[-1, 0] for member in keys for track in member if track is not None]
        return Animation(members, [Sequence(int(max(ends, default=0)), keys)])


def unmirror_skins(root: Node) -> None:
    """Frames lose their mirrors, so a bone's offset that answers one would turn the skin inside
    out. Such a bone is bound where the frames stand."""
    worlds = dict(world_matrices(root))
    for node, world in worlds.items():
        if node.skin:
            for joint, bind in zip(node.skin.joints, node.skin.inverse_binds, strict=True):
                if mirrors(bind):
                    bind[...] = world @ inverse(worlds[joint])


def read(data: bytes, still: bool) -> Node:
    objects = read_objects(data)
    reader = Reader(objects)
    for node, mesh in reader.meshes:
        node.surfaces += reader.read_mesh(node, mesh)
    for node in {node for node, _ in reader.meshes}:
        node.surfaces = pooled(node.surfaces)
    if not still:
        unmirror_skins(reader.root)
        reader.root.animation = reader.read_animation(objects)
    return reader.root
