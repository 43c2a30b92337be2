"""The plain description of a model that every reader produces and the builder turns into entities.

Rotations are (w, x, y, z) in Blitz3D's sense, the conjugate of the textbook quaternion. Matrices
are 4 x 4 and take row vectors: their rows are the x, y and z axes and the origin.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
from blitznative.constants import BB_MAX_TRIANGLES, BB_MAX_VERTICES, BB_TEXTURE_BLEND_MULTIPLY
from numpy.typing import NDArray

from blitzrt.formats.models.kernels import dtype_of, lib

Vector: TypeAlias = tuple[float, float, float]
Rotation: TypeAlias = tuple[float, float, float, float]
Matrix: TypeAlias = NDArray[np.float64]
Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.uint32]
Records: TypeAlias = NDArray[np.void]

MAX_VERTICES = BB_MAX_VERTICES
MAX_TRIANGLES = BB_MAX_TRIANGLES
MAX_DEPTH = lib.XFILE_MAX_DEPTH  # and of every other format
MAX_MEMBERS = 1_000_000
"""Of all skins together, and of all sequences: each can name every node once more."""

VERTEX = dtype_of("MeshVertex")
INFLUENCE = dtype_of("MeshInfluence")
DISPLACEMENT = np.dtype([("vertex", "i4"), ("position", "f4", 3), ("normal", "f4", 3)])
MAX_JOINTS = int(np.iinfo(INFLUENCE["joints"].base).max) + 1


class Texture(NamedTuple):
    """A picture, and the arguments of the commands that would lay it on a surface."""

    name: bytes
    """A path as the model's author wrote it; with `data`, a suffix for the model's own path."""
    data: bytes | None = None
    flags: int = 0
    blend: int = BB_TEXTURE_BLEND_MULTIPLY
    position: tuple[float, float] = (0, 0)
    scale: tuple[float, float] = (1, 1)
    degrees: float = 0
    own_alpha: bool = False
    """Whether flags 2 and 4 go by the picture's alpha alone, and never by its colours."""
    alpha_cutoff: float = 0.5
    """The alpha below which the file wants flag 4 to cut. Only physical lighting obeys it."""


class Physical(NamedTuple):
    """What only physical lighting shows of a material."""

    roughness: float
    metallic: float
    emission: Vector = (0, 0, 0)
    """Linear."""
    maps: tuple[Texture | None, ...] = ()
    """In the order of BBMapKind. One that lies inside the model has empty `data`, until needed."""
    normal_scale: float = 1
    occlusion_strength: float = 1
    alpha_cutoff: float = 0.5
    fx: int = 0


class Material(NamedTuple):
    """A brush."""

    color: Vector = (1, 1, 1)
    alpha: float = 1
    shininess: float = 0
    blend: int = 0
    fx: int = 0
    textures: tuple[Texture | None, ...] = ()
    physical: Physical | None = None


class Surface(NamedTuple):
    material: Material
    vertices: Records
    """Of VERTEX."""
    triangles: Indices
    """Shaped (count, 3), and all within `vertices`."""
    influences: Records | None = None
    """An INFLUENCE for each vertex, in a node that has a skin."""
    displacements: tuple[Records, ...] = ()
    """For each of the node's morph targets, a DISPLACEMENT for each vertex that it changes."""


class MorphTarget(NamedTuple):
    name: bytes
    weight: float


class Skin(NamedTuple):
    joints: list["Node"]
    """The first is the skinned node itself, which vertices without weights follow."""
    inverse_binds: Matrix
    """For each joint, the matrix from the vertices' space to the joint's."""
    places_mesh: bool = False
    """Whether the joints, and not the node, say where the vertices are in a merged mesh too."""


class VertexKeys(NamedTuple):
    """Key frames for the vertices of a node's only surface."""

    frames: NDArray[np.uint8]
    """Shaped (frames, points, 4): x, y, z and the index of a normal."""
    packings: Floats
    """Shaped (frames, 2, 3): the scale and then the offset of x, y and z."""
    axes: tuple[int, int, int]
    """Which of a point's coordinates are the model's x, y and z."""
    points: Indices
    """The point of each vertex."""
    normals: Floats
    """Shaped (256, 3)."""


class Light(NamedTuple):
    """Shines along its node's z axis."""

    kind: int
    """BB_LIGHT_DIRECTIONAL, BB_LIGHT_POINT or BB_LIGHT_SPOT."""
    color: Vector = (1, 1, 1)
    range: float = 1000
    cone: tuple[float, float] = (0, 90)


class Camera(NamedTuple):
    """Looks along its node's z axis."""

    zoom: float
    near: float
    far: float


class Pivot(NamedTuple):
    """Only a place."""


class Keys(NamedTuple):
    """Each track is None, or rows of a frame and a value, in order. Two at one frame are a step."""

    position: Floats | None = None
    scale: Floats | None = None
    rotation: Floats | None = None


class WeightKeys(NamedTuple):
    """Rows of a frame and a weight, at least one, for a morph target of a member."""

    member: int
    target: int
    rows: Floats


class Sequence(NamedTuple):
    length: int
    keys: list[Keys]
    """For each member of the animation."""
    name: bytes = b""
    weights: tuple[WeightKeys, ...] = ()


class Animation(NamedTuple):
    members: list["Node"]
    sequences: list[Sequence]


@dataclass(eq=False, slots=True)
class Node:
    """An entity. A model is its root node, which is always a mesh."""

    name: bytes = b""
    position: Vector = (0, 0, 0)
    scale: Vector = (1, 1, 1)
    rotation: Rotation = (1, 0, 0, 0)
    role: Light | Camera | Pivot | None = None
    """None for a mesh, which may have no surfaces."""
    children: list["Node"] = field(default_factory=list)
    surfaces: list[Surface] = field(default_factory=list)
    material: Material | None = None
    """The entity's own brush."""
    skin: Skin | None = None
    morph_targets: tuple[MorphTarget, ...] = ()
    vertex_keys: VertexKeys | None = None
    animation: Animation | None = None
    lacking: tuple[str, ...] = ()
    """Of a root: the extensions that its file requires, and that it was read without."""

    def walk(self) -> Iterator["Node"]:
        """Yield this node and all below it, each before its children."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)

    def textures(self) -> list[Texture]:
        """Return the distinct textures of this node and all below it."""
        found: dict[Texture | None, None] = {}
        for node in self.walk():
            for material in (node.material, *(surface.material for surface in node.surfaces)):
                found.update(dict.fromkeys(material.textures if material else ()))
        return [texture for texture in found if texture]
