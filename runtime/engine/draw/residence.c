#include "residence.h"

#include "arena.h"

#include <string.h>

static struct {
    Arena vertices, triangles;
    uint64_t pass_number;
    BB_LIST(BBSurface *) surfaces; // those that this pass draws
} resident = {.vertices.item_size = sizeof(BBVertex), .triangles.item_size = sizeof(BBTriangle)};

void residence_begin(void) {
    resident.pass_number++;
    resident.surfaces.count = 0;
    arena_begin(&resident.vertices);
    arena_begin(&resident.triangles);
}

void residence_add(BBSurface *surface) {
    BBResidence *residence = &surface->residence;
    if (residence->pass_number == resident.pass_number) {
        return;
    }
    residence->pass_number = resident.pass_number;
    *BB_LIST_ADD(resident.surfaces) = surface;

    // Which triangles are whole depends on the number of vertices.
    uint64_t triangle_version =
        (uint64_t)surface->triangle_revision << 32 | (uint32_t)surface->vertices.count;
    arena_request(&resident.vertices, &residence->vertices, surface->vertex_revision,
                  surface->vertices.count);
    arena_request(&resident.triangles, &residence->triangles, triangle_version,
                  surface->triangles.count);
}

// A corner beyond the vertices would reach into another surface, so its triangle is collapsed.
static void copy_whole_triangles(BBTriangle *to, const BBSurface *surface) {
    uint32_t limit = surface->vertices.count;
    for (int32_t i = 0; i < surface->triangles.count; i++) {
        const uint32_t *corners = surface->triangles.items[i].corners;
        bool whole = corners[0] < limit && corners[1] < limit && corners[2] < limit;
        to[i] = whole ? surface->triangles.items[i] : (BBTriangle){0};
    }
}

static void place(BBSurface *surface) {
    BBResidence *residence = &surface->residence;
    BBVertex *vertices =
        arena_place(&resident.vertices, &residence->vertices, surface->vertices.count);
    if (vertices) {
        memcpy(vertices, surface->vertices.items, surface->vertices.count * sizeof *vertices);
    }
    BBTriangle *triangles =
        arena_place(&resident.triangles, &residence->triangles, surface->triangles.count);
    if (triangles) {
        copy_whole_triangles(triangles, surface);
    }
}

void residence_describe(BBPass *pass) {
    arena_make_room(&resident.vertices);
    arena_make_room(&resident.triangles);
    for (int32_t i = 0; i < resident.surfaces.count; i++) {
        place(resident.surfaces.items[i]);
    }
    pass->vertices = arena_update(&resident.vertices);
    pass->triangles = arena_update(&resident.triangles);
}
