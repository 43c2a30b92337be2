// HDR, bloom, clip planes and soft particles
#ifndef BLITZ_COMMANDS_EFFECTS_H
#define BLITZ_COMMANDS_EFFECTS_H

#include "blitz/base.h"

/// Has a camera add up light without a limit, multiply it by `exposure`, and tone-map it.
BB_EXTENSION BB_PYTHON void bb_CameraHDR(BBEntityHandle camera, BBInt enable,
                                         BBFloat exposure BB_DEFAULT(1));
/// Spreads the light above `threshold`, where 1 is white, into a glow; a strength of 0 is none.
BB_EXTENSION BB_PYTHON void bb_CameraBloom(BBEntityHandle camera, BBFloat strength,
                                           BBFloat threshold BB_DEFAULT(1));

/// Sets one of a camera's planes, 0 to 5, which drops the points of the world where
/// ax + by + cz + d < 0.
BB_EXTENSION BB_PYTHON void bb_SetCameraClipPlane(BBEntityHandle camera, BBInt index, BBFloat a,
                                                  BBFloat b, BBFloat c, BBFloat d);
/// Turns a clip plane on or off. They are off at first.
BB_EXTENSION BB_PYTHON void bb_SetCameraClipPlaneEnabled(BBEntityHandle camera, BBInt index,
                                                         BBInt enabled);

/// Fades what an entity blends over that distance in front of solid things; 0 is off.
BB_EXTENSION BB_PYTHON void bb_EntityDepthFade(BBEntityHandle entity, BBFloat fade_distance);
/// Does what EntityDepthFade does.
BB_EXTENSION BB_PYTHON void bb_SpriteDepthFade(BBEntityHandle entity, BBFloat fade_distance);
/// Does for a brush what EntityDepthFade does.
BB_EXTENSION BB_PYTHON void bb_BrushDepthFade(BBBrushHandle brush, BBFloat fade_distance);

#endif
