// Lights.
#ifndef SCENE_LIGHT_H
#define SCENE_LIGHT_H

#include "blitz/draw.h"
#include "blitz/entity.h"

extern const BBEntityClass bb_light_class;

// As the RenderWorld under way sees it.
BBLight bb_light_as_seen(BBEntity *light);

#endif
