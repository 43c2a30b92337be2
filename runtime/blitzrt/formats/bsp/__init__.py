"""Quake 3 levels (.bsp, version 46), turned into surfaces and lights in Blitz3D's axes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from blitzrt.formats.bsp.entities import Light, find_lights, find_model_origins, parse_entities
from blitzrt.formats.bsp.lightmaps import Atlas
from blitzrt.formats.bsp.lumps import read_lumps
from blitzrt.formats.bsp.surfaces import Surface, build_surfaces
from blitzrt.formats.limits import MAX_ENTITIES, MAX_SURFACES, check_count

__all__ = ["Level", "Light", "Surface", "read_level"]


@dataclass(frozen=True)
class Level:
    surfaces: list[Surface]
    lightmap: NDArray[np.uint8] | None
    """All the lightmaps as one RGBA picture, or None if no surface uses them."""
    lights: list[Light]


def read_level(data: bytes, gamma: float = 0.0) -> Level:
    """Raise FormatError for anything but a level. Faces that make no sense are left out."""
    lumps = read_lumps(data)
    entities = parse_entities(lumps.entities)
    lights = find_lights(entities)
    check_count(len(lights), MAX_ENTITIES, "lights")
    atlas = Atlas(lumps.lightmaps)
    surfaces = build_surfaces(lumps, atlas, find_model_origins(entities))
    check_count(len(surfaces), MAX_SURFACES, "surfaces")
    lightmapped = any(surface.lightmapped for surface in surfaces)
    return Level(surfaces, atlas.paint(gamma) if lightmapped else None, lights)
