#include "residence.h"

#include "arena.h"
#include "skins.h"

#include <string.h>

static void copy_vertices(void *to, const BBSurface *surface, int32_t first, int32_t count) {
    memcpy(to, surface->vertices.items + first, count * sizeof(BBVertex));
}

// A corner beyond the vertices would reach into another surface, so its triangle is collapsed.
static void copy_triangles(void *to, const BBSurface *surface, int32_t first, int32_t count) {
    const BBTriangle *from = surface->triangles.items + first;
    uint32_t limit = surface->vertices.count;
    for (int32_t i = 0; i < count; i++) {
        const uint32_t *corners = from[i].corners;
        bool whole = corners[0] < limit && corners[1] < limit && corners[2] < limit;
        ((BBTriangle *)to)[i] = whole ? from[i] : (BBTriangle){0};
    }
}

static struct {
    Arena vertices, triangles;
    uint64_t pass_number;
    BB_LIST(BBSurface *) surfaces; // those that this pass draws
} resident = {
    .vertices = {sizeof(BBVertex), .copy = copy_vertices},
    .triangles = {sizeof(BBTriangle), .copy = copy_triangles},
};

void residence_begin(void) {
    resident.pass_number++;
    resident.surfaces.count = 0;
    arena_begin(&resident.vertices);
    arena_begin(&resident.triangles);
    skins_begin();
}

void residence_add(BBSurface *surface) {
    BBResidence *residence = &surface->residence;
    if (residence->pass_number == resident.pass_number) {
        return;
    }
    residence->pass_number = resident.pass_number;
    *BB_LIST_ADD(resident.surfaces) = surface;

    if ((residence->vertices.region == BB_REGION_POSED) != (surface->skinning != NULL)) {
        residence->vertices =
            (BBPlacement){.region = surface->skinning ? BB_REGION_POSED : BB_REGION_DYNAMIC};
    }
    // Which triangles are whole depends on the number of vertices.
    uint64_t triangle_version =
        (uint64_t)surface->triangle_revision << 32 | (uint32_t)surface->vertices.count;
    arena_request(&resident.vertices, &residence->vertices, surface->vertex_revision,
                  surface->vertices.count);
    arena_request(&resident.triangles, &residence->triangles, triangle_version,
                  surface->triangles.count);
}

void residence_describe(BBPass *pass) {
    arena_make_room(&resident.vertices);
    arena_make_room(&resident.triangles);
    for (int32_t i = 0; i < resident.surfaces.count; i++) {
        BBSurface *surface = resident.surfaces.items[i];
        BBResidence *residence = &surface->residence;
        arena_place(&resident.vertices, &residence->vertices, surface, surface->vertices.count);
        arena_place(&resident.triangles, &residence->triangles, surface, surface->triangles.count);
    }
    skins_describe(pass, &resident.vertices.regions[BB_REGION_POSED]);
    pass->vertices = arena_update(&resident.vertices);
    pass->triangles = arena_update(&resident.triangles);
}
