"""Reads what Blitz3D has no command for."""

from blitzrt.native import CData, bad_handle, ffi, lib
from blitzrt.stand_ins import exported


def entity_of(handle: int) -> CData:
    if not (entity := lib.bb_handle_find(handle, lib.BB_KIND_ENTITY)):
        raise bad_handle(handle, lib.BB_KIND_ENTITY)
    return ffi.cast("BBEntity *", entity)


@exported("EntityScaleX")
def entity_scale_x(entity: int) -> float:
    """Gives an entity's own scale along x."""
    return float(entity_of(entity).pose.scale.x)


@exported("EntityScaleY")
def entity_scale_y(entity: int) -> float:
    """Gives an entity's own scale along y."""
    return float(entity_of(entity).pose.scale.y)


@exported("EntityScaleZ")
def entity_scale_z(entity: int) -> float:
    """Gives an entity's own scale along z."""
    return float(entity_of(entity).pose.scale.z)
