// The settings and counts that belong to the whole scene.
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include "blitz/draw.h"

// What Stats3D tells.
typedef enum BBStatistic {
    BB_TRIANGLES_TESTED, // since UpdateWorld began
    BB_MOST_TERRAIN_VERTICES,
    BB_MOST_TERRAIN_TRIANGLES,
    BB_STATISTIC_COUNT,
} BBStatistic;

typedef struct BBWorld {
    bool is_open;
    BBVec3 ambient;
    bool wireframe, antialias;
    BBFiltering filtering;
    int32_t triangles_rendered;
    int32_t statistics[BB_STATISTIC_COUNT];
} BBWorld;

// A change of graphics mode puts it all back as it was at the start.
BBWorld *bb_world_open(void);

#endif
