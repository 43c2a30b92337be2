"""The commands of include/blitz/commands/lighting.h."""

from blitzrt.commands.arguments import within
from blitzrt.errors import BlitzError
from blitzrt.gpu.colors import to_linear
from blitzrt.models import shading
from blitzrt.models.shading import (
    brush_shading,
    drawn_parts,
    entity_shadings,
    require_entity,
    require_map,
)
from blitzrt.native import CData, lib
from blitzrt.renderer.renderer import Renderer
from blitzrt.textures.store import require_texture

SMALLEST_SHADOW_SIZE = 64
LARGEST_NUMBER = 1e6


def checked_mode(mode: int) -> int:
    if not lib.BB_LIGHTING_VERTEX <= mode <= lib.BB_LIGHTING_PHYSICAL:
        raise BlitzError(f"the mode must be 0, 1 or 2, not {mode}")
    return mode


def entity_lighting(entity: int, mode: int) -> None:
    checked_mode(mode)
    for part in drawn_parts(entity, b"EntityLighting"):
        if part.response.lighting != mode:
            part.response.lighting = mode
            lib.bb_prewarm_later(part)


def get_entity_lighting(entity: int) -> int:
    return int(require_entity(entity, b"GetEntityLighting").response.lighting)


def brush_lighting(brush: int, mode: int) -> None:
    brush_shading(brush, b"BrushLighting").lighting = checked_mode(mode)


def entity_light_channel(entity: int, channel: int) -> None:
    for part in drawn_parts(entity, b"EntityLightChannel"):
        part.response.channels = channel & lib.BB_ALL_CHANNELS


def get_entity_light_channel(entity: int) -> int:
    return int(require_entity(entity, b"GetEntityLightChannel").response.channels)


def light_reach(light: int, distance: float) -> None:
    source = lib.bb_light_of(light, b"LightReach").source
    source.per_reach = min(1 / distance, LARGEST_NUMBER) if distance > 0 else 0


def light_shadows(light: int, enable: int, size: int) -> None:
    size = min(max(size, SMALLEST_SHADOW_SIZE), lib.BB_MAX_SHADOW_SIZE)
    power_of_two = 1 << (size - 1).bit_length()
    lib.bb_light_of(light, b"LightShadows").shadow_size = power_of_two if enable else 0


def light_shadow_range(light: int, distance: float) -> None:
    lib.bb_light_of(light, b"LightShadowRange").shadow_range = max(0.0, distance)


def entity_shadows(entity: int, cast: int, receive: int) -> None:
    for part in drawn_parts(entity, b"EntityShadows"):
        part.response.casts = lib.BB_CHOICE_YES if cast else lib.BB_CHOICE_NO
        part.response.receives = lib.BB_CHOICE_YES if receive else lib.BB_CHOICE_NO


def set_material(target: CData, roughness: float, metallic: float) -> None:
    target.has_material = True
    target.roughness, target.metallic = within(roughness, 0, 1), within(metallic, 0, 1)


def entity_material(entity: int, roughness: float, metallic: float) -> None:
    for each in entity_shadings(entity, b"EntityMaterial"):
        set_material(each, roughness, metallic)


def brush_material(brush: int, roughness: float, metallic: float) -> None:
    set_material(brush_shading(brush, b"BrushMaterial"), roughness, metallic)


def entity_material_map(entity: int, texture: int) -> None:
    picture = require_map(texture, b"EntityMaterialMap")
    for each in entity_shadings(entity, b"EntityMaterialMap"):
        shading.set_map(each, lib.BB_MATERIAL_MAP, picture)


def brush_material_map(brush: int, texture: int) -> None:
    picture = require_map(texture, b"BrushMaterialMap")
    shading.set_map(brush_shading(brush, b"BrushMaterialMap"), lib.BB_MATERIAL_MAP, picture)


def set_normal_map(target: CData, picture: CData, strength: float) -> None:
    shading.set_map(target, lib.BB_NORMAL_MAP, picture)
    target.is_bumped = bool(picture)
    target.normal_scale = within(strength, -LARGEST_NUMBER, LARGEST_NUMBER)


def entity_normal_map(entity: int, texture: int, strength: float) -> None:
    picture = require_map(texture, b"EntityNormalMap")
    for each in entity_shadings(entity, b"EntityNormalMap"):
        set_normal_map(each, picture, strength)


def brush_normal_map(brush: int, texture: int, strength: float) -> None:
    picture = require_map(texture, b"BrushNormalMap")
    set_normal_map(brush_shading(brush, b"BrushNormalMap"), picture, strength)


def set_occlusion_map(target: CData, picture: CData, strength: float) -> None:
    shading.set_map(target, lib.BB_OCCLUSION_MAP, picture)
    target.occlusion_strength = within(strength, 0, 1)


def entity_occlusion_map(entity: int, texture: int, strength: float) -> None:
    picture = require_map(texture, b"EntityOcclusionMap")
    for each in entity_shadings(entity, b"EntityOcclusionMap"):
        set_occlusion_map(each, picture, strength)


def brush_occlusion_map(brush: int, texture: int, strength: float) -> None:
    picture = require_map(texture, b"BrushOcclusionMap")
    set_occlusion_map(brush_shading(brush, b"BrushOcclusionMap"), picture, strength)


def set_emission(target: CData, color: tuple[float, float, float], picture: CData) -> None:
    shading.set_map(target, lib.BB_EMISSION_MAP, picture)
    target.has_emission = True
    target.emission = [to_linear(within(level, 0, LARGEST_NUMBER) / 255) for level in color]


def entity_emission(entity: int, red: float, green: float, blue: float, texture: int) -> None:
    picture = require_map(texture, b"EntityEmission")
    for each in entity_shadings(entity, b"EntityEmission"):
        set_emission(each, (red, green, blue), picture)


def brush_emission(brush: int, red: float, green: float, blue: float, texture: int) -> None:
    picture = require_map(texture, b"BrushEmission")
    set_emission(brush_shading(brush, b"BrushEmission"), (red, green, blue), picture)


def environment_light(renderer: Renderer, texture: int, strength: float) -> None:
    picture = require_texture(texture, b"EnvironmentLight") if texture else None
    if picture and picture.atlas:
        raise BlitzError("the texture is a tile of an atlas, and not a cube map or a panorama")
    is_there = picture and picture.frame_count
    renderer.light_by(picture if is_there else None, within(strength, 0, LARGEST_NUMBER))
