#include "draw/shadows.h"

#include "blitz/arithmetic.h"
#include "maths3d.h"

#include <stdlib.h>

// The shader looks this many texels to the side of a point, so each map sees that much more.
#define MARGIN 6
// A wider spot light takes a cube of maps, as a point light does. This is 120 degrees across.
#define WIDEST_SPOT_COSINE 0.5f
// In units of the camera's near range, or of 1 if that is less: how far the first cascade and the
// last go at most, unless the program says otherwise.
#define FIRST_CASCADE_END 12
#define LAST_CASCADE_END 2000
// Each cascade goes at least three times as far as the one before.
#define LEAST_SPREAD 27

// A light that asks for shadows.
typedef struct Claim {
    BBLight *light;
    float distance; // from the camera
    int32_t size;
} Claim;

static struct {
    BB_LIST(Claim) claims;
    int32_t light_count, map_count, atlas_width, atlas_height;
    BBFrustum regions[BB_MAX_SHADOW_MAPS]; // for each light, where its casters can be
    BBCasterUniforms maps[BB_MAX_SHADOW_MAPS];
    ShadowView views[BB_MAX_SHADOW_MAPS];
    BBVec3 directions[BB_MAX_SHADOW_MAPS];
} plan;

static int32_t map_count_of(const BBLightSource *light) {
    if (light->kind == BB_LIGHT_DIRECTIONAL) {
        return BB_CASCADES;
    }
    return light->kind == BB_LIGHT_SPOT && light->cos_outer >= WIDEST_SPOT_COSINE ? 1
                                                                                  : BB_CUBE_FACES;
}

static int by_distance(const void *a, const void *b) {
    const Claim *left = a, *right = b;
    int order = (left->distance > right->distance) - (left->distance < right->distance);
    return order ? order : (int)(left->light - right->light);
}

static int by_falling_size(const void *a, const void *b) {
    const Claim *left = a, *right = b;
    return left->size != right->size ? right->size - left->size : (int)(left->light - right->light);
}

static bool shines_into(const BBFrustum *frustum, const BBLightSource *light) {
    if (light->kind == BB_LIGHT_DIRECTIONAL || light->per_reach == 0) {
        return true;
    }
    float reach = 1 / light->per_reach;
    return bb_frustum_meets_bounds(frustum, &(BBBounds){light->position, {reach, reach, reach}});
}

// Suns come first, and then the lights nearest to the camera. All shrink until they fit.
static void choose_lights(const BBView *view, const BBFrustum *frustum, BBLight *lights,
                          int32_t count) {
    plan.claims.count = plan.light_count = 0;
    for (BBLight *light = lights; light < lights + count; light++) {
        light->source.shadow_map = -1;
        if (light->shadow_size && shines_into(frustum, &light->source)) {
            float distance = light->source.kind == BB_LIGHT_DIRECTIONAL
                                 ? -1
                                 : vec3_distance(light->source.position, view->camera.origin);
            *BB_LIST_ADD(plan.claims) =
                (Claim){light, isnan(distance) ? INFINITY : distance, light->shadow_size};
        }
    }
    if (!plan.claims.count) {
        return;
    }
    Claim *claims = plan.claims.items;
    qsort(claims, plan.claims.count, sizeof *claims, by_distance);
    int64_t area = 0;
    for (int32_t maps = 0; plan.light_count < plan.claims.count; plan.light_count++) {
        const Claim *claim = &claims[plan.light_count];
        if ((maps += map_count_of(&claim->light->source)) > BB_MAX_SHADOW_MAPS) {
            break;
        }
        area += claim->size * claim->size;
    }
    qsort(claims, plan.light_count, sizeof *claims, by_falling_size);
    for (int32_t size = claims[0].size; area > BB_MAX_SHADOW_SIZE * BB_MAX_SHADOW_SIZE; size /= 2) {
        for (int32_t i = 0; i < plan.light_count && claims[i].size == size; i++) {
            claims[i].size /= 2;
            area -= size * size / 4 * 3;
        }
    }
}

// A shadow that starts outside a side of the view stays there, unless the light is beyond it too.
static BBFrustum casters_region(BBFrustum frustum, const BBLightSource *light) {
    bool is_sun = light->kind == BB_LIGHT_DIRECTIONAL;
    BBVec3 source = is_sun ? vec3_negate(light->direction) : light->position;
    for (int i = 0; i < 6; i++) {
        BBVec3 normal = vec3(frustum.normal_x[i], frustum.normal_y[i], frustum.normal_z[i]);
        if (vec3_dot(normal, source) + (is_sun ? 0 : frustum.offset[i]) < 0) {
            frustum.normal_x[i] = frustum.normal_y[i] = frustum.normal_z[i] = frustum.offset[i] = 0;
        }
    }
    return frustum;
}

static BBMat3 axes_along(BBVec3 direction) {
    return mat3_looking(direction, fabsf(direction.y) < 0.99f ? vec3(0, 1, 0) : vec3(0, 0, 1));
}

// The row gives `scale` times how far a point lies along `axis` from `origin`.
static void set_row(float row[4], BBVec3 axis, BBVec3 origin, float scale) {
    row[0] = axis.x * scale;
    row[1] = axis.y * scale;
    row[2] = axis.z * scale;
    row[3] = -vec3_dot(axis, origin) * scale;
}

static void aim_from_point(int32_t number, const BBView *camera, const BBLightSource *light,
                           BBVec3 direction, float tangent) {
    BBShadowMap *map = &plan.maps[number].map;
    BBMat3 axes = axes_along(direction);
    tangent *= map->side / (map->side - 2 * MARGIN);
    float near = clamp(camera->near, 0.01f, 1) / 20;
    map->texel_size = 2 * tangent / map->side;
    set_row(map->world_to_clip[0], axes.i, light->position, 1 / tangent);
    set_row(map->world_to_clip[1], axes.j, light->position, 1 / tangent);
    map->world_to_clip[2][3] = near;
    set_row(map->world_to_clip[3], axes.k, light->position, 1);
    plan.views[number].frustum = bb_frustum_of(&(BBView){
        .camera = {axes, light->position},
        .half_width = tangent,
        .half_height = tangent,
        .far = light->per_reach ? 1 / light->per_reach : INFINITY,
    });
}

static float cascade_end(const BBView *view, const BBLight *sun, int32_t cascade) {
    float unit = MAX(view->near, 1), last = MIN(view->far, LAST_CASCADE_END * unit);
    if (sun->shadow_range > 0) {
        last = MIN(view->far, sun->shadow_range);
    } else if (view->fog == BB_FOG_LINEAR && view->fog_far > MAX(view->fog_near, view->near)) {
        last = MIN(last, view->fog_far);
    }
    float spread = MAX(LEAST_SPREAD, last / (FIRST_CASCADE_END * unit));
    return last / powf(spread, 1 - cascade / (BB_CASCADES - 1.0f));
}

// Shadows hold still because the sphere keeps its size as the camera turns, and the map moves by
// whole texels.
static void aim_cascade(int32_t number, const BBView *view, BBVec3 direction, float end) {
    BBShadowMap *map = &plan.maps[number].map;
    float half_diagonal =
        hypotf(view->half_width, view->half_height) * (view->orthographic ? 1 : end);
    float depth =
        view->orthographic ? end / 2 : MIN(end, (end + half_diagonal * half_diagonal / end) / 2);
    int exponent;
    float scale = vec3_length(view->camera.axes.k);
    float fraction = frexpf(hypotf(end - depth, half_diagonal) * scale, &exponent);
    map->radius = ldexpf(roundf(fraction * 64 + 1) / 64, exponent);
    map->centre = transform_point(&view->camera, vec3(0, 0, depth));
    map->texel_size = 2 * map->radius / (map->side - 2 * MARGIN);

    BBMat3 axes = axes_along(direction);
    float half_side = map->texel_size * map->side / 2;
    for (int row = 0; row < 2; row++) {
        BBVec3 axis = row ? axes.j : axes.i;
        set_row(map->world_to_clip[row], axis, vec3(0, 0, 0), 1 / half_side);
        map->world_to_clip[row][3] =
            -roundf(vec3_dot(axis, map->centre) / map->texel_size) * 2 / map->side;
    }
    map->world_to_clip[3][3] = 1;
    plan.directions[number] = direction;
    plan.views[number].frustum = bb_frustum_of(&(BBView){
        .camera = {axes, map->centre},
        .orthographic = true,
        .half_width = half_side,
        .half_height = half_side,
        .near = -INFINITY,
        .far = half_side,
    });
}

static void add_maps(const BBView *view, BBLight *light, int32_t x, int32_t y, int32_t size) {
    static const BBVec3 faces[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                   {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    BBLightSource *source = &light->source;
    int32_t count = map_count_of(source), columns = count == BB_CUBE_FACES ? 3 : count == 1 ? 1 : 2;
    int32_t side = size / columns;
    source->shadow_map = plan.map_count;
    for (int32_t i = 0; i < count; i++) {
        int32_t number = plan.map_count++;
        plan.maps[number].map = (BBShadowMap){
            .corner = {x + i % columns * side, y + i / columns * side},
            .side = side,
            .radius = -(count == BB_CUBE_FACES),
        };
        plan.views[number].channels = source->channels;
        if (source->kind == BB_LIGHT_DIRECTIONAL) {
            aim_cascade(number, view, source->direction, cascade_end(view, light, i));
        } else if (count == BB_CUBE_FACES) {
            aim_from_point(number, view, source, faces[i], 1);
        } else {
            aim_from_point(number, view, source, source->direction,
                           MAX(tanf(acosf(source->cos_outer)), 0.01f));
        }
    }
}

static int32_t even_bits(uint32_t bits) {
    int32_t packed = 0;
    for (int bit = 0; bit < 16; bit++) {
        packed |= (bits >> 2 * bit & 1) << bit;
    }
    return packed;
}

int32_t shadows_plan(const BBView *view, BBLight *lights, int32_t light_count) {
    BBFrustum frustum = bb_frustum_of(view);
    choose_lights(view, &frustum, lights, light_count);
    plan.map_count = plan.atlas_width = plan.atlas_height = 0;
    // Squares of falling powers of two leave no gaps along a Z-order curve.
    uint32_t area = 0;
    for (int32_t i = 0; i < plan.light_count; i++) {
        Claim claim = plan.claims.items[i];
        int32_t x = even_bits(area), y = even_bits(area >> 1);
        area += claim.size * claim.size;
        plan.atlas_width = MAX(plan.atlas_width, x + claim.size);
        plan.atlas_height = MAX(plan.atlas_height, y + claim.size);
        plan.regions[i] = casters_region(frustum, &claim.light->source);
        add_maps(view, claim.light, x, y, claim.size);
    }
    return plan.map_count;
}

bool bb_draw_needs_caster(const BBBounds *bounds) {
    for (int32_t i = 0; i < plan.light_count; i++) {
        const BBLightSource *light = &plan.claims.items[i].light->source;
        if (bb_frustum_meets_bounds(&plan.regions[i], bounds)) {
            for (int32_t map = map_count_of(light); map--;) {
                if (bb_frustum_meets_bounds(&plan.views[light->shadow_map + map].frustum, bounds)) {
                    return true;
                }
            }
        }
    }
    return false;
}

const ShadowView *shadows_view(int32_t map) {
    return &plan.views[map];
}

void shadows_describe(BBPass *pass, BBBox casters) {
    for (int32_t number = 0; number < plan.map_count; number++) {
        BBShadowMap *map = &plan.maps[number].map;
        if (map->radius <= 0) {
            continue;
        }
        BBVec3 sunward = vec3_negate(plan.directions[number]);
        BBVec3 bottom = vec3_subtract(map->centre, vec3_scale(sunward, 2 * map->radius));
        float depth = 4 * map->radius;
        if (!box_is_empty(casters)) {
            float top = vec3_dot(sunward, vec3_subtract(box_centre(casters), bottom)) +
                        vec3_dot(vec3_abs(sunward), box_size(casters)) / 2;
            // In steps, so that casters which move a little leave the map as it is.
            depth *= exp2f(ceilf(log2f(fmaxf(1, fminf(1.01f * top / depth, 1e6f)))));
        }
        set_row(map->world_to_clip[2], sunward, bottom, 1 / depth);
    }
    pass->shadow_maps = (BBUpload){plan.maps, 0, plan.map_count * sizeof *plan.maps};
    pass->atlas_width = plan.atlas_width;
    pass->atlas_height = plan.atlas_height;
}
