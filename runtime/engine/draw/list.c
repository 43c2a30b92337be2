#include "blitz/host.h"
#include "canvas/rect.h"
#include "material.h"
#include "maths3d.h"
#include "residence.h"
#include "sort.h"
#include "view.h"

#include <string.h>

#define UPLOAD_OF(list) ((BBUpload){(list).items, 0, (list).count * sizeof *(list).items})

typedef struct Item {
    const BBSurface *surface;
    int32_t material;
    BBInstance instance;
} Item;

// The pass that is being gathered. Its lists keep their memory for the next.
static struct {
    BBView view;
    int64_t triangle_count;
    BB_LIST(BBLightSource) lights;
    BB_LIST(Item) items;
    BB_LIST(SortEntry) entries, spare_entries;
    BB_LIST(BBInstance) instances;
    BB_LIST(BBDrawCommand) commands;
    BB_LIST(BBBatch) batches;
} draws;

void bb_draw_begin(const BBView *new_view) {
    draws.view = *new_view;
    draws.triangle_count = 0;
    draws.lights.count = draws.items.count = draws.entries.count = 0;
    materials_begin(&draws.view);
    residence_begin();
}

void bb_draw_light(const BBLightSource *light) {
    *BB_LIST_ADD(draws.lights) = *light;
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

void bb_draw_surface(BBSurface *surface, const BBTransform *world, const BBBrush *brush,
                     int32_t order) {
    surface = residence_drawn_as(surface);
    if (!surface->vertices.count || !surface->triangles.count) {
        return;
    }
    residence_add(surface);
    draws.triangle_count += surface->triangles.count;

    int32_t material = materials_add(brush, order == 0);
    uint64_t order_rank = (uint64_t)((int64_t)INT32_MAX - order);
    uint64_t key = order_rank << 32 | (order == 0 ? rank_by_depth(material, world->origin) : 0);
    *BB_LIST_ADD(draws.entries) = (SortEntry){key, draws.items.count};
    *BB_LIST_ADD(draws.items) = (Item){
        surface, material, {*world, brush->color, brush->alpha, brush->shininess, brush->fx}};
}

static void add_command(const BBSurface *surface, int32_t first_instance) {
    *BB_LIST_ADD(draws.commands) = (BBDrawCommand){
        .index_count = 3 * surface->triangles.count,
        .first_index = 3 * surface->residence.triangles.first,
        .first_vertex = surface->residence.vertices.first,
        .first_instance = first_instance,
    };
    draws.batches.items[draws.batches.count - 1].command_count++;
}

// Additions give one sum in any order, so each run of them is sorted by material. Otherwise, sparks
// of several kinds would take a batch each.
static const SortEntry *in_drawing_order(void) {
    SortEntry *spare = BB_LIST_RESERVE(draws.spare_entries, draws.items.count);
    SortEntry *sorted = sort_entries(draws.entries.items, spare, draws.items.count);
    uint64_t run = 0;
    bool previous_adds = false, mixed = false;
    for (int32_t i = 0; i < draws.items.count; i++) {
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
    return mixed ? sort_entries(sorted, spare, draws.items.count) : sorted;
}

// Neighbours with one material share a batch, and with one surface too, a command.
static void make_batches(void) {
    const SortEntry *sorted = in_drawing_order();
    BB_LIST_RESERVE(draws.instances, draws.items.count);
    draws.instances.count = draws.items.count;
    draws.commands.count = draws.batches.count = 0;

    const Item *previous = NULL;
    for (int32_t i = 0; i < draws.items.count; i++) {
        const Item *item = &draws.items.items[sorted[i].item];
        bool new_batch = !previous || item->material != previous->material;
        if (new_batch) {
            *BB_LIST_ADD(draws.batches) = (BBBatch){item->material, draws.commands.count, 0};
        }
        if (new_batch || item->surface != previous->surface) {
            add_command(item->surface, i);
        }
        draws.commands.items[draws.commands.count - 1].instance_count++;
        draws.instances.items[i] = item->instance;
        previous = item;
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
    *BB_LIST_ADD(draws.lights) = (BBLightSource){0};
    BBPass pass = {
        .target = draws.view.target,
        .area = rect_intersection(draws.view.viewport, canvas_bounds(draws.view.target)),
        .clear_color = draws.view.clear_color,
        .clear_depth = draws.view.clear_depth,
        .antialias = draws.view.antialias,
        .filtering = draws.view.filtering,
        .view = view_uniforms(&draws.view),
        .lights = UPLOAD_OF(draws.lights),
    };
    if (rect_is_empty(pass.area)) {
        return 0;
    }
    residence_describe(&pass);
    materials_describe(&pass);
    make_batches();
    pass.instances = UPLOAD_OF(draws.instances);
    pass.commands = UPLOAD_OF(draws.commands);
    pass.batches = draws.batches.items;
    pass.batch_count = draws.batches.count;

    if (draws.view.target->kind == BB_CANVAS_SCREEN) {
        BB_HOOK(drawing, draw_pass)(&pass);
    } else {
        draw_on_stage(&pass);
    }
    return (int32_t)MIN(draws.triangle_count, INT32_MAX);
}
