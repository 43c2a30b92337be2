#include "scene/prewarm.h"

#include "scene/drawing.h"

enum {
    MOST_WAITING = 1 << 16, // a program need never render
};

static BB_LIST(BBEntityHandle) waiting;

void bb_prewarm_later(const BBEntity *entity) {
    if (entity->kind->draw && waiting.count < MOST_WAITING) {
        *BB_LIST_ADD(waiting) = entity->handle;
    }
}

static void prewarm(const BBEntity *entity) {
    if (entity->kind->prewarm) {
        entity->kind->prewarm(entity);
    } else if (!entity->kind->extends) { // a level takes no notice of its brushes
        BBDrawOptions options = bb_options_of(entity);
        bb_draw_prewarm(&entity->brush, &options);
    }
}

void bb_prewarm_now(void) {
    int32_t still_loading = 0;
    for (int32_t i = 0; i < waiting.count; i++) {
        const BBEntity *entity = bb_handle_peek(waiting.items[i], BB_KIND_ENTITY);
        if (entity && bb_handle_is_pending(entity->handle)) {
            waiting.items[still_loading++] = entity->handle;
        } else if (entity) {
            prewarm(entity);
        }
    }
    waiting.count = still_loading;
}
