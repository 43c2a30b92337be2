"""Quake II models (.md2): one mesh, with a packed position and normal per point and frame."""

import numpy as np

from blitzrt.formats import FormatError
from blitzrt.formats.models.chunks import Chunk
from blitzrt.formats.models.description import Floats, Material, Node, Surface, VertexKeys
from blitzrt.formats.models.surfaces import Columns, checked_indices, number_corners

AXES = (1, 2, 0)
"""Which of the file's axes are Blitz3D's x, y and z."""
FRAME_HEADER_SIZE = 40

# The 162 directions that the format's normal indices stand for, in ten-thousandths.
DIRECTIONS = """
-5257,0,8507 -4429,2389,8642 -2952,0,9554 -3090,5000,8090 -1625,2629,9511 0,0,10000 0,8507,5257
-1476,7166,6817 1476,7166,6817 0,5257,8507 3090,5000,8090 5257,0,8507 2952,0,9554 4429,2389,8642
1625,2629,9511 -6817,1476,7166 -8090,3090,5000 -5878,4253,6882 -8507,5257,0 -8642,4429,2389
-7166,6817,1476 -6882,5878,4253 -5000,8090,3090 -2389,8642,4429 -4253,6882,5878 -7166,6817,-1476
-5000,8090,-3090 -5257,8507,0 0,8507,-5257 -2389,8642,-4429 0,9554,-2952 -2629,9511,-1625 0,10000,0
0,9554,2952 -2629,9511,1625 2389,8642,4429 2629,9511,1625 5000,8090,3090 2389,8642,-4429
2629,9511,-1625 5000,8090,-3090 8507,5257,0 7166,6817,1476 7166,6817,-1476 5257,8507,0
4253,6882,5878 8642,4429,2389 6882,5878,4253 8090,3090,5000 6817,1476,7166 5878,4253,6882
9554,2952,0 10000,0,0 9511,1625,2629 8507,-5257,0 9554,-2952,0 8642,-4429,2389 9511,-1625,2629
8090,-3090,5000 6817,-1476,7166 8507,0,5257 8642,4429,-2389 8090,3090,-5000 9511,1625,-2629
5257,0,-8507 6817,1476,-7166 6817,-1476,-7166 8507,0,-5257 8090,-3090,-5000 8642,-4429,-2389
9511,-1625,-2629 1476,7166,-6817 3090,5000,-8090 4253,6882,-5878 4429,2389,-8642 5878,4253,-6882
6882,5878,-4253 -1476,7166,-6817 -3090,5000,-8090 0,5257,-8507 -5257,0,-8507 -4429,2389,-8642
-2952,0,-9554 -1625,2629,-9511 0,0,-10000 2952,0,-9554 1625,2629,-9511 -4429,-2389,-8642
-3090,-5000,-8090 -1625,-2629,-9511 0,-8507,-5257 -1476,-7166,-6817 1476,-7166,-6817 0,-5257,-8507
3090,-5000,-8090 4429,-2389,-8642 1625,-2629,-9511 2389,-8642,-4429 5000,-8090,-3090
4253,-6882,-5878 7166,-6817,-1476 6882,-5878,-4253 5878,-4253,-6882 0,-9554,-2952 0,-10000,0
2629,-9511,-1625 0,-8507,5257 0,-9554,2952 2389,-8642,4429 2629,-9511,1625 5000,-8090,3090
7166,-6817,1476 5257,-8507,0 -2389,-8642,-4429 -5000,-8090,-3090 -2629,-9511,-1625 -8507,-5257,0
-7166,-6817,-1476 -7166,-6817,1476 -5257,-8507,0 -5000,-8090,3090 -2389,-8642,4429 -2629,-9511,1625
-8642,-4429,2389 -8090,-3090,5000 -6882,-5878,4253 -6817,-1476,7166 -4429,-2389,8642
-5878,-4253,6882 -3090,-5000,8090 -1476,-7166,6817 -4253,-6882,5878 -1625,-2629,9511 4429,-2389,8642
1625,-2629,9511 3090,-5000,8090 1476,-7166,6817 0,-5257,8507 4253,-6882,5878 5878,-4253,6882
6882,-5878,4253 -9554,2952,0 -9511,1625,2629 -10000,0,0 -8507,0,5257 -9554,-2952,0 -9511,-1625,2629
-8642,4429,-2389 -9511,1625,-2629 -8090,3090,-5000 -8642,-4429,-2389 -9511,-1625,-2629
-8090,-3090,-5000 -6817,1476,-7166 -6817,-1476,-7166 -8507,0,-5257 -6882,5878,-4253 -5878,4253,-6882
-4253,6882,-5878 -4253,-6882,-5878 -5878,-4253,-6882 -6882,-5878,-4253
"""
NORMALS: Floats = np.zeros((256, 3), np.float32)
NORMALS[:162] = np.array([row.split(",") for row in DIRECTIONS.split()], float)[:, AXES] / 10_000


def read(data: bytes, _still: bool) -> Node:
    header = Chunk(data, 0, len(data)).unpack("<8x15I")
    width, height, _, _, point_count, uv_count, triangle_count, _, frame_count = header[:9]
    uvs_at, triangles_at, frames_at = header[10:13]
    if frame_count == 0:
        raise FormatError("it has no frames")
    uvs = Chunk(data, uvs_at, len(data)).table("<i2", 2, uv_count)
    faces = Chunk(data, triangles_at, len(data)).table("<u2", 6, triangle_count)
    frame_size = FRAME_HEADER_SIZE + 4 * point_count
    rows = Chunk(data, frames_at, len(data)).table("u1", frame_size, frame_count)
    packings = rows[:, :24].copy().view("<f4").reshape(frame_count, 2, 3)
    frames = rows[:, FRAME_HEADER_SIZE:].reshape(frame_count, point_count, 4)

    corner_points = checked_indices(faces[:, :3], point_count)
    corner_uvs = checked_indices(faces[:, 3:], uv_count)
    triangles, firsts = number_corners(corner_points, corner_uvs)
    points = corner_points.take(firsts)
    first = frames[0].take(points, axis=0)
    vertices = Columns(
        (first[:, :3] * packings[0, 0] + packings[0, 1]).take(AXES, axis=1),
        NORMALS.take(first[:, 3], axis=0),
        uvs=uvs.take(corner_uvs.take(firsts), axis=0) / (width or 1, height or 1),
    ).vertices()
    return Node(
        surfaces=[Surface(Material(), vertices, triangles.take((0, 2, 1), axis=1))],
        vertex_keys=VertexKeys(frames, packings, AXES, points, NORMALS),
    )
