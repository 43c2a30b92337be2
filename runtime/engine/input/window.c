// What the user does to the window: its size, its focus and its close button.
#include "blitz/commands/window.h"

#include "blitz/window.h"
#include "devices/close_button.h"
#include "devices/key_script.h"
#include "screen/state.h"
#include "window/show.h"

static struct {
    int32_t width, height;
    bool has_focus;
} reported;

void bb_report_window_size(int32_t width, int32_t height) {
    reported.width = width;
    reported.height = height;
}

void bb_report_focus(bool has_focus) {
    reported.has_focus = has_focus;
}

// Events are seldom taken here, so that a width and a height belong together during a drag.
static bool has_own_size(void) {
    if (bb_has_window()) {
        show_progress();
    }
    return reported.width > 0;
}

BBInt bb_WindowWidth(void) {
    return has_own_size() ? reported.width : screen_mode().width;
}

BBInt bb_WindowHeight(void) {
    return has_own_size() ? reported.height : screen_mode().height;
}

BBInt bb_InFocus(void) {
    return !show_listen() || reported.has_focus;
}

BBInt bb_CloseRequested(void) {
    key_script_listen();
    show_idle();
    return close_button_take_hits();
}
