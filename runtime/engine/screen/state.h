// The screen's mode and buffers, which know nothing of a window.
#ifndef ENGINE_SCREEN_STATE_H
#define ENGINE_SCREEN_STATE_H

#include "blitz/screen.h"
#include "blitz/window.h"

// Until a program sets one, and after EndGraphics.
static const BBWindowMode FIRST_MODE = {.width = 400, .height = 300};

typedef struct Screen {
    BBWindowMode mode;
    int32_t depth;
    bool has_mode, is_3d;
    bool hides_pointer;     // as Blitz3D's full screen does
    BBCanvas *front, *back; // NULL until first needed
    BBBufferHandle back_handle;
    BBCanvas *current;
    BBBufferHandle current_handle;
    bool current_is_front;
    bool back_in_use;   // the program has asked for the back buffer
    bool front_changed; // since it was last shown
    int32_t draws_until_idle;
    int32_t cursor_x, cursor_y; // of Print
    const uint8_t *gamma;       // as bb_present_canvas takes it
} Screen;

extern Screen bb_screen;

static inline BBWindowMode screen_mode(void) {
    return bb_screen.front ? bb_screen.mode : FIRST_MODE;
}

void screen_make_buffers(BBWindowMode mode, int32_t depth, bool is_3d);
// Does nothing before the first are made.
void screen_free_buffers(void);
// Makes a canvas the current buffer, under one of its handles.
void screen_select(BBCanvas *canvas, BBBufferHandle handle);

#endif
