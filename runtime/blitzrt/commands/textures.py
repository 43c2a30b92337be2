"""The commands of include/blitz/commands/textures.h that deal with pixels or files."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from blitzrt.encoding import path_for_program
from blitzrt.errors import BlitzError
from blitzrt.formats.pictures import MAX_SIDE
from blitzrt.formats.pictures.sheets import Cut
from blitzrt.loading.jobs import Pool, Steps
from blitzrt.loading.loader import Loader
from blitzrt.media_files import noting_failure
from blitzrt.native import CData, ffi, lib, slip
from blitzrt.textures.cutting import MOST_FRAMES
from blitzrt.textures.originals import Load
from blitzrt.textures.preparing import Recipe
from blitzrt.textures.residency import Residency
from blitzrt.textures.store import CUBE, CUBE_AND_SPHERE, Textures, filtered_flags, require_texture

if TYPE_CHECKING:
    from blitzrt.gpu.device import Gpu

LARGEST_INT = 2**31 - 1


def into_handle(texture: CData) -> int:
    return int(lib.bb_texture_into_handle(texture))


def within_limit(what: str, value: int, most: int) -> int:
    """Blitz3D, too, makes the nearest texture that it can."""
    if not 1 <= value <= most:
        slip("CreateTexture", f"the {what} should be from 1 to {most}, not {value}")
    return min(max(value, 1), most)


def create_texture(textures: Textures, width: int, height: int, flags: int, frames: int) -> int:
    if frames > MOST_FRAMES:
        raise BlitzError(f"a texture has 1 to {MOST_FRAMES} frames, not {frames}")
    width = within_limit("width", width, MAX_SIDE)
    height = within_limit("height", height, MAX_SIDE)
    frames = within_limit("number of frames", frames, MOST_FRAMES)
    if width * height * frames > lib.BB_MAX_PICTURE_PIXELS:
        raise BlitzError(
            f"a texture has at most {lib.BB_MAX_PICTURE_PIXELS} pixels in all, "
            f"not {frames} frames of {width} x {height}"
        )
    return into_handle(textures.create(width, height, flags, frames))


def load_at_once(
    textures: Textures, file: bytes, flags: int, kind: int = lib.BB_KIND_TEXTURE
) -> int:
    """Return a texture or 0. `kind` is that of the handle for which the program asked."""
    with noting_failure(file, kind=kind):
        return into_handle(textures.load(file, flags))
    return 0


def install_later(textures: Textures, texture: CData, load: Load, pool: Pool | None) -> Steps[None]:
    textures.install(texture, (yield from textures.originals.finish_later(load, pool)))


def load_texture(
    textures: Textures, residency: Residency, loader: Loader, file: bytes, flags: int
) -> int:
    if not lib.bb_settings.async_load or filtered_flags(file, flags) & CUBE:
        return load_at_once(textures, file, flags)
    flags = filtered_flags(file, flags)
    if flags & lib.BB_TEXTURE_VIDEO_MEMORY and residency.budget is not None:
        loader.settle()  # whether it fits depends on earlier loads, and not on later ones
        return load_at_once(textures, file, flags)
    with noting_failure(file, kind=lib.BB_KIND_TEXTURE):
        load = textures.originals.open(file, Recipe(flags))
        texture = textures.new(load.width, load.height, 1, load.name, load.recipe)
        handle = into_handle(texture)
        steps = install_later(textures, texture, load, loader.pool)
        loader.begin(handle, steps, "LoadTexture", file)
        return handle
    return 0


def load_anim_texture(
    textures: Textures, file: bytes, flags: int, width: int, height: int, first: int, count: int
) -> int:
    with noting_failure(file, kind=lib.BB_KIND_TEXTURE):
        return into_handle(textures.load(file, flags, cut=Cut(width, height, first, count)))
    return 0


def load_atlas(textures: Textures, file: bytes, flags: int, gutter: int) -> int:
    if gutter < 0:
        raise BlitzError(f"the gutter cannot be negative, and is {gutter}")
    if (flags | filtered_flags(file, 0)) & CUBE_AND_SPHERE:
        raise BlitzError("an atlas cannot be a sphere map or a cube map (flags 64 and 128)")
    flags |= lib.BB_TEXTURE_CLAMP_U | lib.BB_TEXTURE_CLAMP_V
    with noting_failure(file, kind=lib.BB_KIND_TEXTURE):
        # In a smaller level than these, one texel would reach across the gutter.
        texture = textures.load(file, flags, level_limit=max(1, gutter.bit_length()))
        textures.entries[texture.id].gutter = gutter
        return into_handle(texture)
    return 0


def atlas_texture(textures: Textures, atlas: int, x: int, y: int, width: int, height: int) -> int:
    whole = require_texture(atlas, b"AtlasTexture")
    gutter = textures.entry(whole).gutter
    if gutter is None:
        raise BlitzError("the texture is not from LoadAtlas")
    if not (0 <= x < x + width <= whole.width and 0 <= y < y + height <= whole.height):
        return 0
    inset = 0 if gutter or whole.flags & lib.BB_TEXTURE_POINT_SAMPLING else 0.5
    area = ffi.new("BBRect *", (x, y, x + width, y + height))
    return into_handle(textures.tile(whole, area, inset))


def load_brush(textures: Textures, file: bytes, flags: int, u_scale: float, v_scale: float) -> int:
    if not (texture := load_at_once(textures, file, flags, lib.BB_KIND_BRUSH)):
        return 0
    lib.bb_ScaleTexture(texture, u_scale, v_scale)
    brush: int = lib.bb_CreateBrush(255, 255, 255)
    lib.bb_BrushTexture(brush, texture, 0, 0)
    lib.bb_FreeTexture(texture)
    return brush


def load_sprite(textures: Textures, file: bytes, flags: int, parent: int) -> int:
    if parent:
        lib.bb_handle_require(parent, lib.BB_KIND_ENTITY, b"LoadSprite")
    if not (texture := load_at_once(textures, file, flags, lib.BB_KIND_ENTITY)):
        return 0
    sprite: int = lib.bb_CreateSprite(parent)
    lib.bb_EntityTexture(sprite, texture, 0, 0)
    lib.bb_FreeTexture(texture)
    if not flags & lib.BB_TEXTURE_MASKED:
        has_alpha = flags & lib.BB_TEXTURE_ALPHA
        lib.bb_EntityBlend(sprite, lib.BB_BLEND_ALPHA if has_alpha else lib.BB_BLEND_ADD)
    return sprite


def texture_frame_delay(textures: Textures, texture: int, frame: int) -> int:
    delays = textures.entry(require_texture(texture, b"TextureFrameDelay")).delays
    return delays[frame] if 0 <= frame < len(delays) else 0


def texture_name(textures: Textures, texture: int) -> bytes:
    return path_for_program(textures.entry(require_texture(texture, b"TextureName")).name)


def active_textures(textures: Textures, loader: Loader) -> int:
    loader.settle()
    return len(textures.entries)


def capacity(residency: Residency, get_gpu: Callable[[], "Gpu"]) -> tuple[int, int]:
    """Return the size of video memory, and how much of it this program may use."""
    if not lib.bb_screen_has_mode():
        return 0, 0
    if residency.budget is not None:
        return residency.budget, residency.budget
    return get_gpu().capacity()


def total_vid_mem64(residency: Residency, get_gpu: Callable[[], "Gpu"]) -> float:
    total, _ = capacity(residency, get_gpu)
    return total


def avail_vid_mem64(residency: Residency, loader: Loader, get_gpu: Callable[[], "Gpu"]) -> float:
    loader.settle()
    _, budget = capacity(residency, get_gpu)
    return max(0, budget - residency.used)


def total_vid_mem(residency: Residency, get_gpu: Callable[[], "Gpu"]) -> int:
    return int(min(total_vid_mem64(residency, get_gpu), LARGEST_INT))


def avail_vid_mem(residency: Residency, loader: Loader, get_gpu: Callable[[], "Gpu"]) -> int:
    return int(min(avail_vid_mem64(residency, loader, get_gpu), LARGEST_INT))
