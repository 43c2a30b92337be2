#include "blitz/program.h"

#include "blitz/frames.h"
#include "blitz/platform/signals.h"
#include "saves.h"

#include <errno.h>
#include <string.h>

enum {
    MAX_EXIT_HOOKS = 16,
    // A damaged process may hang on a lock that it holds itself.
    SECONDS_TO_ABANDON = 5,
};

static struct {
    void (*hooks[MAX_EXIT_HOOKS])(void);
    int count;
} at_exit;

volatile bool bb_is_ending;
bool bb_display_lost;
void (*bb_show_error)(void);

void bb_at_exit(void (*hook)(void)) {
    if (at_exit.count == MAX_EXIT_HOOKS) {
        bb_fail("a fault in blitzc: too many exit hooks");
    }
    at_exit.hooks[at_exit.count++] = hook;
}

static void flush_files(void) {
    bb_is_ending = true;
    bb_output_flush();
    saves_flush();
    if (fflush(NULL) != 0) {
        bb_output_failed();
    }
}

static BB_NORETURN void finish(int status) {
    void (*show_error)(void) = bb_show_error;
    bb_show_error = NULL; // it may fail too
    if (show_error && *bb_reported_error()) {
        show_error();
    }
    if (status < 0) {
        bb_die_of(-status);
    }
    bb_exit_at_once(status);
}

void bb_exit(int status) {
    bb_stop_ticks();
    flush_files();
    // A hook that fails comes back here, and the rest still run.
    while (at_exit.count) {
        at_exit.hooks[--at_exit.count]();
    }
    flush_files();
    if (status == 0 && bb_output_error && bb_output_error != EPIPE) {
        bb_fail("the program's output could not be written: %s", strerror(bb_output_error));
    }
    finish(status);
}

void bb_stop(int status) {
    // An error in an exit hook does not undo what a program that chose to end has written.
    if (!bb_is_ending) {
        flush_files();
        saves_rescue();
    }
    bb_exit(status);
}

void bb_abandon(int status) {
    bb_kill_after(SECONDS_TO_ABANDON);
    if (!bb_is_ending) {
        flush_files();
        saves_rescue();
    }
    finish(status);
}

static BB_PRINTF(2) void report(int32_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bb_report_error(line, NULL, format, arguments);
    va_end(arguments);
}

static BB_NORETURN void stop_after_error(void) {
    if (bb_debug) {
        bb_break_into_debugger();
    }
    bb_frame = NULL;
    bb_stop(1);
}

void bb_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bb_report_error(0, NULL, format, arguments);
    stop_after_error();
}

void bb_fail_in(const char *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    bb_report_error(0, command, format, arguments);
    stop_after_error();
}

void bb_fail_at(int32_t line, const char *message) {
    report(line, "%s", message);
    stop_after_error();
}

void bb_crash(const char *message) {
    bb_kill_after(SECONDS_TO_ABANDON);
    report(0, "%s", message);
    bb_abandon(1);
}
