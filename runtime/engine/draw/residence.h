// Brings the vertices and triangles of a pass's surfaces to the GPU.
#ifndef DRAW_RESIDENCE_H
#define DRAW_RESIDENCE_H

#include "blitz/batches.h"

void residence_begin(void);
// The surface has vertices and triangles. It may be added any number of times.
void residence_add(BBSurface *surface);
// Gives each added surface its places, and tells the pass what to upload.
void residence_describe(BBPass *pass);

#endif
