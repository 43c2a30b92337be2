#include "screen/screenshot.h"

#include "blitz/host.h"
#include "blitz/program.h"
#include "blitz/settings.h"
#include "rect.h"
#include "screen/gamma.h"
#include "screen/state.h"

#include <signal.h>
#include <unistd.h>

enum {
    SECONDS_TO_STOP = 5,
};

static BBCanvas *shown; // NULL unless a screenshot is wanted
static volatile sig_atomic_t stop_signal;

void screenshot_keep_front(void) {
    if (shown) {
        bb_canvas_copy(bb_screen.front, canvas_bounds(shown), shown, 0, 0);
    }
}

static void save(void) {
    alarm(0);
    if (bb_screen.front_changed) {
        screenshot_keep_front();
    }
    BB_HOOK(screenshot, save_screenshot)(shown, gamma_table());
}

// The alarm ends a program that never comes round to heeding the signal.
static void note_signal(int number) {
    stop_signal = number;
    alarm(SECONDS_TO_STOP);
}

void screenshot_heed_signal(void) {
    if (stop_signal) {
        bb_exit(128 + stop_signal);
    }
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
        signal(SIGINT, note_signal);
        signal(SIGTERM, note_signal);
    }
    shown = bb_canvas_new(BB_CANVAS_SCREEN, bb_screen.mode.width, bb_screen.mode.height);
}
