// Finds a mesh's surface by its brush, as AddMesh does for each surface that it adds.
#include "scene/surface.h"

enum {
    FEW_SURFACES = 16,
};

// An open hash table of the first surface with each brush, among the mesh's first `count`.
typedef struct BBBrushIndex {
    int32_t count;
    uint32_t size;
    BBSurface *slots[];
} BBBrushIndex;

static uint32_t hash_brush(const BBBrush *brush) {
    const float parts[] = {brush->color.x, brush->color.y, brush->color.z, brush->alpha};
    uint64_t hash = 0;
    for (int index = 0; index < 4; index++) {
        hash = (hash + (uint64_t)(clamp(parts[index], 0, 256) * 4096)) * 0x9E3779B97F4A7C15;
    }
    for (const BBLayer *layer = brush->layers; layer < brush->layers + brush->layer_count;
         layer++) {
        hash = (hash + (uintptr_t)layer->texture + layer->frame) * 0x9E3779B97F4A7C15;
    }
    return hash >> 32;
}

// Returns the brush's own slot, or the empty one that it would take.
static BBSurface **find_slot(BBBrushIndex *index, const BBBrush *brush) {
    for (uint32_t probe = hash_brush(brush);; probe++) {
        BBSurface **slot = &index->slots[probe % index->size];
        if (!*slot || bb_brush_equal(&(*slot)->brush, brush)) {
            return slot;
        }
    }
}

static BBBrushIndex *index_of(BBMesh *mesh) {
    BBBrushIndex *index = mesh->by_brush;
    if (!index || index->size < 2u * mesh->surfaces.count) {
        size_t size = 4 * (size_t)mesh->surfaces.count;
        bb_free(index);
        index = mesh->by_brush = bb_allocate(1, sizeof *index + size * sizeof *index->slots);
        index->size = (uint32_t)size;
    }
    while (index->count < mesh->surfaces.count) {
        BBSurface *surface = mesh->surfaces.items[index->count++];
        BBSurface **slot = find_slot(index, &surface->brush);
        *slot = *slot ? *slot : surface;
    }
    return index;
}

BBSurface *bb_mesh_find_surface(BBMesh *mesh, const BBBrush *brush) {
    if (mesh->surfaces.count > FEW_SURFACES) {
        return *find_slot(index_of(mesh), brush);
    }
    EACH_SURFACE(surface, mesh) {
        if (bb_brush_equal(&surface->brush, brush)) {
            return surface;
        }
    }
    return NULL;
}

void bb_surface_paint(BBSurface *surface, const BBBrush *brush) {
    bb_brush_assign(&surface->brush, brush);
    BBMesh *mesh = surface->mesh;
    bool is_new = mesh->by_brush && mesh->by_brush->count < mesh->surfaces.count &&
                  surface == mesh->surfaces.items[mesh->surfaces.count - 1];
    if (!is_new) {
        bb_free(mesh->by_brush);
        mesh->by_brush = NULL;
    }
}
