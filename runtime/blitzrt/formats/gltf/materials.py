"""The materials of a glTF file, as brushes."""

import os
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from blitznative.constants import (
    BB_FX_FULL_BRIGHT,
    BB_FX_TWO_SIDED,
    BB_TEXTURE_ALPHA,
    BB_TEXTURE_CLAMP_U,
    BB_TEXTURE_CLAMP_V,
    BB_TEXTURE_COLOR,
    BB_TEXTURE_MASKED,
    BB_TEXTURE_POINT_SAMPLING,
    BB_TEXTURE_SECOND_UV_SET,
)

from blitzrt.formats.gltf.container import Container, extension, whole_number
from blitzrt.formats.models.description import Material, Texture, Vector
from blitzrt.formats.models.surfaces import Array

NEAREST, CLAMP_TO_EDGE, MIRRORED_REPEAT = 9728, 33071, 33648
OTHER_SOURCES = ("EXT_texture_webp", "EXT_texture_avif", "MSFT_texture_dds", "KHR_texture_basisu")
SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness"
UNLIT = "KHR_materials_unlit"
TEXTURE_TRANSFORM = "KHR_texture_transform"

WHITE = (1, 1, 1, 1)


class Look(NamedTuple):
    material: Material
    factor: Array
    """Linear RGBA, by which vertex colours are multiplied."""
    uv_set: int = 0
    uv_transform: dict[str, Any] | None = None


def to_srgb(linear: Array) -> Array:
    """glTF's colours are linear, except in pictures. Blitz's are those of the screen."""
    linear = linear.clip(0, 1)
    return np.where(linear > 0.0031308, 1 + 1.055 * (linear ** (1 / 2.4) - 1), 12.92 * linear)


def screen_color(linear: Any) -> Vector:
    red, green, blue = to_srgb(np.array(linear, float)).tolist()
    return red, green, blue


def base_of(entry: dict[str, Any]) -> tuple[Any, dict[str, Any] | None, float]:
    """Return a material's colour factor, its use of a texture, and its shininess."""
    if (older := extension(entry, SPECULAR_GLOSSINESS)) is not None:
        shininess = float(older.get("glossinessFactor", 1)) * max(older.get("specularFactor", [1]))
        # With a map, which is not read, the factors are only upper bounds.
        shininess = 0 if "specularGlossinessTexture" in older else shininess
        return older.get("diffuseFactor", WHITE), older.get("diffuseTexture"), shininess
    base = entry.get("pbrMetallicRoughness", {})
    shininess = 1 - float(base.get("roughnessFactor", 1))
    return base.get("baseColorFactor", WHITE), base.get("baseColorTexture"), shininess


class Materials:
    def __init__(self, container: Container) -> None:
        self.container = container
        self.pictures: dict[int, Texture] = {}
        self.looks: dict[int | None, Look] = {}

    def look(self, index: int | None) -> Look:
        if index not in self.looks:
            entry = {} if index is None else self.container.entry("materials", index)
            self.looks[index] = self.read(entry)
        return self.looks[index]

    def read(self, entry: dict[str, Any]) -> Look:
        written, use, shininess = base_of(entry)
        factor = np.array(written, float).reshape(4)
        alpha, flags, cutoff = 1.0, BB_TEXTURE_COLOR, 0.5
        if entry.get("alphaMode") == "BLEND":
            alpha, flags = float(factor[3]), BB_TEXTURE_COLOR | BB_TEXTURE_ALPHA
        elif entry.get("alphaMode") == "MASK":
            # What is cut is the product of the factor and the texture.
            wanted = float(entry.get("alphaCutoff", 0.5))
            if wanted > factor[3]:
                alpha = 0
            elif wanted > 0:
                flags, cutoff = BB_TEXTURE_COLOR | BB_TEXTURE_MASKED, wanted / float(factor[3])
        factor[3] = alpha
        fx = BB_FX_TWO_SIDED if entry.get("doubleSided") else 0
        fx |= 0 if extension(entry, UNLIT) is None else BB_FX_FULL_BRIGHT
        material = Material(screen_color(factor[:3]), alpha, shininess, 0, fx)
        if not use:
            return Look(material, factor)
        transform = extension(use, TEXTURE_TRANSFORM)
        uv_set = whole_number(use | (transform or {}), "texCoord", 0)
        if texture := self.texture(
            use["index"], flags | (BB_TEXTURE_SECOND_UV_SET if uv_set else 0)
        ):
            material = material._replace(textures=(texture._replace(alpha_cutoff=cutoff),))
        return Look(material, factor, uv_set, transform)

    def texture(self, index: int, flags: int) -> Texture | None:
        entry = self.container.entry("textures", index)
        holders = [entry, *(extension(entry, name) or {} for name in OTHER_SOURCES)]
        sources = [holder["source"] for holder in holders if "source" in holder]
        if not sources:
            return None
        sampler = self.container.entry("samplers", entry["sampler"]) if "sampler" in entry else {}
        across, down = sampler.get("wrapS"), sampler.get("wrapT")
        flags |= BB_TEXTURE_CLAMP_U if across == CLAMP_TO_EDGE else 0
        flags |= BB_TEXTURE_CLAMP_V if down == CLAMP_TO_EDGE else 0
        flags |= BB_TEXTURE_POINT_SAMPLING if sampler.get("magFilter") == NEAREST else 0
        mirrored = (across == MIRRORED_REPEAT, down == MIRRORED_REPEAT)
        return self.picture(sources[0])._replace(flags=flags, own_alpha=True, mirrored=mirrored)

    def picture(self, index: int) -> Texture:
        if index not in self.pictures:
            uri = self.container.entry("images", index).get("uri", "data:")
            if uri.startswith("data:"):
                self.pictures[index] = Texture(b"#%d" % index, self.container.image(index)[0])
            else:
                self.pictures[index] = Texture(os.fsencode(unquote(uri)))
        return self.pictures[index]
