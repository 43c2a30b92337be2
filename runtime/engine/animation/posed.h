// A surface as one entity shows it: with vertices of its own, and all else borrowed.
#ifndef ANIMATION_POSED_H
#define ANIMATION_POSED_H

#include "blitz/skinning.h"

typedef struct Posed {
    BBSurface surface;
    BBSkinning skinning;
    uint32_t source_revision; // of the vertices that were last copied
    bool stale;               // the positions and normals are not those of the current pose
} Posed;

Posed *posed_new(void);
// Takes NULL.
void posed_free(Posed *posed);
// To be called before each drawing: takes on whatever has changed in `source`. Returns whether the
// caller must now set the positions and normals.
bool posed_follow(Posed *posed, const BBSurface *source);
// The same, where the GPU is to set them.
void posed_leave_to_gpu(Posed *posed, const BBSkinning *skinning);

// One for each surface of a mesh, made on first need. All zeros is none.
typedef BB_LIST(Posed *) PosedSurfaces;

Posed *posed_surfaces_get(PosedSurfaces *surfaces, int32_t index);
void posed_surfaces_outdate(PosedSurfaces *surfaces);
void posed_surfaces_free(PosedSurfaces *surfaces);

#endif
