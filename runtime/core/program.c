#include "blitz/program.h"

#include "blitz/frames.h"
#include "blitz/interrupts.h"
#include "blitz/memory.h"
#include "blitz/profile.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Runaway recursion shows this many of its innermost callers, and as many of the outermost.
enum {
    CALLERS_SHOWN = 20,
};

typedef void (*ExitHook)(void);

_Thread_local BBFrame *bb_frame;

bool bb_display_lost;

static BB_LIST(ExitHook) exit_hooks;
static int output_error;

void bb_output_failed(void) {
    output_error = errno;
    if (errno == EPIPE && !bb_interrupt) {
        bb_interrupt = SIGPIPE;
    }
}

void bb_output_flush(void) {
    if (fflush(stdout) != 0) {
        bb_output_failed();
    }
}

void bb_at_exit(void (*hook)(void)) {
    *BB_LIST_ADD(exit_hooks) = hook;
}

void bb_exit(int status) {
    bb_output_flush();
    bb_interrupts_stop();
    bb_profile_report();
    // A hook that fails comes back here, and the rest still run.
    while (exit_hooks.count) {
        exit_hooks.items[--exit_hooks.count]();
    }
    if (fflush(NULL) != 0) {
        output_error = errno;
    }
    if (status == 0 && output_error && output_error != EPIPE) {
        bb_fail("the program's output could not be written: %s", strerror(output_error));
    }
    if (status < 0) {
        bb_die_of(-status);
    }
    // Not exit: the destructors of graphics drivers would race with the host's threads.
    _exit(status);
}

static void write_place(int32_t line) {
    const BBSourceFile *file = bb_source_files;
    while (file[1].name && file[1].lines_before < line) {
        file++;
    }
    fprintf(stderr, "%s:%d: ", file->name, line - file->lines_before);
}

static void write_callers(void) {
    int32_t count = 0, index = 0;
    for (const BBFrame *frame = bb_frame; frame && frame->caller; frame = frame->caller) {
        count++;
    }
    for (const BBFrame *frame = bb_frame; index < count; frame = frame->caller, index++) {
        if (index < CALLERS_SHOWN || index >= count - CALLERS_SHOWN) {
            write_place(frame->caller->line);
            fprintf(stderr, "called %s\n", frame->function);
        } else if (index == CALLERS_SHOWN) {
            fprintf(stderr, "... and %d more calls\n", count - 2 * CALLERS_SHOWN);
        }
    }
    for (int32_t depth = 0; bb_frame && depth < CALLERS_SHOWN && bb_gosub_line(depth); depth++) {
        write_place(bb_gosub_line(depth));
        fputs("Gosub\n", stderr);
    }
}

static void report(const char *kind, const char *command, const char *format, va_list arguments) {
    bb_output_flush();
    flockfile(stderr);
    if (bb_frame) {
        write_place(bb_frame->line);
    }
    fprintf(stderr, "%s: ", kind);
    if (command) {
        fprintf(stderr, "%s: ", strncmp(command, "bb_", 3) == 0 ? command + 3 : command);
    }
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

static BB_NORETURN void fail(const char *command, const char *format, va_list arguments) {
    report("error", command, format, arguments);
    write_callers();
    bb_frame = NULL;
    bb_exit(1);
}

void bb_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(NULL, format, arguments);
}

void bb_fail_in(const char *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fail(command, format, arguments);
}

void bb_fail_at(int32_t line, const char *message) {
    static BBFrame only;
    if (!bb_frame) {
        only.line = line;
        bb_frame = &only;
    }
    bb_fail("%s", message);
}

void bb_report_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("error", NULL, format, arguments);
    va_end(arguments);
    write_callers();
}

// A slip in the main loop would otherwise fill the terminal.
static bool is_first_slip_on(int32_t line) {
    static BB_LIST(int32_t) lines;
    for (int32_t index = 0; index < lines.count; index++) {
        if (lines.items[index] == line) {
            return false;
        }
    }
    *BB_LIST_ADD(lines) = line;
    return true;
}

void bb_slip_in(const char *command, const char *format, ...) {
    if (bb_frame && is_first_slip_on(bb_frame->line)) {
        va_list arguments;
        va_start(arguments, format);
        report("warning", command, format, arguments);
        va_end(arguments);
    }
}

void bb_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report("note", NULL, format, arguments);
    va_end(arguments);
}
