// Convex spaces to cull by.
#ifndef DRAW_FRUSTUM_H
#define DRAW_FRUSTUM_H

#include "blitz/draw.h"

#include <math.h>

// Where normal . p + offset >= 0 for all six planes. The normals have any length. Padded to eight
// planes, a component to an array, for the vectoriser.
typedef struct BBFrustum {
    float normal_x[8], normal_y[8], normal_z[8], offset[8];
} BBFrustum;

// The space that a camera sees.
BBFrustum bb_frustum_of(const BBView *view);
// Whether any of `box`, which `world` takes to world space, may lie inside. An empty box does not.
bool bb_frustum_meets(const BBFrustum *frustum, const BBTransform *world, BBBox box);
BBBounds bb_bounds_of(const BBTransform *world, BBBox box);

static inline bool bb_frustum_meets_bounds(const BBFrustum *frustum, const BBBounds *bounds) {
    BBVec3 centre = bounds->centre, extent = bounds->extent;
    int outside = 0;
#pragma GCC unroll 1
    for (int index = 0; index < 8; index++) {
        float x = frustum->normal_x[index], y = frustum->normal_y[index],
              z = frustum->normal_z[index];
        outside |= !(x * centre.x + y * centre.y + z * centre.z + frustum->offset[index] +
                         fabsf(x) * extent.x + fabsf(y) * extent.y + fabsf(z) * extent.z >=
                     0);
    }
    return !outside;
}

#endif
