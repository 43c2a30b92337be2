#include "window/screenshot.h"

#include "blitz/host.h"
#include "blitz/program.h"
#include "blitz/settings.h"
#include "canvas/rect.h"
#include "screen/resize.h"
#include "screen/state.h"

static BBCanvas *shown; // NULL unless a screenshot is wanted

void screenshot_keep_front(void) {
    if (shown) {
        bb_canvas_copy(bb_screen.front, canvas_bounds(shown), shown, 0, 0);
    }
}

static void save(void) {
    if (bb_display_lost && (shown->gpu_ahead || bb_screen.front->gpu_ahead)) {
        return;
    }
    if (bb_screen.front_changed) {
        screenshot_keep_front();
    }
    BB_HOOK(screenshot, save_screenshot)(shown, bb_screen.gamma);
}

static void follow_resize(void) {
    screen_resize_canvas(shown, bb_screen.mode.width, bb_screen.mode.height);
}

void screenshot_reset(void) {
    if (!bb_settings.screenshot) {
        return;
    }
    if (shown) {
        bb_canvas_free(shown);
    } else {
        // Exit hooks run latest first, so the host must have started for it to outlive `save`.
        BB_HOOK(screenshot, save_screenshot);
        bb_at_exit(save);
        bb_on_resize(follow_resize);
    }
    shown = bb_canvas_new(BB_CANVAS_SCREEN, bb_screen.mode.width, bb_screen.mode.height);
}
