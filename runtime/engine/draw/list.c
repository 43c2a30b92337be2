#include "blitz/host.h"
#include "canvas/rect.h"
#include "lamps.h"
#include "material.h"
#include "maths3d.h"
#include "residence.h"
#include "shadows.h"
#include "sort.h"
#include "view.h"

#include <string.h>

#define UPLOAD_OF(list) ((BBUpload){(list).items, 0, (list).count * sizeof *(list).items})

typedef struct Item {
    const BBSurface *surface;
    int32_t material;
    BBInstance instance;
} Item;

// An item as shadow maps draw it.
typedef struct Caster {
    BBBounds bounds;
    int32_t item, material;
} Caster;

// The pass that is being gathered. Its lists keep their memory for the next.
static struct {
    BBView view;
    int64_t triangle_count;
    BB_LIST(BBLight) lights;
    BB_LIST(BBLightSource) sources;
    int32_t shadow_map_count;
    BB_LIST(Caster) casters;
    BBBox around_casters;
    BB_LIST(Item) items;
    BB_LIST(SortEntry) entries, caster_entries, spare_entries;
    BB_LIST(BBInstance) instances;
    BB_LIST(BBDrawCommand) commands;
    BB_LIST(BBBatch) batches;
    const BBSurface *last_surface; // of the commands
} draws;

void bb_draw_begin(const BBView *new_view) {
    draws.view = *new_view;
    draws.triangle_count = 0;
    draws.lights.count = draws.items.count = draws.entries.count = 0;
    draws.casters.count = draws.caster_entries.count = 0;
    draws.around_casters = BOX_EMPTY;
    materials_begin(&draws.view);
    residence_begin();
}

void bb_draw_light(const BBLight *light) {
    *BB_LIST_ADD(draws.lights) = *light;
}

bool bb_draw_plan_shadows(void) {
    draws.shadow_map_count = shadows_plan(&draws.view, draws.lights.items, draws.lights.count);
    materials_set_lights(draws.lights.items, draws.lights.count);
    return draws.shadow_map_count;
}

// Within order 0: opaque things by material, then the rest from far to near.
static uint32_t rank_by_depth(int32_t material, BBVec3 position) {
    if (!material_blends(material)) {
        return material;
    }
    BBVec3 offset = vec3_subtract(position, draws.view.camera.origin);
    float distance_squared = vec3_dot(offset, offset);
    uint32_t bits; // positive floats sort like their bits
    memcpy(&bits, &distance_squared, sizeof bits);
    return ~(bits & INT32_MAX);
}

// Casters are sorted by material, and then so that those of one surface are neighbours.
static void add_caster(const BBSurface *surface, int32_t material, const BBBounds *bounds) {
    uint16_t surface_rank = (uintptr_t)surface * 0x9E3779B97F4A7C15 >> 48;
    *BB_LIST_ADD(draws.caster_entries) =
        (SortEntry){(uint64_t)material << 16 | surface_rank, draws.casters.count};
    *BB_LIST_ADD(draws.casters) = (Caster){*bounds, draws.items.count, material};
    BBBox box = box_expand((BBBox){bounds->centre, bounds->centre}, bounds->extent);
    draws.around_casters = box_union(draws.around_casters, box);
}

void bb_draw_surface(BBSurface *surface, const BBTransform *world, const BBBrush *brush,
                     const BBDrawOptions *options) {
    surface = residence_drawn_as(surface);
    if (!surface->vertices.count || !surface->triangles.count) {
        return;
    }
    int32_t caster_material = options->may_cast ? materials_add_caster(brush, options) : -1;
    if (caster_material >= 0) {
        add_caster(surface, caster_material, &options->bounds);
    } else if (!options->is_seen) {
        return;
    }
    residence_add(surface);
    Item *item = BB_LIST_ADD(draws.items);
    item->surface = surface;
    item->instance =
        (BBInstance){*world,           brush->color,    brush->alpha,
                     brush->shininess, .fx = brush->fx, .channels = options->response.channels};
    if (!options->is_seen) {
        return;
    }
    draws.triangle_count += surface->triangles.count;
    item->material = materials_add(brush, options, &item->instance);
    int32_t order = options->order;
    uint64_t order_rank = (uint64_t)((int64_t)INT32_MAX - order);
    uint64_t key =
        order_rank << 32 | (order == 0 ? rank_by_depth(item->material, world->origin) : 0);
    *BB_LIST_ADD(draws.entries) = (SortEntry){key, draws.items.count - 1};
}

// Neighbours with one material share a batch, and with one surface too, a command.
static inline void append(const Item *item, int32_t material, int32_t shadow_map) {
    BBBatch *batch = draws.batches.count ? &draws.batches.items[draws.batches.count - 1] : NULL;
    if (!batch || batch->material != material || batch->shadow_map != shadow_map) {
        batch = BB_LIST_ADD(draws.batches);
        *batch = (BBBatch){material, draws.commands.count, 0, shadow_map};
        draws.last_surface = NULL;
    }
    const BBSurface *surface = item->surface;
    if (surface != draws.last_surface) {
        *BB_LIST_ADD(draws.commands) = (BBDrawCommand){
            .index_count = 3 * surface->triangles.count,
            .first_index = 3 * surface->residence.triangles.first,
            .first_vertex = surface->residence.vertices.first,
            .first_instance = draws.instances.count,
        };
        batch->command_count++;
        draws.last_surface = surface;
    }
    draws.commands.items[draws.commands.count - 1].instance_count++;
    *BB_LIST_ADD(draws.instances) = item->instance;
}

static void make_shadow_batches(void) {
    int32_t count = draws.casters.count;
    const SortEntry *sorted = sort_entries(draws.caster_entries.items,
                                           BB_LIST_RESERVE(draws.spare_entries, count), count);
    for (int32_t map = 0; map < draws.shadow_map_count; map++) {
        const ShadowView view = *shadows_view(map);
        for (int32_t i = 0; i < count; i++) {
            const Caster *caster = &draws.casters.items[sorted[i].item];
            const Item *item = &draws.items.items[caster->item];
            if (bb_frustum_meets_bounds(&view.frustum, &caster->bounds) &&
                item->instance.channels & view.channels) {
                append(item, caster->material, map);
            }
        }
    }
}

// Additions give one sum in any order, so each run of them is sorted by material. Otherwise, sparks
// of several kinds would take a batch each.
static const SortEntry *in_drawing_order(void) {
    SortEntry *spare = BB_LIST_RESERVE(draws.spare_entries, draws.entries.count);
    SortEntry *sorted = sort_entries(draws.entries.items, spare, draws.entries.count);
    uint64_t run = 0;
    bool previous_adds = false, mixed = false;
    for (int32_t i = 0; i < draws.entries.count; i++) {
        uint32_t material = draws.items.items[sorted[i].item].material;
        bool adds = material_adds(material);
        if (adds && previous_adds) {
            mixed |= material != (uint32_t)sorted[i - 1].key;
        } else {
            run++;
        }
        sorted[i].key = run << 32 | material;
        previous_adds = adds;
    }
    spare = sorted == spare ? draws.entries.items : spare;
    return mixed ? sort_entries(sorted, spare, draws.entries.count) : sorted;
}

static void make_batches(BBPass *pass) {
    draws.instances.count = draws.commands.count = draws.batches.count = 0;
    make_shadow_batches();
    pass->first_solid_batch = draws.batches.count;
    const SortEntry *sorted = in_drawing_order();
    for (int32_t i = 0; i < draws.entries.count; i++) {
        const Item *item = &draws.items.items[sorted[i].item];
        append(item, item->material, -1);
    }
    int32_t end = draws.batches.count;
    while (end > pass->first_solid_batch &&
           !material_writes_depth(draws.batches.items[end - 1].material)) {
        end--;
    }
    pass->first_blended_batch = end;
    pass->instances = UPLOAD_OF(draws.instances);
    pass->commands = UPLOAD_OF(draws.commands);
    pass->batches = draws.batches.items;
    pass->batch_count = draws.batches.count;
}

static void describe_lights(BBPass *pass) {
    draws.sources.count = 0;
    for (int32_t i = 0; i < draws.lights.count; i++) {
        *BB_LIST_ADD(draws.sources) = draws.lights.items[i].source;
    }
    *BB_LIST_ADD(draws.sources) = (BBLightSource){0};
    pass->lights = UPLOAD_OF(draws.sources);
    shadows_describe(pass, draws.around_casters);
    if (materials_need_lamps()) {
        lamps_describe(pass, draws.lights.items, draws.lights.count);
    }
}

// The renderer draws only on screen canvases, so any other target borrows one.
static void draw_on_stage(BBPass *pass) {
    BBCanvas *target = pass->target;
    BBRect area = pass->area;
    BBCanvas *stage = bb_canvas_new(BB_CANVAS_SCREEN, target->width, target->height);
    stage->gpu_side = BB_STAGE_SIDE;
    bb_canvas_mark_gpu_ahead(stage); // what lies outside the area is of no interest
    if (!pass->clear_color) {
        bb_canvas_copy(target, area, stage, area.left, area.top);
    }
    pass->target = stage;
    BB_HOOK(drawing, draw_pass)(pass);
    bb_canvas_copy(stage, area, target, area.left, area.top);
    bb_canvas_free(stage);
}

int32_t bb_draw_end(void) {
    BBPass pass = {
        .target = draws.view.target,
        .area = view_area(&draws.view),
        .clear_color = draws.view.clear_color,
        .clear_depth = draws.view.clear_depth,
        .antialias = draws.view.antialias,
        .is_first = !draws.view.continues,
        .is_last = !draws.view.mirrored,
        .filtering = draws.view.filtering,
        .effects = draws.view.effects,
        .view = view_uniforms(&draws.view),
    };
    if (rect_is_empty(pass.area)) {
        return 0;
    }
    residence_describe(&pass);
    materials_describe(&pass);
    describe_lights(&pass);
    make_batches(&pass);

    if (draws.view.target->kind == BB_CANVAS_SCREEN) {
        BB_HOOK(drawing, draw_pass)(&pass);
    } else {
        draw_on_stage(&pass);
    }
    return (int32_t)MIN(draws.triangle_count, INT32_MAX);
}
