#include "scene/light.h"

#include "blitz/commands/lights.h"
#include "maths3d.h"
#include "scene/tween.h"

typedef struct Light {
    BBEntity entity;
    BBLight settings; // but for its position, direction and channels
} Light;

#define SOURCE(handle) (&bb_light_of(handle, __func__)->source)

const BBEntityClass bb_light_class = {
    .name = "Light",
    .description = "a light",
    .size = sizeof(Light),
    .copies_as_pivot = true,
};

BBLight *bb_light_of(BBEntityHandle handle, const char *command) {
    return &((Light *)bb_entity_of_class(handle, &bb_light_class, command))->settings;
}

BBLight bb_light_as_seen(BBEntity *entity) {
    const BBTransform *world = bb_entity_tweened(entity);
    BBLight light = ((Light *)entity)->settings;
    light.source.position = world->origin;
    light.source.direction = vec3_normalize(world->axes.k);
    light.source.channels = entity->response.channels;
    return light;
}

BBEntityHandle bb_CreateLight(BBInt type, BBEntityHandle parent) {
    Light *light = (Light *)bb_entity_new(&bb_light_class, BB_ENTITY_OR_NONE(parent));
    light->settings.source = (BBLightSource){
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
