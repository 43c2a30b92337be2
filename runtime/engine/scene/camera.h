// Cameras.
#ifndef SCENE_CAMERA_H
#define SCENE_CAMERA_H

#include "blitz/draw.h"
#include "blitz/entity.h"

extern const BBEntityClass bb_camera_class;

#define BB_CAMERA(handle) bb_entity_of_class(handle, &bb_camera_class, __func__)

// Whether its projection mode lets it draw.
bool bb_camera_is_on(const BBEntity *camera);
bool bb_camera_fills_texture(const BBEntity *camera);
// Returns all that the camera itself has a say in, untweened. It may have no target.
BBView bb_camera_view(BBEntity *camera);
// Gives the line from the eye to the far plane through a point of a view: -1 to 1 both ways.
void bb_view_ray(const BBView *view, float across, float up, BBVec3 *start, BBVec3 *end);
// Gives the line, in world space, from the eye to the far plane through a point of the viewport.
void bb_camera_ray(BBEntity *camera, float x, float y, BBVec3 *start, BBVec3 *end);

#endif
