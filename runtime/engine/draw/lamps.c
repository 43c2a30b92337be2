// A pixel passes over each group of lights whose reach it lies beyond. Blitz3D's lights never end,
// so a distant group of those counts as one light at its centre, as in a Barnes-Hut tree.
#include "draw/lamps.h"

#include "blitz/arithmetic.h"
#include "maths3d.h"

// A group opens this many of its radii from its centre.
#define OPENING_RADII 4
#define ENDLESS 1e30f

enum {
    MOST_LIGHTS = 4096, // with their groups, they fit the rows of a texture
};

static BB_LIST(BBLamp) tree, mergeable, others;

static float to_linear(float level) {
    float size = fabsf(level);
    return copysignf(size <= 0.04045f ? size / 12.92f
                     : size > 1       ? size
                                      : powf((size + 0.055f) / 1.055f, 2.4f),
                     level);
}

static BBLamp lamp_of(const BBLightSource *light) {
    bool is_local = light->kind != BB_LIGHT_DIRECTIONAL;
    float range = is_local ? light->range : 1;
    BBVec3 color = light->color;
    BBLamp lamp = {
        .position = is_local ? light->position : vec3_negate(light->direction),
        .is_local = is_local,
        .color = vec3_scale(color, range),
        .range = range,
        .cone_offset = 1,
        .radiance = vec3_scale(vec3(to_linear(color.x), to_linear(color.y), to_linear(color.z)),
                               range * range),
        .channels = light->channels,
        .reach = is_local && light->per_reach ? 1 / light->per_reach : ENDLESS,
        .shadow_map = light->shadow_map,
    };
    if (light->kind == BB_LIGHT_SPOT) {
        float edge = MAX(light->cos_inner - light->cos_outer, 1e-6f);
        lamp.cone = vec3_scale(light->direction, 1 / edge);
        lamp.cone_offset = -light->cos_outer / edge;
    }
    return lamp;
}

// Moves the lamps that lie below the middle of the widest side to the front, and returns their
// number. Neither part has less than a quarter.
static int32_t split(BBLamp *members, int32_t count) {
    BBBox box = BOX_EMPTY;
    for (int32_t i = 0; i < count; i++) {
        box = box_include(box, members[i].position);
    }
    BBVec3 size = box_size(box);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float middle = vec3_component(box_centre(box), axis);
    int32_t below = 0;
    for (int32_t i = 0; i < count; i++) {
        if (vec3_component(members[i].position, axis) < middle) {
            BBLamp moved = members[i];
            members[i] = members[below];
            members[below++] = moved;
        }
    }
    return MIN(MAX(below, count / 4), count - MAX(count / 4, 1));
}

static BBLamp group_of(const BBLamp *members, int32_t count, bool merges) {
    BBLamp group = {.is_local = 1, .cone_offset = 1, .channels = BB_ALL_CHANNELS};
    float total = 0, radius = 0;
    for (const BBLamp *lamp = members; lamp < members + count; lamp++) {
        float weight = TINY + (merges ? vec3_length(lamp->color) : 0);
        total += weight;
        group.position = vec3_lerp(group.position, lamp->position, weight / total);
        if (merges) {
            group.color = vec3_add(group.color, lamp->color);
            group.range += lamp->range;
            group.radiance = vec3_add(group.radiance, lamp->radiance);
        }
    }
    for (const BBLamp *lamp = members; lamp < members + count; lamp++) {
        float distance = vec3_distance(lamp->position, group.position);
        radius = MAX(radius, distance);
        group.reach = MAX(group.reach, distance + lamp->reach);
    }
    group.opening = merges ? OPENING_RADII * radius : ENDLESS;
    return group;
}

static void add_tree(BBLamp *members, int32_t count, bool merges, const BBLamp *parent) {
    if (!count) {
        return;
    }
    BBLamp lamp = count == 1 ? members[0] : group_of(members, count, merges);
    lamp.group_position = parent->position;
    lamp.group_opening = parent->opening;
    int32_t number = tree.count;
    *BB_LIST_ADD(tree) = lamp;
    if (count > 4) {
        int32_t half = split(members, count);
        int32_t cuts[] = {0, split(members, half), half, half + split(members + half, count - half),
                          count};
        for (int part = 0; part < 4; part++) {
            add_tree(members + cuts[part], cuts[part + 1] - cuts[part], merges, &lamp);
        }
    } else if (count > 1) {
        for (int32_t i = 0; i < count; i++) {
            add_tree(members + i, 1, merges, &lamp);
        }
    }
    tree.items[number].next = tree.count;
}

bool lamps_are_crowded(int32_t light_count) {
    return light_count > BB_LISTED_LAMPS;
}

static bool is_usable(const BBLamp *lamp) {
    return isfinite(vec3_length(lamp->position) + vec3_length(lamp->color));
}

void lamps_describe(BBPass *pass, const BBLight *lights, int32_t count) {
    static BBLampUniforms uniforms;
    const BBCasterUniforms *maps = pass->shadow_maps.data;
    for (size_t i = 0; i < pass->shadow_maps.size / sizeof *maps; i++) {
        uniforms.maps[i] = maps[i].map;
    }
    BBLamp *listed = uniforms.lamps;
    for (const BBLight *light = lights; light < lights + count; light++) {
        if (light->source.shadow_map >= 0) {
            *listed++ = lamp_of(&light->source);
        }
    }
    const BBLamp *full = listed + BB_LISTED_LAMPS;
    tree.count = mergeable.count = others.count = 0;
    for (const BBLight *light = lights; light < lights + MIN(count, MOST_LIGHTS); light++) {
        BBLamp lamp = lamp_of(&light->source);
        if (lamp.shadow_map >= 0 || !is_usable(&lamp)) {
            continue;
        }
        if (listed < full && (!lamp.is_local || !lamps_are_crowded(count))) {
            *listed++ = lamp;
        } else if (light->source.kind == BB_LIGHT_POINT && lamp.reach == ENDLESS &&
                   lamp.channels == BB_ALL_CHANNELS) {
            *BB_LIST_ADD(mergeable) = lamp;
        } else {
            *BB_LIST_ADD(others) = lamp;
        }
    }
    const BBLamp root = {.opening = ENDLESS};
    add_tree(mergeable.items, mergeable.count, true, &root);
    add_tree(others.items, others.count, false, &root);
    listed[0] = listed[1] = *BB_LIST_ADD(tree) = (BBLamp){.shadow_map = -1};
    pass->lamps = (BBUpload){&uniforms, 0, sizeof uniforms};
    pass->lamp_tree = (BBUpload){tree.items, 0, tree.count * sizeof *tree.items};
}
