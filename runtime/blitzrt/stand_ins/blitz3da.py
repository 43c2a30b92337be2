"""Reads what Blitz3D has no command for."""

from blitzrt.native import CData, lib, require_handle
from blitzrt.stand_ins import exported


def entity_of(handle: int) -> CData:
    return require_handle(handle, lib.BB_KIND_ENTITY, "BBEntity *")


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
