// Shows the draw list how new entities look, in view or not, so that their pipelines are built
// while the program loads rather than when a player first meets them.
#ifndef SCENE_PREWARM_H
#define SCENE_PREWARM_H

#include "blitz/entity.h"

// During a pass.
void bb_prewarm_now(void);

#endif
