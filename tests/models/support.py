"""Reads models in this process, and measures them."""

import io

import numpy as np
from PIL import Image
from tools.media.models import Mesh, b3d_chunk, floats, integers

from blitzrt.formats.gltf_container import Container
from blitzrt.formats.models import ModelFile


def read(data, folder=None, *, merged=False, axes=None, morphs=False):
    def open_gltf(text):
        return Container(text, lambda name: (folder / name).read_bytes())

    return ModelFile(data, open_gltf, morphs=morphs).read(merged=merged, axes=axes)


def read_file(path, **options):
    return read(path.read_bytes(), path.parent, **options)


def positions(surfaces):
    return np.concatenate([surface.vertices["position"] for surface in surfaces])


def box_size(surfaces):
    return np.ptp(positions(surfaces), axis=0).tolist()


def volume_sign(surfaces):
    """1 if the faces of a solid look outwards."""
    volume, centre = 0, positions(surfaces).mean(axis=0)
    for surface in surfaces:
        a, b, c = (surface.vertices["position"] - centre)[surface.triangles.T]
        volume += (np.cross(b, c) * a).sum()
    return np.sign(volume)


def square(z=0.0):
    """From -1 to 1, facing -z in Blitz3D's space."""
    corners = np.array([(-1, 1, z), (1, 1, z), (1, -1, z), (-1, -1, z)])
    uvs = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return Mesh(corners, np.tile((0, 0, -1), (4, 1)), uvs, np.array([(0, 1, 2), (0, 2, 3)]))


def b3d_keys(flags, *rows):
    body = (integers(frame) + floats(values) for frame, *values in rows)
    return b3d_chunk(b"KEYS", integers(flags), *body)


def b3d_bone(*pairs):
    return b3d_chunk(b"BONE", *(integers(vertex) + floats(weight) for vertex, weight in pairs))


def b3d_length(frames):
    return b3d_chunk(b"ANIM", integers(0, frames), floats(30))


def png(*rows):
    file = io.BytesIO()
    Image.fromarray(np.array(rows, np.uint8)).save(file, "PNG")
    return file.getvalue()
