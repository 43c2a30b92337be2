"""The materials and meshes of a glTF file."""

import math
import os
from collections import Counter
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np

from blitzrt.formats.gltf.accessors import Accessors
from blitzrt.formats.limits import MAX_SURFACES, Tally, check_count
from blitzrt.formats.models.description import (
    MAX_VERTICES,
    Indices,
    Material,
    Records,
    Surface,
    Texture,
)
from blitzrt.formats.models.surfaces import (
    Array,
    Columns,
    check_size,
    checked_indices,
    make_influences,
    make_surfaces,
    pooled,
    smooth_normals,
)

TRIANGLES, STRIP, FAN = 4, 5, 6
CLAMP_TO_EDGE = 33071
OTHER_SOURCES = ("EXT_texture_webp", "EXT_texture_avif", "KHR_texture_basisu")
JOINTS_PER_VERTEX = 8

COLOR, CLAMP_U, CLAMP_V, SECOND_UV_SET = 1, 16, 32, 65536
ALPHA_FLAGS = {"BLEND": 2, "MASK": 4}
FULL_BRIGHT, TWO_SIDED = 1, 16


class Look(NamedTuple):
    material: Material
    uv_set: int = 0
    uv_transform: dict[str, Any] | None = None


def extension(entry: dict[str, Any], name: str) -> Any:
    return entry.get("extensions", {}).get(name)


def is_drawn(primitive: dict[str, Any]) -> bool:
    mode = primitive.get("mode", TRIANGLES)
    return mode in (TRIANGLES, STRIP, FAN) and "POSITION" in primitive["attributes"]


def transform_uvs(uvs: Array, transform: dict[str, Any]) -> Array:
    angle = float(transform.get("rotation", 0))
    cos, sin = math.cos(angle), math.sin(angle)
    u, v = (uvs * transform.get("scale", (1, 1))).T
    left, top = transform.get("offset", (0, 0))
    return np.column_stack((left + cos * u + sin * v, top + cos * v - sin * u))


def triangulate(indices: Indices, mode: int) -> Indices:
    if mode == TRIANGLES or len(indices) < 3:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    triangles = np.column_stack((indices[:-2], indices[1:-1], indices[2:]))
    if mode == FAN:
        triangles[:, 0] = indices[0]
    else:
        triangles[1::2, 1:] = triangles[1::2, :0:-1]
    return triangles


class Meshes:
    def __init__(self, accessors: Accessors) -> None:
        self.accessors = accessors
        self.container = accessors.container
        self.pictures: dict[int, Texture] = {}
        self.meshes: dict[tuple[int, int], list[Surface]] = {}
        self.vertices = Tally(MAX_VERTICES, "vertices")

    def check_uses(self, uses: Counter[int]) -> None:
        """Refuse a huge model by its counts alone: nodes share meshes, and those share arrays."""
        vertices = triangles = surfaces = 0
        for index, times in uses.items():
            for entry in filter(is_drawn, self.container.entry("meshes", index)["primitives"]):
                count = self.accessors.count(entry["attributes"]["POSITION"])
                corners = self.accessors.count(entry["indices"]) if "indices" in entry else count
                separate = entry.get("mode", TRIANGLES) == TRIANGLES
                vertices += times * count if corners >= count else 0
                triangles += times * (corners // 3 if separate else max(0, corners - 2))
                surfaces += times
        check_size(vertices, triangles)
        check_count(surfaces, MAX_SURFACES, "surfaces")

    def picture(self, index: int) -> Texture:
        if index not in self.pictures:
            uri = self.container.entry("images", index).get("uri", "data:")
            if uri.startswith("data:"):
                self.pictures[index] = Texture(b"#%d" % index, self.container.image(index)[0])
            else:
                self.pictures[index] = Texture(os.fsencode(unquote(uri)))
        return self.pictures[index]

    def texture(self, index: int, flags: int) -> Texture | None:
        entry = self.container.entry("textures", index)
        holders = [entry, *(extension(entry, name) or {} for name in OTHER_SOURCES)]
        sources = [holder["source"] for holder in holders if "source" in holder]
        if not sources:
            return None
        sampler = self.container.entry("samplers", entry["sampler"]) if "sampler" in entry else {}
        flags |= CLAMP_U if sampler.get("wrapS") == CLAMP_TO_EDGE else 0
        flags |= CLAMP_V if sampler.get("wrapT") == CLAMP_TO_EDGE else 0
        return self.picture(sources[0])._replace(flags=flags, own_alpha=True)

    def look(self, index: int | None) -> Look:
        entry = {} if index is None else self.container.entry("materials", index)
        base = entry.get("pbrMetallicRoughness", {})
        red, green, blue, alpha = map(float, base.get("baseColorFactor", (1, 1, 1, 1)))
        mode = entry.get("alphaMode")
        fx = TWO_SIDED if entry.get("doubleSided") else 0
        fx |= 0 if extension(entry, "KHR_materials_unlit") is None else FULL_BRIGHT
        shininess = 1 - float(base.get("roughnessFactor", 1))
        material = Material((red, green, blue), alpha if mode == "BLEND" else 1, shininess, 0, fx)
        use = base.get("baseColorTexture")
        if not use:
            return Look(material)
        transform = extension(use, "KHR_texture_transform")
        uv_set = 1 if (transform or {}).get("texCoord", use.get("texCoord")) == 1 else 0
        flags = COLOR | ALPHA_FLAGS.get(mode or "", 0) | uv_set * SECOND_UV_SET
        texture = self.texture(use["index"], flags)
        return Look(material._replace(textures=(texture,) if texture else ()), uv_set, transform)

    def columns(self, attributes: dict[str, int], look: Look) -> Columns:
        def column(name: str, *widths: int) -> Array | None:
            return self.accessors.floats(attributes[name], *widths) if name in attributes else None

        colors = column("COLOR_0", 3, 4)
        if colors is not None and colors.shape[1] == 3:
            colors = np.pad(colors, ((0, 0), (0, 1)), constant_values=1)
        sets = [column("TEXCOORD_0", 2), column("TEXCOORD_1", 2)]
        if look.uv_transform and (uvs := sets[look.uv_set]) is not None:
            sets[look.uv_set] = transform_uvs(uvs, look.uv_transform)
        positions = self.accessors.floats(attributes["POSITION"], 3)
        return Columns(positions, column("NORMAL", 3), colors, *sets)

    def influences(self, attributes: dict[str, int], count: int, joint_count: int) -> Records:
        runs = []
        for number in range(JOINTS_PER_VERTEX // 4):
            if f"JOINTS_{number}" in attributes:
                joints = self.accessors.stored(attributes[f"JOINTS_{number}"], 4).reshape(count * 4)
                weights = self.accessors.floats(attributes[f"WEIGHTS_{number}"], 4)
                weights = weights.reshape(count * 4)
                joints = checked_indices(np.where(weights > 0, joints, 0), joint_count) + 1
                runs.append((np.arange(count, dtype=np.uint32).repeat(4), joints, weights))
        return make_influences(count, runs, JOINTS_PER_VERTEX)

    def primitive(self, entry: dict[str, Any], joint_count: int) -> list[Surface]:
        attributes, mode = entry["attributes"], entry.get("mode", TRIANGLES)
        look = self.look(entry.get("material"))
        columns = self.columns(attributes, look)
        count = columns.count
        if "indices" in entry:
            indices = checked_indices(self.accessors.stored(entry["indices"], 1)[:, 0], count)
        else:
            indices = np.arange(count, dtype=np.uint32)
        triangles = triangulate(indices, mode)
        influences = self.influences(attributes, count, joint_count) if joint_count else None
        smooth = "NORMAL" not in attributes
        if triangles.size < count or not count:  # it has a share of an array that others use too
            parts = [(look.material, triangles)]
            return make_surfaces(columns, parts, influences=influences, smooth=smooth)
        vertices = columns.vertices()
        if smooth:
            smooth_normals(vertices, triangles)
        return [Surface(look.material, vertices, triangles, influences)]

    def surfaces(self, index: int, joint_count: int) -> list[Surface]:
        """`joint_count` is that of the skin that the mesh is used with, or 0."""
        if (index, joint_count) not in self.meshes:
            surfaces = []
            for entry in filter(is_drawn, self.container.entry("meshes", index)["primitives"]):
                for surface in self.primitive(entry, joint_count):
                    self.vertices.add(len(surface.vertices))
                    surfaces.append(surface)
            self.meshes[index, joint_count] = pooled(surfaces)
        return list(self.meshes[index, joint_count])
