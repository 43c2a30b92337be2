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

// Returns whether the vertices are of another revision of `source`, or posed in the other way.
static bool take_on(Posed *posed, const BBSurface *source, BBSkinning *skinning) {
    BBSurface *surface = &posed->surface;
    bool changed = surface->vertices.count != source->vertices.count ||
                   posed->source_revision != source->vertex_revision ||
                   surface->skinning != skinning;
    surface->brush = source->brush;
    surface->triangles = source->triangles;
    surface->triangle_revision = source->triangle_revision;
    surface->vertices.count = source->vertices.count;
    surface->skinning = skinning;
    posed->source_revision = source->vertex_revision;
    surface->vertex_revision += changed || posed->stale;
    return changed;
}

bool posed_follow(Posed *posed, const BBSurface *source) {
    bool changed = take_on(posed, source, NULL), stale = changed || posed->stale;
    if (changed && source->vertices.count) {
        memcpy(BB_LIST_RESERVE(posed->surface.vertices, source->vertices.count + 1LL),
               source->vertices.items, source->vertices.count * sizeof(BBVertex));
    }
    posed->stale = false;
    return stale;
}

void posed_leave_to_gpu(Posed *posed, const BBSkinning *skinning) {
    posed->skinning = *skinning;
    take_on(posed, skinning->at_rest, &posed->skinning);
    posed->stale = false;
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
