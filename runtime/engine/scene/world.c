#include "scene/world.h"

#include "blitz/arithmetic.h"
#include "blitz/commands/textures.h"
#include "blitz/commands/world.h"
#include "blitz/entity.h"
#include "blitz/screen.h"
#include "maths3d.h"

enum {
    CAPS_WITH_CUBE_MAPS = 110,
    MOST_LOD_BIAS = 15,
    MOST_ANISOTROPY = 16,
};

static BBWorld world;
static void (*steps[BB_STEP_COUNT])(float elapsed);

static void close_world(void) {
    world = (BBWorld){0};
}

BBWorld *bb_world_open(void) {
    if (!world.is_open) {
        world = (BBWorld){.is_open = true, .ambient = {0.5f, 0.5f, 0.5f}};
        bb_on_mode_change(close_world);
    }
    return &world;
}

void bb_world_set_step(BBWorldStep step, void (*update)(float elapsed)) {
    steps[step] = update;
}

void bb_UpdateWorld(BBFloat elapsed_time) {
    world.statistics[BB_TRIANGLES_TESTED] = 0;
    for (int step = 0; step < BB_STEP_COUNT; step++) {
        if (steps[step]) {
            steps[step](elapsed_time);
        }
    }
}

void bb_ClearWorld(BBInt entities, BBInt brushes, BBInt textures) {
    if (entities) {
        bb_entity_free_all();
    }
    if (brushes) {
        bb_brush_free_handles();
    }
    if (textures) {
        bb_texture_free_handles();
    }
}

void bb_AmbientLight(BBFloat red, BBFloat green, BBFloat blue) {
    bb_world_open()->ambient = vec3_from_color(red, green, blue);
}

void bb_WireFrame(BBInt enable) {
    bb_world_open()->wireframe = enable;
}

void bb_AntiAlias(BBInt enable) {
    bb_world_open()->antialias = enable;
}

void bb_TextureLodBias(BBFloat bias) {
    bb_world_open()->filtering.lod_bias =
        isnan(bias) ? 0 : clamp(bias, -MOST_LOD_BIAS, MOST_LOD_BIAS);
}

void bb_TextureAnisotropic(BBInt level) {
    bb_world_open()->filtering.anisotropy = MIN(level, MOST_ANISOTROPY);
}

BBInt bb_TrisRendered(void) {
    return world.triangles_rendered;
}

BBFloat bb_Stats3D(BBInt type) {
    return type >= 0 && type < BB_STATISTIC_COUNT ? world.statistics[type] : 0;
}

void bb_Dither(BBInt enable) {
    (void)enable;
}

void bb_WBuffer(BBInt enable) {
    (void)enable;
}

void bb_HWMultiTex(BBInt enable) {
    (void)enable;
}

BBInt bb_HWTexUnits(void) {
    return BB_MAX_LAYERS;
}

BBInt bb_GfxDriverCaps3D(void) {
    return CAPS_WITH_CUBE_MAPS;
}
