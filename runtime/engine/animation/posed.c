#include "animation/posed.h"

#include <string.h>

Posed *posed_new(void) {
    return bb_allocate(1, sizeof(Posed));
}

void posed_free(Posed *posed) {
    if (posed) {
        posed->surface.triangles.items = NULL;
        posed->surface.brush = bb_brush_plain();
        bb_surface_clear(&posed->surface);
        bb_free(posed);
    }
}

bool posed_follow(Posed *posed, const BBSurface *source) {
    BBSurface *surface = &posed->surface;
    surface->brush = source->brush;
    surface->triangles = source->triangles;
    surface->triangle_revision = source->triangle_revision;
    int32_t count = source->vertices.count;
    if (surface->vertices.count != count || posed->source_revision != source->vertex_revision) {
        BB_LIST_RESERVE(surface->vertices, count + 1LL);
        if (count) {
            memcpy(surface->vertices.items, source->vertices.items, count * sizeof(BBVertex));
        }
        surface->vertices.count = count;
        posed->source_revision = source->vertex_revision;
        posed->stale = true;
    }
    bool stale = posed->stale;
    surface->vertex_revision += stale;
    posed->stale = false;
    return stale;
}

Posed *posed_surfaces_get(PosedSurfaces *surfaces, int32_t index) {
    while (surfaces->count <= index) {
        *BB_LIST_ADD(*surfaces) = posed_new();
    }
    return surfaces->items[index];
}

void posed_surfaces_outdate(PosedSurfaces *surfaces) {
    for (int32_t index = 0; index < surfaces->count; index++) {
        surfaces->items[index]->stale = true;
    }
}

void posed_surfaces_free(PosedSurfaces *surfaces) {
    for (int32_t index = 0; index < surfaces->count; index++) {
        posed_free(surfaces->items[index]);
    }
    bb_free(surfaces->items);
}
