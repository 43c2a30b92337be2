#include "scene/foresee.h"

#include "scene/drawing.h"
#include "scene/surface.h"

enum {
    MOST_WAITING = 1 << 16, // a program need never render
};

static BB_LIST(BBEntityHandle) waiting;

void bb_foresee_later(const BBEntity *entity) {
    if (entity->kind->draw && waiting.count < MOST_WAITING) {
        *BB_LIST_ADD(waiting) = entity->handle;
    }
}

static void foresee(const BBEntity *entity) {
    if (entity->kind == &bb_mesh_class) {
        EACH_SURFACE(surface, ((const BBMeshEntity *)entity)->mesh) {
            BBBrush brush = bb_brush_under(&surface->brush, &entity->brush);
            bb_draw_foresee(&brush, entity->order);
        }
    } else if (!entity->kind->extends) { // a level takes no notice of its brushes
        bb_draw_foresee(&entity->brush, entity->order);
    }
}

void bb_foresee_now(void) {
    int32_t still_loading = 0;
    for (int32_t i = 0; i < waiting.count; i++) {
        const BBEntity *entity = bb_handle_peek(waiting.items[i], BB_KIND_ENTITY);
        if (entity && bb_handle_is_pending(entity->handle)) {
            waiting.items[still_loading++] = entity->handle;
        } else if (entity) {
            foresee(entity);
        }
    }
    waiting.count = still_loading;
}
