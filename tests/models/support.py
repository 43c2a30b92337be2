"""Reads models in this process, and measures them."""

import numpy as np

from blitzrt.formats.gltf.container import Container
from blitzrt.formats.models import ModelFile


def read(data, folder=None, *, merged=False, axes=None):
    def open_gltf(text):
        return Container(text, lambda name: (folder / name).read_bytes())

    return ModelFile(data, open_gltf).read(merged=merged, axes=axes)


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
