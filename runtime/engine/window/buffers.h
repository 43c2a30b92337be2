// The buffers that commands draw on. The window hears when the front one changes.
#ifndef ENGINE_WINDOW_BUFFERS_H
#define ENGINE_WINDOW_BUFFERS_H

#include "screen/state.h"

// Returns the canvas behind a handle, or behind 0, and notes that it is about to change.
BBCanvas *buffer_to_change(BBBufferHandle buffer, const char *command);
// The slow part of buffer_to_draw_on.
__attribute__((cold)) void buffer_checkpoint(void);

// Returns the current canvas.
static inline BBCanvas *buffer_to_draw_on(void) {
    if (__builtin_expect(--bb_screen.draws_until_idle < 0, 0)) {
        buffer_checkpoint();
    }
    if (bb_screen.current_is_front) {
        bb_screen.front_changed = true;
    }
    return bb_screen.current;
}

#endif
