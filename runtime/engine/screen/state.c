#include "screen/state.h"

#include "blitz/handles.h"
#include "blitz/screen.h"

Screen bb_screen;

void screen_select(BBCanvas *canvas, BBBufferHandle handle) {
    bb_screen.current = canvas;
    bb_screen.current_handle = handle;
    bb_screen.current_is_front = handle == bb_screen.front->handle;
    bb_screen.cursor_x = bb_screen.cursor_y = 0;
    bb_canvas_make_current(canvas);
}

static void leave(const BBCanvas *canvas) {
    if (canvas == bb_screen.current && canvas->kind != BB_CANVAS_SCREEN) {
        screen_select(bb_screen.front, bb_screen.front->handle);
    }
}

void screen_free_buffers(void) {
    if (!bb_screen.front) {
        return;
    }
    if (bb_screen.back == bb_screen.front) {
        bb_handle_free(bb_screen.back_handle);
    } else {
        bb_canvas_free(bb_screen.back);
    }
    bb_canvas_free(bb_screen.front);
}

void screen_make_buffers(BBWindowMode mode, int32_t depth, bool is_3d) {
    bool full_screen = mode.style == BB_WINDOW_FULL_SCREEN;
    BBCanvas *front = bb_canvas_new(BB_CANVAS_SCREEN, mode.width, mode.height);
    BBCanvas *back = full_screen ? bb_canvas_new(BB_CANVAS_SCREEN, mode.width, mode.height) : front;
    bb_screen = (Screen){
        .mode = mode,
        .depth = full_screen && depth ? depth : 32,
        .is_3d = is_3d,
        .hides_pointer = full_screen,
        .front = front,
        .back = back,
        .back_handle = full_screen ? back->handle : bb_handle_new(BB_KIND_BUFFER, front),
        .back_in_use = is_3d,
    };
    screen_select(is_3d ? back : front, is_3d ? bb_screen.back_handle : front->handle);
    bb_canvas_on_discard(leave);
}

bool bb_screen_has_mode(void) {
    return bb_screen.has_mode;
}

bool bb_screen_is_3d(void) {
    return bb_screen.is_3d;
}
