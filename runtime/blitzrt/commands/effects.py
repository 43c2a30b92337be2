"""The commands of include/blitz/commands/effects.h."""

from blitzrt.commands.arguments import within
from blitzrt.errors import BlitzError
from blitzrt.models.shading import brush_shading, entity_shadings
from blitzrt.native import lib

LEAST_EXPOSURE = 1e-4  # the screen's white, divided by it, must fit a float of 16 bits
LARGEST_FACTOR = 1e4


def camera_hdr(camera: int, enable: int, exposure: float) -> None:
    effects = lib.bb_effects_of(camera, b"CameraHDR")
    effects.hdr = bool(enable)
    effects.exposure = within(exposure, LEAST_EXPOSURE, LARGEST_FACTOR) if enable else 1


def camera_bloom(camera: int, strength: float, threshold: float) -> None:
    effects = lib.bb_effects_of(camera, b"CameraBloom")
    effects.bloom = within(strength, 0, LARGEST_FACTOR)
    effects.bloom_threshold = within(threshold, 0, LARGEST_FACTOR)


def checked_plane(index: int) -> int:
    if not 0 <= index < lib.BB_CLIP_PLANES:
        raise BlitzError(f"the index must be 0 to {lib.BB_CLIP_PLANES - 1}, not {index}")
    return index


def set_camera_clip_plane(camera: int, index: int, *plane: float) -> None:
    lib.bb_effects_of(camera, b"SetCameraClipPlane").clip_planes[checked_plane(index)] = plane


def set_camera_clip_plane_enabled(camera: int, index: int, enabled: int) -> None:
    effects = lib.bb_effects_of(camera, b"SetCameraClipPlaneEnabled")
    bit = 1 << checked_plane(index)
    effects.enabled_planes = effects.enabled_planes & ~bit | (bit if enabled else 0)


def fade(entity: int, distance: float, command: bytes) -> None:
    for shading in entity_shadings(entity, command):
        shading.depth_fade = max(0.0, distance)


def entity_depth_fade(entity: int, distance: float) -> None:
    fade(entity, distance, b"EntityDepthFade")


def sprite_depth_fade(entity: int, distance: float) -> None:
    fade(entity, distance, b"SpriteDepthFade")


def brush_depth_fade(brush: int, distance: float) -> None:
    brush_shading(brush, b"BrushDepthFade").depth_fade = max(0.0, distance)
