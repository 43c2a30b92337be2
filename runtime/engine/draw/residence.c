#include "residence.h"

#include "arena.h"

#include <string.h>

static Arena vertex_arena = {.item_size = sizeof(BBVertex)};
static Arena triangle_arena = {.item_size = sizeof(BBTriangle)};
static BB_LIST(BBSurface *) surfaces;
static uint64_t pass_number;

void residence_begin(void) {
    pass_number++;
    surfaces.count = 0;
    arena_begin(&vertex_arena);
    arena_begin(&triangle_arena);
}

void residence_add(BBSurface *surface) {
    BBResidence *residence = &surface->residence;
    if (residence->pass_number == pass_number) {
        return;
    }
    residence->pass_number = pass_number;
    *BB_LIST_ADD(surfaces) = surface;

    // Which triangles are whole depends on the number of vertices.
    uint64_t triangle_version =
        (uint64_t)surface->triangle_revision << 32 | (uint32_t)surface->vertices.count;
    arena_want(&vertex_arena, &residence->vertices, surface->vertex_revision,
               surface->vertices.count);
    arena_want(&triangle_arena, &residence->triangles, triangle_version, surface->triangles.count);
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
    BBVertex *vertices = arena_place(&vertex_arena, &residence->vertices, surface->vertices.count);
    if (vertices) {
        memcpy(vertices, surface->vertices.items, surface->vertices.count * sizeof *vertices);
    }
    BBTriangle *triangles =
        arena_place(&triangle_arena, &residence->triangles, surface->triangles.count);
    if (triangles) {
        copy_whole_triangles(triangles, surface);
    }
}

void residence_describe(BBPass *pass) {
    arena_make_room(&vertex_arena);
    arena_make_room(&triangle_arena);
    for (int32_t i = 0; i < surfaces.count; i++) {
        place(surfaces.items[i]);
    }
    pass->vertices = arena_update(&vertex_arena);
    pass->triangles = arena_update(&triangle_arena);
}
