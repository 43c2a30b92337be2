#include "scene/light.h"

#include "blitz/commands/lights.h"
#include "maths3d.h"
#include "scene/tween.h"

typedef struct Light {
    BBEntity entity;
    BBLightSource source; // but for its position and direction
} Light;

#define SOURCE(handle) (&((Light *)bb_entity_of_class(handle, &bb_light_class, __func__))->source)

const BBEntityClass bb_light_class = {
    .name = "Light",
    .description = "a light",
    .size = sizeof(Light),
    .copies_as_pivot = true,
};

BBLightSource bb_light_source(BBEntity *light) {
    const BBTransform *world = bb_entity_tweened(light);
    BBLightSource source = ((Light *)light)->source;
    source.position = world->origin;
    source.direction = vec3_normalize(world->axes.k);
    return source;
}

BBEntityHandle bb_CreateLight(BBInt type, BBEntityHandle parent) {
    Light *light = (Light *)bb_entity_new(&bb_light_class, BB_ENTITY_OR_NONE(parent));
    light->source = (BBLightSource){
        .kind = type == BB_LIGHT_POINT || type == BB_LIGHT_SPOT ? type : BB_LIGHT_DIRECTIONAL,
        .color = {1, 1, 1},
        .range = 1000,
    };
    bb_LightConeAngles(light->entity.handle, 0, 90);
    return light->entity.handle;
}

void bb_LightColor(BBEntityHandle light, BBFloat red, BBFloat green, BBFloat blue) {
    SOURCE(light)->color = vec3_from_color(red, green, blue);
}

void bb_LightRange(BBEntityHandle light, BBFloat range) {
    SOURCE(light)->range = range;
}

void bb_LightConeAngles(BBEntityHandle light, BBFloat inner_angle, BBFloat outer_angle) {
    BBLightSource *source = SOURCE(light);
    float inner = clamp(inner_angle, 0, 180), outer = clamp(outer_angle, inner, 180);
    source->cos_inner = cosf(to_radians(inner) / 2);
    source->cos_outer = cosf(to_radians(outer) / 2);
}
