"""Finds and changes the BBShading of brushes and entities; see include/blitz/shading.h."""

from collections.abc import Iterator

from blitzrt.errors import BlitzError
from blitzrt.native import CData, ffi, lib
from blitzrt.textures.store import CUBE, require_texture


def require_entity(handle: int, command: bytes) -> CData:
    return ffi.cast("BBEntity *", lib.bb_handle_require(handle, lib.BB_KIND_ENTITY, command))


def drawn_parts(handle: int, command: bytes) -> Iterator[CData]:
    """Yield an entity, and all below it that are drawn, each once it has loaded."""
    waiting = [handle]
    while waiting:
        entity = require_entity(waiting.pop(), command)
        if entity.handle == handle or entity.kind.draw:
            yield entity
        child = entity.first_child
        while child:
            waiting.append(child.handle)
            child = child.next


def entity_shadings(handle: int, command: bytes) -> Iterator[CData]:
    """Yield those of an entity and of all that is drawn below it, for changing."""
    for part in drawn_parts(handle, command):
        yield lib.bb_brush_own_shading(ffi.addressof(part, "brush"))


def brush_shading(handle: int, command: bytes) -> CData:
    """Return it for changing."""
    brush = ffi.cast("BBBrush *", lib.bb_handle_require(handle, lib.BB_KIND_BRUSH, command))
    return lib.bb_brush_own_shading(brush)


def require_map(handle: int, command: bytes) -> CData:
    """Return NULL for 0, and for the texture that stands for an empty layer."""
    if not handle:
        return ffi.NULL
    texture = require_texture(handle, command)
    if texture.flags & CUBE:
        raise BlitzError("the texture is a cube map, and not a flat picture")
    return texture if texture.frame_count else ffi.NULL


def set_map(shading: CData, kind: int, texture: CData) -> None:
    replaced, shading.maps[kind] = shading.maps[kind], lib.bb_texture_retain(texture)
    lib.bb_texture_release(replaced)
