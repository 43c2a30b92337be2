"""The materials of a glTF file, as brushes."""

import math
import os
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from blitznative.constants import (
    BB_FX_FULL_BRIGHT,
    BB_FX_TINTED,
    BB_FX_TWO_SIDED,
    BB_FX_VERTEX_ALPHA,
    BB_FX_VERTEX_COLORS,
    BB_TEXTURE_ALPHA,
    BB_TEXTURE_CLAMP_U,
    BB_TEXTURE_CLAMP_V,
    BB_TEXTURE_COLOR,
    BB_TEXTURE_MASKED,
    BB_TEXTURE_POINT_SAMPLING,
    BB_TEXTURE_SECOND_UV_SET,
)

from blitzrt.formats import FormatError
from blitzrt.formats.gltf_container import Container, extension, whole_number
from blitzrt.formats.models.damage import reporting_damage
from blitzrt.formats.models.description import Material, Physical, Texture, Vector
from blitzrt.formats.models.surfaces import Array

NEAREST, CLAMP_TO_EDGE = 9728, 33071
OTHER_SOURCES = ("EXT_texture_webp", "EXT_texture_avif", "MSFT_texture_dds", "KHR_texture_basisu")
SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness"
UNLIT = "KHR_materials_unlit"
EMISSIVE_STRENGTH = "KHR_materials_emissive_strength"
TEXTURE_TRANSFORM = "KHR_texture_transform"

WHITE = (1, 1, 1, 1)


class Look(NamedTuple):
    material: Material
    factor: Array
    """Linear RGBA, by which vertex colours are multiplied."""
    uv_set: int = 0
    uv_transform: dict[str, Any] | None = None
    blends: bool = False

    def with_vertex_colors(self) -> "Look":
        """Physical lighting shows them unasked, as glTF wants."""
        physical = self.material.physical
        if not physical or self.material.alpha == 0:
            return self
        fx = BB_FX_VERTEX_COLORS | BB_FX_TINTED | (BB_FX_VERTEX_ALPHA if self.blends else 0)
        return self._replace(material=self.material._replace(physical=physical._replace(fx=fx)))


def to_srgb(linear: Array) -> Array:
    """glTF's colours are linear, except in pictures. Blitz's are those of the screen."""
    linear = linear.clip(0, 1)
    return np.where(linear > 0.0031308, 1 + 1.055 * (linear ** (1 / 2.4) - 1), 12.92 * linear)


def screen_color(linear: Any) -> Vector:
    red, green, blue = to_srgb(np.array(linear, float)).tolist()
    return red, green, blue


def glossiness_of(older: dict[str, Any]) -> float:
    """With a map, which is not read, the factor is only an upper bound."""
    return 0 if "specularGlossinessTexture" in older else float(older.get("glossinessFactor", 1))


def base_of(entry: dict[str, Any]) -> tuple[Any, dict[str, Any] | None, float]:
    """Return a material's colour factor, its use of a texture, and its shininess."""
    if (older := extension(entry, SPECULAR_GLOSSINESS)) is not None:
        shininess = glossiness_of(older) * max(older.get("specularFactor", [1]))
        return older.get("diffuseFactor", WHITE), older.get("diffuseTexture"), shininess
    base = entry.get("pbrMetallicRoughness", {})
    shininess = 1 - float(base.get("roughnessFactor", 1))
    return base.get("baseColorFactor", WHITE), base.get("baseColorTexture"), shininess


def placed(texture: Texture, wanted: dict[str, Any], baked: dict[str, Any]) -> Texture:
    """Lay a map on by its own transform, where the vertices' coordinates have had `baked` already.

    Exact unless the two differ while one both turns and stretches the picture.
    """
    if wanted == baked:
        return texture
    angle = float(wanted.get("rotation", 0)) - float(baked.get("rotation", 0))
    factors = np.divide(wanted.get("scale", (1, 1)), baked.get("scale", (1, 1)))
    turn = np.array([(math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))])
    u, v = factors * (turn @ baked.get("offset", (0, 0))) - wanted.get("offset", (0, 0))
    across, down = 1 / factors
    return texture._replace(
        position=(float(u), float(v)),
        scale=(float(across), float(down)),
        degrees=-math.degrees(angle),
    )


class Materials:
    def __init__(self, container: Container) -> None:
        self.container = container
        self.pictures: dict[int, Texture] = {}
        self.looks: dict[int | None, Look] = {}

    def look(self, index: int | None) -> Look:
        if index not in self.looks:
            entry = {} if index is None else self.container.entry("materials", index)
            look = self.read(entry)
            # A model is not refused for a fault in what most programs never draw.
            with suppress(FormatError), reporting_damage():
                material = look.material._replace(physical=self.physical(entry, look))
                look = look._replace(material=material, blends=entry.get("alphaMode") == "BLEND")
            self.looks[index] = look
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

    def physical(self, entry: dict[str, Any], look: Look) -> Physical:
        older = extension(entry, SPECULAR_GLOSSINESS)
        base: dict[str, Any] = (
            entry.get("pbrMetallicRoughness", {}) if older is None else {"metallicFactor": 0}
        )
        normal, occlusion = entry.get("normalTexture", {}), entry.get("occlusionTexture", {})
        uses = normal, base.get("metallicRoughnessTexture"), occlusion, entry.get("emissiveTexture")
        glow = float((extension(entry, EMISSIVE_STRENGTH) or {}).get("emissiveStrength", 1))
        red, green, blue = (glow * float(part) for part in entry.get("emissiveFactor", (0, 0, 0)))
        color = next(iter(look.material.textures), None)
        return Physical(
            roughness=1 - (look.material.shininess if older is None else glossiness_of(older)),
            metallic=min(max(float(base.get("metallicFactor", 1)), 0), 1),
            emission=(red, green, blue),
            maps=tuple(self.map(use, look) if use else None for use in uses),
            normal_scale=float(normal.get("scale", 1)),
            occlusion_strength=float(occlusion.get("strength", 1)),
            alpha_cutoff=color.alpha_cutoff if color else 0.5,
        )

    def map(self, use: dict[str, Any], look: Look) -> Texture | None:
        transform = extension(use, TEXTURE_TRANSFORM) or {}
        is_second = whole_number(use | transform, "texCoord", 0) > 0
        flags = BB_TEXTURE_COLOR | (BB_TEXTURE_SECOND_UV_SET if is_second else 0)
        baked = look.uv_transform if is_second == (look.uv_set > 0) else None
        texture = self.texture(use["index"], flags, later=True)
        return texture and placed(texture, transform, baked or {})

    def texture(self, index: int, flags: int, *, later: bool = False) -> Texture | None:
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
        picture = self.named(sources[0]) if later else self.picture(sources[0])
        return picture._replace(flags=flags, own_alpha=True)

    def named(self, index: int) -> Texture:
        """Return a picture without reading it."""
        uri = self.container.entry("images", index).get("uri", "data:")
        if uri.startswith("data:"):
            return Texture(b"#%d" % index, b"")
        return Texture(os.fsencode(unquote(uri)))

    def picture(self, index: int) -> Texture:
        if index not in self.pictures:
            picture = self.named(index)
            if picture.data is not None:
                picture = picture._replace(data=self.container.image(index)[0])
            self.pictures[index] = picture
        return self.pictures[index]
