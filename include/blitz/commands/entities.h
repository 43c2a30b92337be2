// Entities
#ifndef BLITZ_COMMANDS_ENTITIES_H
#define BLITZ_COMMANDS_ENTITIES_H

#include "blitz/string.h"

/// Makes an entity that only has a place, for others to hang from.
BB_ENGINE BBEntityHandle bb_CreatePivot(BBEntityHandle parent BB_DEFAULT(0));
/// Makes an endless mirror, in which all that lies above its y = 0 is seen.
BB_ENGINE BBEntityHandle bb_CreateMirror(BBEntityHandle parent BB_DEFAULT(0));
/// Makes an endless floor. More segments, up to 20, give finer lighting.
BB_ENGINE BBEntityHandle bb_CreatePlane(BBInt segments BB_DEFAULT(1),
                                        BBEntityHandle parent BB_DEFAULT(0));
/// Copies an entity and its descendants. A mesh's copies share its surfaces.
BB_ENGINE BBEntityHandle bb_CopyEntity(BBEntityHandle entity, BBEntityHandle parent BB_DEFAULT(0));
/// Frees an entity and its descendants.
BB_ENGINE void bb_FreeEntity(BBEntityHandle entity);
/// Takes an entity and its descendants out of drawing, animation, collisions and picks.
BB_ENGINE void bb_HideEntity(BBEntityHandle entity);
/// Undoes HideEntity.
BB_ENGINE void bb_ShowEntity(BBEntityHandle entity);
/// Whether HideEntity has hidden this very entity, whatever its parents are.
BB_EXTENSION BB_ENGINE BBInt bb_EntityHidden(BBEntityHandle entity);
/// Sets the name.
BB_ENGINE void bb_NameEntity(BBEntityHandle entity, BBString *name);
/// Gives the name.
BB_ENGINE BBString *bb_EntityName(BBEntityHandle entity);
/// Gives the kind: Pivot, Mesh, Sprite, Camera, Light, Plane, Mirror, Terrain, MD2, BSP, Listener.
BB_ENGINE BBString *bb_EntityClass(BBEntityHandle entity);

/// Changes the parent; 0 is none. If `global`, the entity stays where it is in the world.
BB_ENGINE void bb_EntityParent(BBEntityHandle entity, BBEntityHandle parent,
                               BBInt global BB_DEFAULT(1));
/// Gives the parent, or 0.
BB_ENGINE BBEntityHandle bb_GetParent(BBEntityHandle entity);
/// Gives the number of children.
BB_ENGINE BBInt bb_CountChildren(BBEntityHandle entity);
/// Gives a child, counting from 1; 0 if there is no such child.
BB_ENGINE BBEntityHandle bb_GetChild(BBEntityHandle entity, BBInt index);
/// Gives the first in the entity's tree, itself included, that has exactly this name; or 0.
BB_ENGINE BBEntityHandle bb_FindChild(BBEntityHandle entity, BBString *name);

/// Sets the position, in the parent's space or the world's.
BB_ENGINE void bb_PositionEntity(BBEntityHandle entity, BBFloat x, BBFloat y, BBFloat z,
                                 BBInt global BB_DEFAULT(0));
/// Moves an entity along its own axes.
BB_ENGINE void bb_MoveEntity(BBEntityHandle entity, BBFloat x, BBFloat y, BBFloat z);
/// Moves an entity along the parent's axes or the world's.
BB_ENGINE void bb_TranslateEntity(BBEntityHandle entity, BBFloat x, BBFloat y, BBFloat z,
                                  BBInt global BB_DEFAULT(0));
/// Sets the rotation in degrees, in the parent's space or the world's.
BB_ENGINE void bb_RotateEntity(BBEntityHandle entity, BBFloat pitch, BBFloat yaw, BBFloat roll,
                               BBInt global BB_DEFAULT(0));
/// Turns an entity about its own axes or the world's.
BB_ENGINE void bb_TurnEntity(BBEntityHandle entity, BBFloat pitch, BBFloat yaw, BBFloat roll,
                             BBInt global BB_DEFAULT(0));
/// Sets the scale, in the parent's space or the world's.
BB_ENGINE void bb_ScaleEntity(BBEntityHandle entity, BBFloat x_scale, BBFloat y_scale,
                              BBFloat z_scale, BBInt global BB_DEFAULT(0));
/// Turns an entity so that its z axis points at another.
BB_ENGINE void bb_PointEntity(BBEntityHandle entity, BBEntityHandle target,
                              BBFloat roll BB_DEFAULT(0));
/// Turns axis 1 (x), 2 (y) or 3 (z) towards a direction in the world, `rate` of the way.
BB_ENGINE void bb_AlignToVector(BBEntityHandle entity, BBFloat vector_x, BBFloat vector_y,
                                BBFloat vector_z, BBInt axis, BBFloat rate BB_DEFAULT(1));

/// Gives the x coordinate, in the parent's space or the world's.
BB_ENGINE BBFloat bb_EntityX(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the y coordinate, in the parent's space or the world's.
BB_ENGINE BBFloat bb_EntityY(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the z coordinate, in the parent's space or the world's.
BB_ENGINE BBFloat bb_EntityZ(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the x scale: its own, or that times its ancestors'.
BB_EXTENSION BB_ENGINE BBFloat bb_EntityScaleX(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the y scale: its own, or that times its ancestors'.
BB_EXTENSION BB_ENGINE BBFloat bb_EntityScaleY(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the z scale: its own, or that times its ancestors'.
BB_EXTENSION BB_ENGINE BBFloat bb_EntityScaleZ(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the pitch, from -90 (up) to 90 (down).
BB_ENGINE BBFloat bb_EntityPitch(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the yaw, from -180 to 180; positive is to the left.
BB_ENGINE BBFloat bb_EntityYaw(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives the roll, from -180 to 180.
BB_ENGINE BBFloat bb_EntityRoll(BBEntityHandle entity, BBInt global BB_DEFAULT(0));
/// Gives a part of the world transform: rows 0 to 2 are the axes, and row 3 is the position.
BB_ENGINE BBFloat bb_GetMatElement(BBEntityHandle entity, BBInt row, BBInt column);
/// Gives the square of EntityDistance.
BB_EXTENSION BB_ENGINE BBFloat bb_EntityDistanceSquared(BBEntityHandle source_entity,
                                                        BBEntityHandle destination_entity);
/// Gives the distance between two entities in the world.
BB_ENGINE BBFloat bb_EntityDistance(BBEntityHandle source_entity,
                                    BBEntityHandle destination_entity);
/// Gives the change of pitch that would make one entity face another.
BB_ENGINE BBFloat bb_DeltaPitch(BBEntityHandle src_entity, BBEntityHandle dest_entity);
/// Gives the change of yaw that would make one entity face another.
BB_ENGINE BBFloat bb_DeltaYaw(BBEntityHandle src_entity, BBEntityHandle dest_entity);
/// Gives the pitch of a direction.
BB_ENGINE BBFloat bb_VectorPitch(BBFloat x, BBFloat y, BBFloat z);
/// Gives the yaw of a direction.
BB_ENGINE BBFloat bb_VectorYaw(BBFloat x, BBFloat y, BBFloat z);

/// Takes a point from one entity's space to another's; 0 is the world.
BB_ENGINE void bb_TFormPoint(BBFloat x, BBFloat y, BBFloat z, BBEntityHandle source_entity,
                             BBEntityHandle dest_entity);
/// Takes a direction from one entity's space to another's; 0 is the world.
BB_ENGINE void bb_TFormVector(BBFloat x, BBFloat y, BBFloat z, BBEntityHandle source_entity,
                              BBEntityHandle dest_entity);
/// Takes a normal from one entity's space to another's, and gives it a length of 1.
BB_ENGINE void bb_TFormNormal(BBFloat x, BBFloat y, BBFloat z, BBEntityHandle source_entity,
                              BBEntityHandle dest_entity);
/// Gives the x of the last TFormPoint, TFormVector or TFormNormal.
BB_ENGINE BBFloat bb_TFormedX(void);
/// Gives the y of the last TFormPoint, TFormVector or TFormNormal.
BB_ENGINE BBFloat bb_TFormedY(void);
/// Gives the z of the last TFormPoint, TFormVector or TFormNormal.
BB_ENGINE BBFloat bb_TFormedZ(void);

/// Replaces the entity's colour, alpha, shininess, textures, blend and FX by a brush's.
BB_ENGINE void bb_PaintEntity(BBEntityHandle entity, BBBrushHandle brush);
/// Sets the colour, from 0 to 255, that multiplies those of the surfaces.
BB_ENGINE void bb_EntityColor(BBEntityHandle entity, BBFloat red, BBFloat green, BBFloat blue);
/// Sets the opacity, from 0 to 1. At 0 the entity is not drawn, but still collides.
BB_ENGINE void bb_EntityAlpha(BBEntityHandle entity, BBFloat alpha);
/// Sets the strength of highlights, from 0 to 1.
BB_ENGINE void bb_EntityShininess(BBEntityHandle entity, BBFloat shininess);
/// Shows a frame of a texture as layer `index`, from 0 to 7. Texture 0 empties the layer.
BB_ENGINE void bb_EntityTexture(BBEntityHandle entity, BBTextureHandle texture,
                                BBInt frame BB_DEFAULT(0), BBInt index BB_DEFAULT(0));
/// Sets how the entity joins what is behind it: 1 alpha, 2 multiply, 3 add.
BB_ENGINE void bb_EntityBlend(BBEntityHandle entity, BBInt blend);
/// Sums 1 full bright, 2 vertex colours, 4 flat, 8 no fog, 16 two-sided and 32 vertex alpha.
BB_ENGINE void bb_EntityFX(BBEntityHandle entity, BBInt fx);
/// Fades the entity out between two distances from the camera.
BB_ENGINE void bb_EntityAutoFade(BBEntityHandle entity, BBFloat near, BBFloat far);
/// Draws the entity before (above 0) or after (below 0) all others, whatever its depth.
BB_ENGINE void bb_EntityOrder(BBEntityHandle entity, BBInt order);

#endif
