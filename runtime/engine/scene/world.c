#include "scene/world.h"

#include "blitz/entity.h"

static BBWorld world = {.ambient = {0.5f, 0.5f, 0.5f}};
static void (*steps[BB_STEP_COUNT])(float elapsed);

BBWorld *bb_world_open(void) {
    return &world;
}

void bb_world_set_step(BBWorldStep step, void (*update)(float elapsed)) {
    steps[step] = update;
}
