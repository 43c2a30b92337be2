#include "window/show.h"

#include "blitz/clock.h"
#include "blitz/commands/display.h"
#include "blitz/host.h"
#include "blitz/interrupts.h"
#include "blitz/platform/process.h"
#include "blitz/platform/signals.h"
#include "blitz/program.h"
#include "blitz/reports.h"
#include "blitz/settings.h"
#include "blitz/window_hooks.h"
#include "canvas/gpu_drawing.h"
#include "canvas/rect.h"
#include "devices/close_button.h"
#include "devices/key_script.h"
#include "devices/keyboard.h"
#include "devices/mouse.h"
#include "screen/hooks.h"
#include "screen/state.h"
#include "text/console.h"
#include "window/line_input.h"
#include "window/screenshot.h"

// Times are in nanoseconds.
enum {
    WAIT_SLICE = BB_SECOND / 250,
    // How long a program is left to end its frame itself. Half-drawn frames would flicker.
    FRAME_PATIENCE = BB_SECOND / 10,
};

static struct {
    bool open;
    bool fits_mode;
    bool hears_joysticks;
    bool vsync; // of the latest Flip, since changing it is slow
    int64_t refresh_period;
    int64_t next_blank, next_show, last_poll;
    int64_t next_cls; // until when one is expected
    int32_t flips;
} window = {.refresh_period = BB_SECOND / 60};

static void retitle(void) {
    BB_HOOK(window, retitle_window)();
}

static BBInt handle(void) {
    return BB_HOOK(desktop, window_handle)();
}

// For a game that was taken out of its folder, or whose host is damaged.
static void show_error_without_host(void) {
    if (!bb_settings.frames && !bb_settings.keys) {
        bb_linger();
        bb_alert(bb_reported_error());
    }
}

static void show_error(void) {
    if (!bb_expects_display()) {
        return;
    }
    if (bb_host_is_starting) {
        show_error_without_host();
    } else {
        bb_show_error = show_error_without_host; // in case this fails
        BB_HOOK(errors, tell_player_of_error)();
    }
}

// Most errors come while loading, before the window has opened. Its handle may be wanted then too.
__attribute__((constructor)) static void expect_player(void) {
    if (bb_is_graphical) {
        bb_show_error = show_error;
        bb_window_hooks.handle = handle;
    }
}

// Xlib calls exit, after a message of its own, when the window or the server is gone.
static void on_library_exit(int status) {
    bb_display_lost = true;
    bb_stop(status);
}

bool bb_expects_display(void) {
    return !bb_settings.headless && bb_has_desktop();
}

static void write_text(BBString *text, bool end_line) {
    console_draw(text, end_line);
    show_idle();
}

static BBString *read_line(void) {
    return line_input_read(show_wait);
}

static void let_print_draw(void) {
    bb_window_hooks.write = write_text;
    bb_window_hooks.locate = console_locate;
}

static void follow_screen(void) {
    window.fits_mode = false;
    bb_window_hooks.idle = show_idle;
    bb_show_error = show_error;
    screenshot_reset();
}

void show_require_screen(void) {
    if (!bb_screen.front) {
        screen_make_buffers(FIRST_MODE, 0, false);
        follow_screen();
    }
}

void show_new_mode(void) {
    follow_screen();
    let_print_draw();
    console_end_backlog(false);
}

bool show_open_window(void) {
    if (window.fits_mode || bb_settings.headless) {
        return window.open;
    }
    show_require_screen();
    if (!bb_expects_display() || !BB_HOOK(window, open_window)(&bb_screen.mode)) {
        bb_note("there is no display, so the program runs headless");
        bb_settings.headless = true;
        return false;
    }
    if (!window.open) {
        bb_catch_exit(on_library_exit);
    }
    window.open = window.fits_mode = true;
    bb_window_hooks.retitle = retitle;
    bb_window_hooks.read_line = read_line;
    let_print_draw();
    console_end_backlog(true);
    mouse_apply_pointer();
    return true;
}

bool bb_has_window(void) {
    return window.open;
}

void show_adjust_window(void) {
    if (window.open && window.fits_mode) {
        BB_HOOK(window, adjust_window)(&bb_screen.mode);
        mouse_apply_pointer();
    }
}

void bb_report_exposure(void) {
    bb_screen.front_changed = true;
}

void bb_report_refresh_rate(int32_t hertz) {
    // A shade fast, so that where the driver waits for the real blank, our wait never adds to it.
    window.refresh_period = (int64_t)(BB_SECOND / (hertz + 0.25));
}

static void show_front(void) {
    bb_screen.front_changed = false;
    bb_canvas_mark_shown();
    screenshot_keep_front();
    if (show_open_window()) {
        BB_HOOK(window, present_canvas)(bb_screen.front, window.vsync, bb_screen.gamma);
    }
}

void show_settle_front(void) {
    if (bb_screen.front_changed && !window.open) {
        show_front();
    }
}

static void poll_window(void) {
    BB_HOOK(window, poll_window)(window.hears_joysticks);
    close_button_obey();
    mouse_review_look();
}

static void show_front_if_due(void) {
    int64_t start = bb_now();
    if (bb_screen.front_changed && start >= window.next_show) {
        show_front();
        // Showing takes at most a quarter of the time from a program that is busy drawing.
        int64_t cost = MIN(bb_now() - start, FRAME_PATIENCE / 4);
        window.next_show = bb_now() + MAX(window.refresh_period, 3 * cost);
    }
}

void show_idle(void) {
    bb_interrupts_check();
    if (bb_settings.headless || (!window.open && !bb_screen.front_changed)) {
        return;
    }
    // This clock is cheap to read, and ticks every few milliseconds.
    int64_t tick = bb_coarse_now();
    if (tick == window.last_poll || !show_open_window()) {
        return;
    }
    window.last_poll = tick;
    poll_window();
    if (bb_now() >= window.next_cls) {
        show_front_if_due();
    }
}

void show_progress(void) {
    if (show_open_window() && bb_coarse_now() - window.last_poll > FRAME_PATIENCE) {
        show_idle();
    }
}

void show_before_cls(void) {
    if (window.open && bb_screen.current_is_front) {
        show_front_if_due();
        window.next_cls = bb_now() + FRAME_PATIENCE;
    }
}

bool show_listen(void) {
    bool has_window = show_open_window();
    show_idle();
    return has_window;
}

void show_listen_to_joysticks(void) {
    if (show_listen() && !window.hears_joysticks) {
        window.hears_joysticks = true;
        BB_HOOK(window, poll_window)(true);
    }
}

bool show_wait(void) {
    if (!show_open_window()) {
        return false;
    }
    mouse_end_look();
    bb_sleep_until(bb_now() + WAIT_SLICE);
    bb_idle();
    return true;
}

// Keeps the display's pace by the clock, since a driver may not wait for the blank at all.
static void wait_for_blank(void) {
    if (show_open_window()) {
        window.next_blank = MAX(window.next_blank + window.refresh_period, bb_now());
        bb_sleep_until(window.next_blank);
    }
}

// A 2D picture stays in the back buffer too, so that a program which was written in a window, and
// adds to its picture frame by frame, does not flicker on a full screen.
static void bring_back_to_front(void) {
    BBCanvas *back = bb_screen.back, *front = bb_screen.front;
    if (back == front || !bb_screen.back_in_use) {
        return;
    }
    if (back->gpu_ahead && !back->has_had_quads) {
        bb_canvas_swap(back, front);
    } else {
        bb_canvas_copy(back, canvas_bounds(back), front, 0, 0);
    }
}

void bb_Flip(BBInt vwait) {
    show_require_screen();
    gpu_end_frame(bb_screen.back);
    bring_back_to_front();
    window.vsync = vwait;
    if (vwait) {
        wait_for_blank();
    }
    show_front();
    screen_run_flip_hooks();
    if (++window.flips == bb_settings.frames && bb_settings.frames) {
        bb_exit(0);
    }
    bb_interrupts_check();
    keyboard_next_frame();
    key_script_next_frame();
    mouse_next_frame();
    if (window.open) {
        window.next_show = bb_now() + FRAME_PATIENCE;
        poll_window();
    }
}

void bb_VWait(BBInt frames) {
    (void)frames;
    wait_for_blank();
    show_idle();
}

BBInt bb_ScanLine(void) {
    return (BBInt)(bb_now() % window.refresh_period * screen_mode().height / window.refresh_period);
}
