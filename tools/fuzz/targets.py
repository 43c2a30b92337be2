"""The readers of a running program. Each target uses what it loads as a game would."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

from blitzrt import parts
from blitzrt.commands import levels, models, textures
from blitzrt.formats import FormatError
from blitzrt.formats.pictures import open_picture
from blitzrt.native import ffi, lib
from blitzrt.parts import supply
from blitzrt.renderer import frame
from blitzrt.renderer.effects import post_code
from blitzrt.renderer.surface_shaders import surface_shader
from tools.fuzz import data_files, model_seeds, network, seeds
from tools.fuzz.pixel_kernels import run_kernels
from tools.fuzz.target import Target, saved

TEXTURE_FLAGS = (1, 2, 4, 8, 11, 12, 128, 8192, 8192 | 2, 8192 | 12, 8 | lib.BB_TEXTURE_SRGB)
MOST_PIXELS = 1 << 20
"""Larger pictures are in order, but slow."""
MOVER, SCENERY = 1, 2
POLYGONS, SLIDE = 2, 2


@cache
def open_screen() -> None:
    saved(seeds.picture("png"), "wall.png")
    saved(bytes(64), "more.bin")
    lib.bb_Graphics3D(16, 16, 0, 2)


def render() -> None:
    lib.bb_MoveEntity(lib.bb_CreateCamera(0), 0.5, 0.5, -3)
    lib.bb_RenderWorld(1)
    lib.bb_ReadPixel(0, 0, 0)
    lib.bb_ClearWorld(True, True, True)


def load_picture(data: bytes) -> bool:
    open_screen()
    with suppress(FormatError):
        picture = open_picture(data, hdr=True)
        if picture.width * picture.height > MOST_PIXELS:
            return False
    flags = TEXTURE_FLAGS[crc32(data) % len(TEXTURE_FLAGS)]
    file = saved(data)
    load = supply(textures.load_texture)
    if texture := load(file, flags) or load(file, 8192):
        lib.bb_EntityTexture(lib.bb_CreateCube(0), texture, 0, 0)
        lib.bb_ReadPixel(0, 0, lib.bb_TextureBuffer(texture, 0))
        render()
    return bool(texture)


def collide_with(entity: int) -> None:
    lib.bb_EntityPickMode(entity, POLYGONS, True)
    lib.bb_EntityType(entity, SCENERY, True)
    lib.bb_Collisions(MOVER, SCENERY, POLYGONS, SLIDE)
    ball = lib.bb_CreatePivot(0)
    lib.bb_MoveEntity(ball, 0.4, 3, 0.4)
    lib.bb_EntityType(ball, MOVER, False)
    lib.bb_ResetEntity(ball)
    lib.bb_MoveEntity(ball, 0.2, -6, 0.1)
    lib.bb_UpdateWorld(1)
    for radius in (0, 0.5):
        lib.bb_LinePick(0.5, 3, 0.4, 0, -6, 0.1, radius)


def load_model(data: bytes) -> bool:
    open_screen()
    file = saved(data)
    if still := supply(models.load_mesh)(file, 0):
        lib.bb_MeshesIntersect(still, lib.bb_CreateCube(0))
        copy = lib.bb_CopyMesh(still, 0)
        lib.bb_FitMesh(copy, 0, 0, 0, 1, 1, 1, True)
        lib.bb_UpdateNormals(copy)
        collide_with(still)
    if animated := supply(models.load_model)(file, 0):
        copy = lib.bb_CopyEntity(animated, 0)
        if (last := supply(models.load_anim_seq)(animated, file)) >= 0:
            lib.bb_ExtractAnimSeq(animated, 1, 3, 0)
            lib.bb_Animate(animated, 1, 0.7, last, 2)
            lib.bb_Animate(copy, 2, -1.5, 0, 0)
        for _ in range(3):
            collide_with(animated)
    if still or animated:
        render()
    lib.bb_ClearWorld(True, True, True)
    return bool(still and animated)


def load_md2(data: bytes) -> bool:
    open_screen()
    if entity := supply(models.load_md2)(saved(data), 0):
        lib.bb_AnimateMD2(lib.bb_CopyEntity(entity, 0), 2, 0.7, 0, 9999, 0)
        lib.bb_AnimateMD2(entity, 1, -0.4, 1, 2, 3)
        lib.bb_UpdateWorld(1)
        render()
    return bool(entity)


def load_level(data: bytes) -> bool:
    open_screen()
    if level := supply(levels.load_bsp)(saved(data), 0.5, 0):
        lib.bb_BSPLighting(level, crc32(data) & 1)
        collide_with(level)
        render()
    return bool(level)


def load_shader(data: bytes) -> bool:
    """What is in order alone must also compile when it is joined to our shaders."""
    open_screen()
    if not (shader := parts.shaders().load("input", Path(saved(data).decode()))):
        return False
    for name in shader.code.parameters.fields:
        shader.set_numbers(name, (1, 2, 3, 4))
    state, target = ffi.new("BBPipelineState *"), frame.Target(frame.LIGHT_FORMAT, 1)
    joined = [surface_shader(state, [], target, shader.code, storage=True)]
    if "post" in shader.code.functions:
        joined.append(post_code(shader.code, is_last=True))
    for code in joined:
        parts.gpu().device.create_shader_module(code=code)
    lib.bb_shader_release(shader.native)
    return True


TARGETS = {
    "dds": Target(seeds.dds_files, load_picture),
    "png": Target(seeds.png_files, load_picture),
    "bmp": Target(seeds.bmp_files, load_picture),
    "kernels": Target(seeds.noise, run_kernels),
    "bsp": Target(seeds.levels, load_level),
    "b3d": Target(model_seeds.b3d_files, load_model),
    "3ds": Target(model_seeds.studio_files, load_model),
    "x": Target(model_seeds.x_files, load_model),
    "md2": Target(model_seeds.md2_files, load_md2),
    "gltf": Target(model_seeds.gltf_files, load_model),
    "wgsl": Target(seeds.shaders, load_shader),
    "ini": Target(data_files.ini_files, data_files.use_ini, is_text=True),
    "json": Target(data_files.json_files, data_files.use_json, is_text=True),
    "zip": Target(data_files.archives, data_files.use_archive),
    "network": Target(network.conversations, network.converse),
}
