// Graphics modes.
#include "blitz/arithmetic.h"
#include "blitz/commands/display.h"
#include "blitz/program.h"
#include "devices/keyboard.h"
#include "devices/mouse.h"
#include "screen/hooks.h"
#include "screen/pen.h"
#include "screen/state.h"
#include "window/gamma.h"
#include "window/show.h"

static void change_mode(BBWindowMode mode, int32_t depth, bool is_3d) {
    screen_run_mode_change_hooks();
    screen_free_buffers();
    pen_reset();
    gamma_reset();
    keyboard_reset();
    mouse_reset();
    screen_make_buffers(mode, depth, is_3d);
    show_new_mode();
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
    return screen_mode().width;
}

BBInt bb_GraphicsHeight(void) {
    return screen_mode().height;
}

BBInt bb_GraphicsDepth(void) {
    show_require_screen();
    return bb_screen.depth;
}

BBInt bb_GraphicsLost(void) {
    return 0;
}
