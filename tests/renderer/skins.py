"""A skinned model whose pose is easy to work out."""

import numpy as np
from tools.media.models import Gltf, Mesh

JOINTS = 8


def slab(side=2):
    """A .glb of a square from -3 to 3 that faces up, in two halves of `side` x `side` vertices.

    The eight joints "0" to "7" have equal shares of each vertex.
    """
    gltf = Gltf()
    joints = [gltf.add("nodes", name=str(number)) for number in range(JOINTS)]
    u, v = (each.ravel() for each in np.meshgrid(*[np.linspace(0, 1, side)] * 2))
    first = np.flatnonzero((u < 1) & (v < 1))[:, None]
    triangles = first + np.array([0, side, 1, 1, side, side + 1])
    primitives = []
    for left in -3, 0:
        points = np.stack([left + 3 * u, 0 * u, 6 * v - 3], 1)
        mesh = Mesh(points, 0 * points + (0, 1, 0), np.stack([u, v], 1), triangles)
        color = {"baseColorFactor": [1, 1, 1 + left / 6, 1]}
        primitive = gltf.primitive(mesh, material=gltf.add("materials", pbrMetallicRoughness=color))
        for number in 0, 1:
            primitive["attributes"] |= {
                f"JOINTS_{number}": gltf.accessor([joints[4 * number :][:4]] * len(u), "u1"),
                f"WEIGHTS_{number}": gltf.accessor(np.full((len(u), 4), 1 / JOINTS)),
            }
        primitives.append(primitive)
    skin = gltf.add("skins", joints=joints)
    gltf.add("nodes", name="skin", mesh=gltf.add("meshes", primitives=primitives), skin=skin)
    return gltf.glb()
