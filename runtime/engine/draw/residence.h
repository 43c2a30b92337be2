// Brings the vertices and triangles of a pass's surfaces to the GPU.
#ifndef DRAW_RESIDENCE_H
#define DRAW_RESIDENCE_H

#include "blitz/batches.h"

// Returns the surface whose place on the GPU serves for this one.
static inline BBSurface *residence_drawn_as(BBSurface *surface) {
    BBSurface *pattern = surface->pattern;
    bool is_alike = pattern && pattern->vertex_revision == surface->vertex_revision &&
                    pattern->triangle_revision == surface->triangle_revision;
    return is_alike ? pattern : surface;
}

void residence_begin(void);
// The surface has vertices and triangles. It may be added any number of times.
void residence_add(BBSurface *surface);
// Gives each added surface its places, and tells the pass what to upload.
void residence_describe(BBPass *pass);

#endif
