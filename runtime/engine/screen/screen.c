// Graphics modes and their buffers.
#include "blitz/commands/buffers.h"
#include "blitz/commands/display.h"
#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/program.h"
#include "blitz/tap.h"
#include "draw2d/console.h"
#include "draw2d/pen.h"
#include "input/devices.h"
#include "rect.h"
#include "screen/gamma.h"
#include "screen/show.h"
#include "screen/state.h"

enum {
    // Often enough that a picture being plotted on the front buffer is seen to grow.
    DRAWS_BETWEEN_IDLES = 1024,
};

typedef void (*Hook)(void);
typedef BB_LIST(Hook) Hooks;

static const BBWindowMode FIRST_MODE = {.width = 400, .height = 300};

Screen bb_screen;
static Hooks mode_change_hooks, flip_hooks;

static void add_hook(Hooks *hooks, Hook hook) {
    for (int32_t i = 0; i < hooks->count; i++) {
        if (hooks->items[i] == hook) {
            return;
        }
    }
    *BB_LIST_ADD(*hooks) = hook;
}

static void run_hooks(const Hooks *hooks) {
    for (int32_t i = 0; i < hooks->count; i++) {
        hooks->items[i]();
    }
}

void bb_on_mode_change(void (*hook)(void)) {
    add_hook(&mode_change_hooks, hook);
}

void bb_on_flip(void (*hook)(void)) {
    add_hook(&flip_hooks, hook);
}

void screen_run_flip_hooks(void) {
    run_hooks(&flip_hooks);
}

static void free_buffers(void) {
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

static void make_buffers(BBWindowMode mode, int32_t depth, bool is_3d) {
    bool full_screen = mode.style == BB_WINDOW_FULL_SCREEN;
    BBCanvas *front = bb_canvas_new(BB_CANVAS_SCREEN, mode.width, mode.height);
    BBCanvas *back = full_screen ? bb_canvas_new(BB_CANVAS_SCREEN, mode.width, mode.height) : front;
    bb_screen = (Screen){
        .mode = mode,
        .depth = full_screen && depth ? depth : 32,
        .is_3d = is_3d,
        .front = front,
        .back = back,
        .back_handle = full_screen ? back->handle : bb_handle_new(BB_KIND_BUFFER, front),
    };
    bb_SetBuffer(is_3d ? bb_BackBuffer() : bb_FrontBuffer());
    show_reset();
}

void screen_require(void) {
    if (!bb_screen.front) {
        make_buffers(FIRST_MODE, 0, false);
    }
}

static void change_mode(BBWindowMode mode, int32_t depth, bool is_3d) {
    run_hooks(&mode_change_hooks);
    free_buffers();
    pen_reset();
    gamma_reset();
    keyboard_reset();
    mouse_reset();
    make_buffers(mode, depth, is_3d);
    console_start(false);
}

static BBWindowStyle window_style(BBInt mode, const char *command) {
    switch (mode) {
    case 0:
        return bb_debug ? BB_WINDOW_FIXED : BB_WINDOW_FULL_SCREEN;
    case 1:
        return BB_WINDOW_FULL_SCREEN;
    case 2:
    case 6:
        return BB_WINDOW_FIXED;
    case 3:
    case 7:
        return BB_WINDOW_RESIZABLE;
    default:
        bb_fail_in(command, "the mode must be 0, 1, 2, 3, 6 or 7, not %d", mode);
    }
}

static void set_mode(BBInt width, BBInt height, BBInt depth, BBInt mode, bool is_3d,
                     const char *command) {
    if (MIN(width, height) < 1 || MAX(width, height) > BB_MAX_PICTURE_SIDE) {
        bb_fail_in(command, "a screen has 1 to %d pixels a side, not %d x %d", BB_MAX_PICTURE_SIDE,
                   width, height);
    }
    change_mode((BBWindowMode){width, height, window_style(mode, command), mode >= 6}, depth,
                is_3d);
    bb_screen.has_mode = true;
    show_open_window();
}

void bb_Graphics(BBInt width, BBInt height, BBInt depth, BBInt mode) {
    set_mode(width, height, depth, mode, false, __func__);
}

void bb_Graphics3D(BBInt width, BBInt height, BBInt depth, BBInt mode) {
    set_mode(width, height, depth, mode, true, __func__);
}

// The window follows only when it is next used, as another mode usually comes first.
void bb_EndGraphics(void) {
    change_mode(FIRST_MODE, 0, false);
}

BBInt bb_GraphicsWidth(void) {
    return bb_screen.front ? bb_screen.mode.width : FIRST_MODE.width;
}

BBInt bb_GraphicsHeight(void) {
    return bb_screen.front ? bb_screen.mode.height : FIRST_MODE.height;
}

BBInt bb_GraphicsDepth(void) {
    screen_require();
    return bb_screen.depth;
}

BBInt bb_GraphicsLost(void) {
    return 0;
}

bool bb_screen_has_mode(void) {
    return bb_screen.has_mode;
}

bool bb_screen_is_3d(void) {
    return bb_screen.is_3d;
}

BBCanvas *bb_back_buffer(void) {
    screen_require();
    return bb_screen.back;
}

BBCanvas *bb_front_buffer(void) {
    screen_require();
    return bb_screen.front;
}

BBCanvas *bb_current_buffer(void) {
    return screen_buffer_to_change(0, __func__);
}

BBCanvas *bb_buffer_require(BBBufferHandle buffer, const char *command) {
    screen_require();
    return buffer ? bb_resolve(buffer, BB_KIND_BUFFER, command) : bb_screen.current;
}

BBCanvas *screen_buffer_to_change(BBBufferHandle buffer, const char *command) {
    BBCanvas *canvas = bb_buffer_require(buffer, command);
    bb_screen.front_changed |=
        buffer ? buffer == bb_screen.front->handle : bb_screen.current_is_front;
    return canvas;
}

void screen_target_checkpoint(void) {
    screen_require();
    bb_screen.draws_until_idle = DRAWS_BETWEEN_IDLES;
    if (bb_screen.current_is_front) {
        show_progress();
    }
}

void bb_screen_leave(const BBCanvas *canvas) {
    if (canvas == bb_screen.current) {
        bb_SetBuffer(bb_FrontBuffer());
    }
}

BBBufferHandle bb_FrontBuffer(void) {
    return bb_front_buffer()->handle;
}

BBBufferHandle bb_BackBuffer(void) {
    screen_require();
    bb_screen.back_in_use = true;
    return bb_screen.back_handle;
}

BBBufferHandle bb_GraphicsBuffer(void) {
    screen_require();
    return bb_screen.current_handle;
}

void bb_SetBuffer(BBBufferHandle buffer) {
    screen_require();
    BBCanvas *canvas = bb_resolve(buffer, BB_KIND_BUFFER, __func__);
    if (bb_debug && !canvas->drawable) {
        BB_FAIL("to be drawn on, a texture needs flag 4096 (render target)");
    }
    if (buffer == bb_screen.back_handle) {
        show_settle_front();
    }
    bb_screen.current = canvas;
    bb_screen.current_handle = buffer;
    bb_screen.current_is_front = buffer == bb_screen.front->handle;
    canvas->origin_x = canvas->origin_y = 0;
    canvas->viewport = canvas_bounds(canvas);
    console_locate(0, 0);
    bb_taps_close();
}
