// The settings that belong to the whole scene.
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "blitz/geometry.h"

typedef struct BBWorld {
    BBVec3 ambient;
    bool wireframe, antialias;
    int32_t triangles_rendered;
} BBWorld;

// Returns the settings. From the first call on, a change of graphics mode ends the world.
BBWorld *bb_world_open(void);

#endif
