"""LoadBSP. The other commands of levels are in the engine."""

import math
import os
from contextlib import ExitStack
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from blitzrt.encoding import with_slashes
from blitzrt.formats.bsp import Level, Light, Surface, read_level
from blitzrt.formats.models.description import VERTEX, Texture
from blitzrt.loading.jobs import Steps
from blitzrt.loading.loader import Loader
from blitzrt.media_files import noting_failure, read_file
from blitzrt.native import CData, ffi, lib, resolve_path
from blitzrt.surfaces import append_geometry
from blitzrt.textures.linked import LinkedTextures, TextureRequest
from blitzrt.textures.store import Textures

TEXTURE_ENDINGS = (b".tga", b".jpg", b".png", b".dds")
FOLDERS_SEARCHED = 4  # the level's own, and those above it
LIGHTMAP_FLAGS = (
    lib.BB_TEXTURE_COLOR
    | lib.BB_TEXTURE_CLAMP_U
    | lib.BB_TEXTURE_CLAMP_V
    | lib.BB_TEXTURE_SECOND_UV_SET
)


def load_bsp(
    textures: Textures,
    linked_textures: LinkedTextures,
    loader: Loader,
    file: bytes,
    gamma: float,
    parent: int,
) -> int:
    parent_entity = lib.bb_entity_or_none(parent, b"LoadBSP")
    path = resolve_path(file)
    with noting_failure(file, kind=lib.BB_KIND_ENTITY):
        level = read_level(read_file(path), gamma)
        entity = new_level(textures, level, parent_entity)
        loader.begin(
            entity.handle,
            add_surfaces(linked_textures, loader, level, path, entity),
            "LoadBSP",
            file,
        )
        return int(entity.handle)
    return 0


def new_level(textures: Textures, level: Level, parent: CData) -> CData:
    lightmap = ffi.NULL
    if level.lightmap is not None:
        lightmap = textures.from_pixels(level.lightmap, LIGHTMAP_FLAGS)
    entity = lib.bb_level_new(parent, lightmap)
    lib.bb_texture_release(lightmap)
    for light in level.lights:
        add_light(entity.handle, light)
    return entity


def add_surfaces(
    linked_textures: LinkedTextures, loader: Loader, level: Level, path: Path, entity: CData
) -> Steps[None]:
    names = list(dict.fromkeys(surface.texture for surface in level.surfaces))
    requests = texture_requests(names, path)
    with ExitStack() as keep:
        found = yield from linked_textures.load(requests, loader.pool, keep)
        by_name = dict(zip(names, found, strict=True))
        for surface in level.surfaces:
            add_surface(entity, surface, by_name[surface.texture])


def texture_requests(names: list[bytes], level: Path) -> list[TextureRequest]:
    """Return for each name the files to try, of which the first that loads is the texture."""
    searched = Path(os.path.normpath(level.absolute())).parents[:FOLDERS_SEARCHED]
    folders = [os.fsencode(folder) + b"/" for folder in searched]

    # Proving that a file is missing in any letter case is slow, and most names share their folders.
    @cache
    def folders_with(subfolder: bytes) -> list[bytes]:
        is_folder = os.path.isdir  # Path.is_dir can raise
        return [folder for folder in folders if is_folder(resolve_path(folder + subfolder))]

    def places(name: bytes) -> list[tuple[bytes, bytes]]:
        subfolder = with_slashes(name).rpartition(b"/")[0]
        tried = product(folders_with(subfolder), TEXTURE_ENDINGS) if name else ()
        return [(folder + name + ending, name + ending) for folder, ending in tried]

    return [
        TextureRequest(Texture(name, flags=lib.BB_TEXTURE_COLOR), places(name)) for name in names
    ]


def add_surface(level: CData, surface: Surface, texture: CData) -> None:
    vertices = np.empty(len(surface.vertices), VERTEX)
    for field in ("position", "normal", "color"):
        vertices[field] = surface.vertices[field]
    vertices["uv"][:, 0] = surface.vertices["uv"]
    vertices["uv"][:, 1] = surface.vertices["lightmap_uv"]
    added = lib.bb_level_add_surface(level, texture, surface.lightmapped)
    append_geometry(added, vertices, surface.triangles)


def add_light(level: int, light: Light) -> None:
    kind = lib.BB_LIGHT_SPOT if light.direction else lib.BB_LIGHT_POINT
    handle = lib.bb_CreateLight(kind, level)
    lib.bb_PositionEntity(handle, *light.position, False)
    lib.bb_LightColor(handle, *(255 * channel for channel in light.color))
    lib.bb_LightRange(handle, light.range)
    if light.direction:
        x, y, z = light.direction
        pitch, yaw = math.atan2(-y, math.hypot(x, z)), math.atan2(-x, z)
        lib.bb_RotateEntity(handle, math.degrees(pitch), math.degrees(yaw), 0, False)
        lib.bb_LightConeAngles(handle, light.cone / 2, light.cone)
