// Morph targets, as drawing, skinning and the commands need them. All take any mesh entity.
#ifndef ANIMATION_MORPHS_H
#define ANIMATION_MORPHS_H

#include "blitz/entity.h"

// Settles the weights for this drawing. Returns how far they can move a vertex along each axis.
BBVec3 morphs_weigh(BBEntity *entity);
// Returns one of the mesh's surfaces, shaped by those weights.
BBSurface *morphs_surface(BBEntity *entity, int32_t index);
// Returns the first target from `start` on with that name, or else their count. It has some.
int32_t morphs_find(const BBEntity *entity, const BBString *name, int32_t start);

#endif
