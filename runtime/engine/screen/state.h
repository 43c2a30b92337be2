// The screen as the engine's 2D parts see it.
#ifndef ENGINE_SCREEN_STATE_H
#define ENGINE_SCREEN_STATE_H

#include "blitz/screen.h"
#include "blitz/window.h"

typedef struct Screen {
    BBWindowMode mode;
    int32_t depth;
    bool has_mode, is_3d;
    BBCanvas *front, *back; // NULL until first needed
    BBBufferHandle back_handle;
    BBCanvas *current;
    BBBufferHandle current_handle;
    bool current_is_front;
    bool back_in_use;   // the program has asked for the back buffer
    bool front_changed; // since it was last shown
    int32_t draws_until_idle;
} Screen;

extern Screen bb_screen;

// Sets the first mode, unless the program has set one.
void screen_require(void);
// Returns the canvas behind a handle, or behind 0, and notes that it is about to change.
BBCanvas *screen_buffer_to_change(BBBufferHandle buffer, const char *command);
void screen_run_flip_hooks(void);
// The slow part of screen_target.
__attribute__((cold)) void screen_target_checkpoint(void);

// Returns the current canvas, to draw on.
static inline BBCanvas *screen_target(void) {
    if (__builtin_expect(--bb_screen.draws_until_idle < 0, 0)) {
        screen_target_checkpoint();
    }
    if (bb_screen.current_is_front) {
        bb_screen.front_changed = true;
    }
    return bb_screen.current;
}

#endif
