"""Takes a model from its file's space to Blitz3D's, as a hierarchy or as one mesh."""

import numpy as np

from blitzrt.formats.limits import MAX_ENTITIES, MAX_SURFACES, check_count
from blitzrt.formats.models.description import VERTEX, Floats, Keys, Matrix, Node, Surface
from blitzrt.formats.models.surfaces import check_size, join, join_by_material
from blitzrt.formats.models.transforms import (
    IDENTITY,
    inverse,
    is_identity,
    mirrors,
    world_matrices,
)


def check_model(root: Node) -> None:
    nodes = list(root.walk())
    check_count(len(nodes), MAX_ENTITIES, "nodes")
    surfaces = [surface for node in nodes for surface in node.surfaces]
    check_count(len(surfaces), MAX_SURFACES, "surfaces")
    check_size(
        sum(len(surface.vertices) for surface in surfaces),
        sum(len(surface.triangles) for surface in surfaces),
    )


def posed(surface: Surface, matrices: Matrix) -> Surface:
    """Return a skinned surface as its joints, with these matrices, hold it."""
    assert surface.influences is not None
    blended = np.zeros((len(surface.vertices), 4, 3), np.float32)
    rows = matrices[:, :, :3].astype(np.float32)
    for joints, weights in zip(
        *(surface.influences[f].T for f in ("joints", "weights")), strict=True
    ):
        if weights.any():
            blended += rows.take(joints, axis=0) * weights.reshape(-1, 1, 1)
    vertices = surface.vertices.view(np.uint8).copy().view(VERTEX)
    for field in ("position", "normal"):
        vertices[field] = np.einsum("va,vab->vb", vertices[field], blended[:, :3])
    vertices["position"] += blended[:, 3]
    return Surface(surface.material, vertices, surface.triangles)


def merge(root: Node, axes: Matrix) -> Node:
    """Return one mesh with all the surfaces, those of children first as in Blitz3D."""
    worlds = dict(world_matrices(root))
    pieces = []
    for node, world in reversed(worlds.items()):
        if node.skin and node.skin.places_mesh:
            matrices = node.skin.inverse_binds @ [worlds[joint] for joint in node.skin.joints]
            pieces += [(posed(surface, matrices), axes) for surface in node.surfaces]
        elif node.surfaces:
            matrix = world if axes is IDENTITY else world @ axes
            pieces += [(surface._replace(influences=None), matrix) for surface in node.surfaces]
    return Node(surfaces=join_by_material(pieces, reverse=mirrors(axes)), lacking=root.lacking)


class Conversion:
    """A change of axes. Exact for one that only swaps and mirrors them and scales them alike."""

    def __init__(self, axes: Matrix) -> None:
        self.axes = axes
        self.mirrored = mirrors(axes)
        self.position = axes[:3, :3]
        directions = np.nan_to_num(self.position / np.linalg.norm(self.position, axis=0))
        self.scale = directions**2
        self.rotation = np.identity(4)
        self.rotation[1:, 1:] = -directions if self.mirrored else directions
        # Nodes that show the same mesh still share it afterwards.
        self.surfaces: dict[int, tuple[Surface, Surface]] = {}

    def surface(self, surface: Surface) -> Surface:
        if id(surface) not in self.surfaces:
            converted = join([(surface, self.axes)], reverse=self.mirrored)
            self.surfaces[id(surface)] = surface, converted
        return self.surfaces[id(surface)][1]

    def keys(self, keys: Keys) -> Keys:
        def converted(track: Floats | None, matrix: Matrix) -> Floats | None:
            if track is None:
                return None
            result = track.copy()
            result[:, 1:] = np.einsum("ka,ab->kb", track[:, 1:], matrix)  # `@` would start threads
            return result

        return Keys(*map(converted, keys, (self.position, self.scale, self.rotation)))

    def apply(self, node: Node) -> None:
        node.position = tuple((node.position @ self.position).tolist())
        node.scale = tuple((node.scale @ self.scale).tolist())
        node.rotation = tuple((node.rotation @ self.rotation).tolist())
        node.surfaces = [self.surface(surface) for surface in node.surfaces]
        if node.skin:
            binds = inverse(self.axes) @ node.skin.inverse_binds @ self.axes
            node.skin = node.skin._replace(inverse_binds=binds)
        if node.animation:
            node.animation.sequences[:] = [
                sequence._replace(keys=[self.keys(member) for member in sequence.keys])
                for sequence in node.animation.sequences
            ]


def convert(root: Node, axes: Matrix) -> Node:
    if not is_identity(axes):
        conversion = Conversion(axes)
        for node in root.walk():
            conversion.apply(node)
    return root
