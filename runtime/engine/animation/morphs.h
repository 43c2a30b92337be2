// Morph targets, as drawing and skinning need them. Both take any mesh entity.
#ifndef ANIMATION_MORPHS_H
#define ANIMATION_MORPHS_H

#include "blitz/entity.h"

// Settles the weights for this drawing. Returns how far they can move a vertex along each axis.
BBVec3 morphs_weigh(BBEntity *entity);
// Returns one of the mesh's surfaces, shaped by those weights.
BBSurface *morphs_surface(BBEntity *entity, int32_t index);

#endif
