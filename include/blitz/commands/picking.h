// Picking
#ifndef BLITZ_COMMANDS_PICKING_H
#define BLITZ_COMMANDS_PICKING_H

#include "blitz/base.h"

/// Sets how an entity is picked (0 not, 1 sphere, 2 polygons, 3 box), and whether it blocks sight.
BB_ENGINE void bb_EntityPickMode(BBEntityHandle entity, BBInt pick_geometry,
                                 BBInt obscurer BB_DEFAULT(1));
/// Gives the first entity that a line, or a sphere moving along it, meets; 0 if there is none.
BB_ENGINE BBEntityHandle bb_LinePick(BBFloat x, BBFloat y, BBFloat z, BBFloat dx, BBFloat dy,
                                     BBFloat dz, BBFloat radius BB_DEFAULT(0));
/// Gives the nearest entity at a point of a camera's viewport, or 0.
BB_ENGINE BBEntityHandle bb_CameraPick(BBEntityHandle camera, BBFloat viewport_x,
                                       BBFloat viewport_y);
/// Gives the nearest entity straight ahead of an entity, within a range in its own units, or 0.
BB_ENGINE BBEntityHandle bb_EntityPick(BBEntityHandle entity, BBFloat range);
/// Tells whether the line between two entities is free of others that block sight.
BB_ENGINE BBInt bb_EntityVisible(BBEntityHandle src_entity, BBEntityHandle dest_entity);

/// Gives the x coordinate of the picked point, in the world.
BB_ENGINE BBFloat bb_PickedX(void);
/// Gives the y coordinate of the picked point, in the world.
BB_ENGINE BBFloat bb_PickedY(void);
/// Gives the z coordinate of the picked point, in the world.
BB_ENGINE BBFloat bb_PickedZ(void);
/// Gives the x component of the normal at the picked point.
BB_ENGINE BBFloat bb_PickedNX(void);
/// Gives the y component of the normal at the picked point.
BB_ENGINE BBFloat bb_PickedNY(void);
/// Gives the z component of the normal at the picked point.
BB_ENGINE BBFloat bb_PickedNZ(void);
/// Gives how far along the line the picked point lies, from 0 to 1.
BB_ENGINE BBFloat bb_PickedTime(void);
/// Gives the entity that was picked.
BB_ENGINE BBEntityHandle bb_PickedEntity(void);
/// Gives the surface that was picked; 0 unless it belongs to a mesh.
BB_ENGINE BBSurfaceHandle bb_PickedSurface(void);
/// Gives the index, in its surface, of the triangle that was picked.
BB_ENGINE BBInt bb_PickedTriangle(void);

#endif
