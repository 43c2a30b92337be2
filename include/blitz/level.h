// Quake 3 levels, as the host builds them. To mesh commands and collisions a level is a mesh, but
// it is drawn by rules of its own, which no brush has a say in.
#ifndef BLITZ_LEVEL_H
#define BLITZ_LEVEL_H

#include "blitz/entity.h"

// Returns a level without surfaces. `lightmap` is the atlas of all its lightmaps, or NULL.
BBEntity *bb_level_new(BBEntity *parent, BBTexture *lightmap);
// Returns a new, empty surface. `texture` may be NULL.
BBSurface *bb_level_add_surface(BBEntity *entity, BBTexture *texture, bool lightmapped);

#endif
