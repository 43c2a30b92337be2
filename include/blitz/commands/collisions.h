// Collisions
#ifndef BLITZ_COMMANDS_COLLISIONS_H
#define BLITZ_COMMANDS_COLLISIONS_H

#include "blitz/base.h"

/// Adds a rule. Method: 1 sphere, 2 polygons, 3 box. Response: 1 stop, 2 slide, 3 not downhill.
BB_ENGINE void bb_Collisions(BBInt source_type, BBInt destination_type, BBInt method,
                             BBInt response);
/// Drops every rule of Collisions.
BB_ENGINE void bb_ClearCollisions(void);
/// Sets the collision type, from 0 (none) to 999, of an entity and, if asked, its descendants.
BB_ENGINE void bb_EntityType(BBEntityHandle entity, BBInt collision_type,
                             BBInt recursive BB_DEFAULT(0));
/// Gives the collision type.
BB_ENGINE BBInt bb_GetEntityType(BBEntityHandle entity);
/// Sets the ellipsoid that collides, in world units. A y radius of 0 makes it a sphere.
BB_ENGINE void bb_EntityRadius(BBEntityHandle entity, BBFloat x_radius,
                               BBFloat y_radius BB_DEFAULT(0));
/// Sets the box that is hit and picked, by one corner and its size. The entity's scale is ignored.
BB_ENGINE void bb_EntityBox(BBEntityHandle entity, BBFloat x, BBFloat y, BBFloat z, BBFloat width,
                            BBFloat height, BBFloat depth);
/// Forgets the entity's collisions, and its move since the last UpdateWorld.
BB_ENGINE void bb_ResetEntity(BBEntityHandle entity);

/// Gives the first entity of a type that this one met in the last UpdateWorld, or 0.
BB_ENGINE BBEntityHandle bb_EntityCollided(BBEntityHandle entity, BBInt type);
/// Gives the number of the entity's collisions in the last UpdateWorld. They count from 1.
BB_ENGINE BBInt bb_CountCollisions(BBEntityHandle entity);
/// Gives the x coordinate of the point of contact, in the world.
BB_ENGINE BBFloat bb_CollisionX(BBEntityHandle entity, BBInt collision_index);
/// Gives the y coordinate of the point of contact, in the world.
BB_ENGINE BBFloat bb_CollisionY(BBEntityHandle entity, BBInt collision_index);
/// Gives the z coordinate of the point of contact, in the world.
BB_ENGINE BBFloat bb_CollisionZ(BBEntityHandle entity, BBInt collision_index);
/// Gives the x component of the normal at the point of contact.
BB_ENGINE BBFloat bb_CollisionNX(BBEntityHandle entity, BBInt collision_index);
/// Gives the y component of the normal at the point of contact.
BB_ENGINE BBFloat bb_CollisionNY(BBEntityHandle entity, BBInt collision_index);
/// Gives the z component of the normal at the point of contact.
BB_ENGINE BBFloat bb_CollisionNZ(BBEntityHandle entity, BBInt collision_index);
/// Gives how far along its move the contact lies, from 0 to 1.
BB_ENGINE BBFloat bb_CollisionTime(BBEntityHandle entity, BBInt collision_index);
/// Gives the other entity of a collision.
BB_ENGINE BBEntityHandle bb_CollisionEntity(BBEntityHandle entity, BBInt collision_index);
/// Gives the surface that was hit; 0 unless it belongs to a mesh.
BB_ENGINE BBSurfaceHandle bb_CollisionSurface(BBEntityHandle entity, BBInt collision_index);
/// Gives the index, in its surface, of the triangle that was hit.
BB_ENGINE BBInt bb_CollisionTriangle(BBEntityHandle entity, BBInt collision_index);

/// Tells whether any triangles of two meshes touch. One that lies wholly inside the other does not.
BB_ENGINE BBInt bb_MeshesIntersect(BBEntityHandle mesh_a, BBEntityHandle mesh_b);

#endif
