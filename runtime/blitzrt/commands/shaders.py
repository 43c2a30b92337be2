"""The commands of include/blitz/commands/shaders.h.

Each takes the 0 of a failed load, so that a mistake in a shader never stops a game.
"""

import math

from blitzrt.encoding import decode, to_system
from blitzrt.errors import BlitzError
from blitzrt.models.shading import brush_shading, drawn_parts
from blitzrt.native import CData, ffi, lib, resolve_path
from blitzrt.renderer.user_shaders import Shader, Shaders
from blitzrt.textures.store import require_texture


def require_shader(shaders: Shaders, handle: int, command: bytes) -> Shader | None:
    if not handle:
        return None
    native = ffi.cast("BBShader *", lib.bb_handle_require(handle, lib.BB_KIND_SHADER, command))
    return shaders.by_id[native.id]


def load_shader(shaders: Shaders, file: bytes) -> int:
    shader = shaders.load(to_system(file), resolve_path(file))
    return int(lib.bb_handle_new(lib.BB_KIND_SHADER, shader.native)) if shader else 0


def reload_shader(shaders: Shaders, handle: int) -> bool:
    shader = require_shader(shaders, handle, b"ReloadShader")
    return bool(shader and shaders.reload(shader))


def free_shader(shaders: Shaders, handle: int) -> None:
    if shader := require_shader(shaders, handle, b"FreeShader"):
        lib.bb_handle_free(handle)
        lib.bb_shader_release(shader.native)


def for_entities(shader: Shader | None) -> CData:
    if shader and not shader.code.suits_entities:
        shader.complain("it has no function `surface` or `vertex`, so it does nothing to an entity")
    return shader.native if shader else ffi.NULL


def set_shader(shading: CData, shader: CData) -> None:
    replaced, shading.shader = shading.shader, lib.bb_shader_retain(shader)
    lib.bb_shader_release(replaced)


def entity_shader(shaders: Shaders, entity: int, handle: int) -> None:
    shader = for_entities(require_shader(shaders, handle, b"EntityShader"))
    for part in drawn_parts(entity, b"EntityShader"):
        set_shader(lib.bb_brush_own_shading(ffi.addressof(part, "brush")), shader)
        lib.bb_prewarm_later(part)


def brush_shader(shaders: Shaders, brush: int, handle: int) -> None:
    shader = for_entities(require_shader(shaders, handle, b"BrushShader"))
    set_shader(brush_shading(brush, b"BrushShader"), shader)


def remove_from_chain(effects: CData, unwanted: Shader | None) -> None:
    """None stands for all."""
    chain = list(effects.shaders[0 : effects.shader_count])
    effects.shader_count = 0
    for each in chain:
        if unwanted and each != unwanted.native:
            effects.shaders[effects.shader_count] = each
            effects.shader_count += 1
        else:
            lib.bb_shader_release(each)


def camera_shader(shaders: Shaders, camera: int, handle: int) -> None:
    effects = lib.bb_effects_of(camera, b"CameraShader")
    if not (shader := require_shader(shaders, handle, b"CameraShader")):
        remove_from_chain(effects, None)
        return
    if "post" not in shader.code.functions:
        shader.complain("it has no function `post`, so it does nothing to a camera")
    if effects.shader_count == lib.BB_MAX_CAMERA_SHADERS:
        shader.complain(
            f"it is left out of a chain that has {effects.shader_count} shaders already"
        )
        return
    effects.shaders[effects.shader_count] = lib.bb_shader_retain(shader.native)
    effects.shader_count += 1


def remove_camera_shader(shaders: Shaders, camera: int, handle: int) -> None:
    effects = lib.bb_effects_of(camera, b"RemoveCameraShader")
    if shader := require_shader(shaders, handle, b"RemoveCameraShader"):
        remove_from_chain(effects, shader)


def shader_reach(shaders: Shaders, handle: int, distance: float) -> None:
    if shader := require_shader(shaders, handle, b"ShaderReach"):
        shader.native.reach = distance if distance >= 0 else math.inf


def set_shader_float(shaders: Shaders, handle: int, name: bytes, value: float) -> None:
    if shader := require_shader(shaders, handle, b"SetShaderFloat"):
        shader.set_numbers(decode(name), (value,) * 4)


def set_shader_vector(shaders: Shaders, handle: int, name: bytes, *values: float) -> None:
    if shader := require_shader(shaders, handle, b"SetShaderVector"):
        shader.set_numbers(decode(name), values)


def set_shader_texture(
    shaders: Shaders, handle: int, name: bytes, texture: int, frame: int
) -> None:
    shader = require_shader(shaders, handle, b"SetShaderTexture")
    picture = require_texture(texture, b"SetShaderTexture") if texture else ffi.NULL
    if picture and picture.atlas:
        raise BlitzError("the texture is a tile of an atlas, and a shader takes only whole ones")
    if shader:
        shader.set_texture(
            decode(name), picture if picture and picture.frame_count else ffi.NULL, frame
        )


def get_shader_float(shaders: Shaders, handle: int, name: bytes, component: int) -> float:
    shader = require_shader(shaders, handle, b"GetShaderFloat")
    values = shader.numbers(decode(name)) if shader else ()
    return values[component] if 0 <= component < len(values) else 0
