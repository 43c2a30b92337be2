// Graphics modes.
#include "blitz/arithmetic.h"
#include "blitz/commands/display.h"
#include "blitz/commands/window.h"
#include "blitz/program.h"
#include "devices/keyboard.h"
#include "devices/mouse.h"
#include "screen/hooks.h"
#include "screen/pen.h"
#include "screen/resize.h"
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
    case 4:
        return BB_WINDOW_BORDERLESS;
    default:
        bb_fail_in(command, "the mode must be 0, 1, 2, 3, 4, 6 or 7, not %d", mode);
    }
}

static void check_size(BBInt width, BBInt height, const char *command) {
    if (MIN(width, height) < 1 || MAX(width, height) > BB_MAX_PICTURE_SIDE) {
        bb_fail_in(command, "a screen has 1 to %d pixels a side, not %d x %d", BB_MAX_PICTURE_SIDE,
                   width, height);
    }
}

static void set_mode(BBInt width, BBInt height, BBInt depth, BBInt mode, bool is_3d,
                     const char *command) {
    check_size(width, height, command);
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

void bb_SetWindowMode(BBInt mode) {
    if (mode < 1 || mode > 4) {
        BB_FAIL("the mode must be 1 (full screen), 2 (window), 3 (resizable) or 4 (borderless), "
                "not %d",
                mode);
    }
    show_require_screen();
    if (mode != bb_GetWindowMode()) {
        bb_screen.mode.style = window_style(mode, __func__);
        bb_screen.hides_pointer = false;
        show_adjust_window();
    }
}

BBInt bb_GetWindowMode(void) {
    static const BBInt MODES[] = {
        [BB_WINDOW_FULL_SCREEN] = 1,
        [BB_WINDOW_FIXED] = 2,
        [BB_WINDOW_RESIZABLE] = 3,
        [BB_WINDOW_BORDERLESS] = 4,
    };
    return MODES[screen_mode().style];
}

void bb_ResizeGraphics(BBInt width, BBInt height) {
    check_size(width, height, __func__);
    show_require_screen();
    if (width != bb_screen.mode.width || height != bb_screen.mode.height) {
        screen_resize(width, height);
        show_adjust_window();
    }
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
