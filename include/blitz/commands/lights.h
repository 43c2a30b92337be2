// Lights
#ifndef BLITZ_COMMANDS_LIGHTS_H
#define BLITZ_COMMANDS_LIGHTS_H

#include "blitz/base.h"

/// Makes a white light: 1 directional, 2 point, 3 spot. It shines along its z axis.
BB_ENGINE BBEntityHandle bb_CreateLight(BBInt type BB_DEFAULT(1),
                                        BBEntityHandle parent BB_DEFAULT(0));
/// Sets the colour: 255 is full strength, and a negative one darkens.
BB_ENGINE void bb_LightColor(BBEntityHandle light, BBFloat red, BBFloat green, BBFloat blue);
/// Sets the distance at which a point or spot light has full strength; it falls off as 1 /
/// distance.
BB_ENGINE void bb_LightRange(BBEntityHandle light, BBFloat range);
/// Sets the widths in degrees of a spot light's bright core and of its whole cone.
BB_ENGINE void bb_LightConeAngles(BBEntityHandle light, BBFloat inner_angle, BBFloat outer_angle);

#endif
