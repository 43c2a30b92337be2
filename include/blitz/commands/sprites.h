// Sprites
#ifndef BLITZ_COMMANDS_SPRITES_H
#define BLITZ_COMMANDS_SPRITES_H

#include "blitz/base.h"

/// Makes a full-bright square from -1 to 1 that faces the camera.
BB_ENGINE BBEntityHandle bb_CreateSprite(BBEntityHandle parent BB_DEFAULT(0));
/// Sets the angle in degrees, anticlockwise in the sprite's own plane.
BB_ENGINE void bb_RotateSprite(BBEntityHandle sprite, BBFloat angle);
/// Sets half the width and half the height.
BB_ENGINE void bb_ScaleSprite(BBEntityHandle sprite, BBFloat x_scale, BBFloat y_scale);
/// Sets the point, from -1 to 1, that lies at the sprite's position.
BB_ENGINE void bb_HandleSprite(BBEntityHandle sprite, BBFloat x_handle, BBFloat y_handle);
/// Sets how it turns: 1 as the camera, 2 as an entity, 3 to face it unrolled, 4 by its yaw only.
BB_ENGINE void bb_SpriteViewMode(BBEntityHandle sprite, BBInt view_mode);

#endif
