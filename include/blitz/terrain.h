// How the host makes a terrain.
#ifndef BLITZ_TERRAIN_H
#define BLITZ_TERRAIN_H

#include "blitz/base.h"

// `heights` is NULL, or `size` rows of `size` from z = 0 on. Errors name `command`.
BBEntityHandle bb_terrain_new(int32_t size, const uint8_t *heights, BBEntityHandle parent,
                              const char *command);

#endif
