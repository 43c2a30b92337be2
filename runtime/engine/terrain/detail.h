// Chooses a terrain's triangles for one pass.
#ifndef TERRAIN_DETAIL_H
#define TERRAIN_DETAIL_H

#include "scene/drawing.h"
#include "terrain/grid.h"

typedef struct Detail {
    int32_t triangles;
    bool morph, shading;
} Detail;

// Replaces the contents of `surface` by what is in view, finest where errors would show most.
void bb_terrain_tessellate(const Grid *grid, Detail detail, BBDrawing *drawing, BBSurface *surface);

#endif
