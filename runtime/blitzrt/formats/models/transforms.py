"""Between a node's position, scale and rotation, and its matrix."""

import math
from collections.abc import Iterator

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.models.description import MAX_DEPTH, Matrix, Node, Rotation, Vector

IDENTITY: Matrix = np.identity(4)
IDENTITY.flags.writeable = False


def matrix_from_rows(rows: object) -> Matrix:
    """Take the three axes, and maybe the origin, as rows of three numbers."""
    given = np.reshape(np.asarray(rows), (-1, 3))
    matrix = IDENTITY.copy()
    matrix[: len(given), :3] = given
    return matrix


def is_identity(matrix: Matrix) -> bool:
    return matrix is IDENTITY or bool((matrix == IDENTITY).all())


def mirrors(matrix: Matrix) -> bool:
    i, j, k = matrix[:3, :3].tolist()
    return dot(i, cross(j, k)) < 0


def inverse(matrix: Matrix) -> Matrix:
    """A matrix that flattens space has no inverse, and gets the identity."""
    try:
        return np.asarray(np.linalg.inv(matrix), np.float64)
    except np.linalg.LinAlgError:
        return IDENTITY


def local_matrix(node: Node) -> Matrix:
    w, x, y, z = node.rotation
    if (node.position, node.scale, x, y, z) == ((0, 0, 0), (1, 1, 1), 0, 0, 0):
        return IDENTITY
    two = 2 / (w * w + x * x + y * y + z * z or 1)
    a, b, c = node.scale
    return np.array(
        [
            (
                a - a * two * (y * y + z * z),
                a * two * (x * y - w * z),
                a * two * (x * z + w * y),
                0,
            ),
            (
                b * two * (x * y + w * z),
                b - b * two * (x * x + z * z),
                b * two * (y * z - w * x),
                0,
            ),
            (
                c * two * (x * z - w * y),
                c * two * (y * z + w * x),
                c - c * two * (x * x + y * y),
                0,
            ),
            (*node.position, 1),
        ]
    )


def world_matrices(root: Node) -> Iterator[tuple[Node, Matrix]]:
    """Yield every node with its matrix, each before its children, and the last child first."""
    waiting = [(root, IDENTITY)]
    while waiting:
        node, outer = waiting.pop()
        local = local_matrix(node)
        world = outer if local is IDENTITY else local @ outer
        yield node, world
        waiting += ((child, world) for child in node.children)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise FormatError(f"its objects are nested more than {MAX_DEPTH:,} deep")


def place(node: Node, matrix: Matrix, *, keep_mirror: bool = False) -> None:
    node.position, node.scale, node.rotation = decompose(matrix, keep_mirror=keep_mirror)


def decompose(matrix: Matrix, *, keep_mirror: bool = False) -> tuple[Vector, Vector, Rotation]:
    """Shear is lost, and so is a reflection unless asked for, as in Blitz3D."""
    i, j, k, origin = matrix[:, :3].tolist()
    sign = -1 if keep_mirror and mirrors(matrix) else 1
    scale = (sign * math.hypot(*i), math.hypot(*j), math.hypot(*k))
    return tuple(origin), scale, rotation_facing(k, j)


def rotation_facing(forward: Vector, up: Vector) -> Rotation:
    """Return the rotation that takes z to `forward`, and y as near to `up` as it then can."""
    k = unit(forward)
    i = unit(cross(up, k))
    if not any(i):
        return (1, 0, 0, 0)
    j = cross(k, i)
    # Each of these is the rotation times one of its own parts. The largest is the most exact.
    multiples = (
        (1 + i[0] + j[1] + k[2], k[1] - j[2], i[2] - k[0], j[0] - i[1]),
        (k[1] - j[2], 1 + i[0] - j[1] - k[2], j[0] + i[1], i[2] + k[0]),
        (i[2] - k[0], j[0] + i[1], 1 - i[0] + j[1] - k[2], k[1] + j[2]),
        (j[0] - i[1], i[2] + k[0], k[1] + j[2], 1 - i[0] - j[1] + k[2]),
    )
    w, x, y, z = multiples[max(range(4), key=lambda part: multiples[part][part])]
    length = math.hypot(w, x, y, z)
    return (w / length, x / length, y / length, z / length)


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(vector: Vector) -> Vector:
    length = math.hypot(*vector) or 1
    return (vector[0] / length, vector[1] / length, vector[2] / length)
