#include "blitz/reports.h"

#include "blitz/frames.h"
#include "blitz/places.h"
#include "blitz/platform/files.h"
#include "blitz/platform/signals.h"
#include "blitz/watching.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    // Runaway recursion shows this many of its innermost callers, and as many of the outermost.
    CALLERS_SHOWN = 20,
    REPORT_SIZE = 1 << 16,
    NOTES_KEPT = 1 << 16,
    SLIP_LINES = 1 << 23,
    SLIPS_LOGGED = 64,
    SLIP_SIZE = 256,
};

// Nothing here allocates, since the error may be that memory has run out.
typedef struct Report {
    size_t length;
    char text[REPORT_SIZE];
} Report;

static Report first_error;
static char notes[NOTES_KEPT + 1];

int bb_output_error;

void bb_output_failed(void) {
    if (errno != EINTR) {
        bb_output_error = bb_write_error();
    }
}

void bb_output_flush(void) {
    if (fflush(stdout) != 0) {
        bb_output_failed();
    }
}

// What does not fit is cut, but a report always keeps room to end its line.
static void add_list(Report *report, const char *format, va_list arguments) {
    size_t room = REPORT_SIZE - 1 - report->length;
    size_t length = vsnprintf(report->text + report->length, room, format, arguments);
    report->length += length < room ? length : room - 1;
}

static BB_PRINTF(2) void add(Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_list(report, format, arguments);
    va_end(arguments);
}

static void add_place(Report *report, int32_t line) {
    const BBSourceFile *file = bb_moved_lines ? bb_moved_lines : bb_source_files;
    while (file[1].name && file[1].lines_before < line) {
        file++;
    }
    add(report, "%s:%d: ", file->name, line - file->lines_before + file->skipped);
}

// The latest is at depth 0. Returns 0 past the oldest.
static int32_t gosub_line(int32_t depth) {
    return depth < bb_gosubs.count ? bb_gosubs.lines[bb_gosubs.count - 1 - depth] : 0;
}

static void add_callers(Report *report) {
    int32_t count = 0, index = 0;
    for (const BBFrame *frame = bb_frame; frame->caller; frame = frame->caller) {
        count++;
    }
    for (const BBFrame *frame = bb_frame; index < count; frame = frame->caller, index++) {
        if (index < CALLERS_SHOWN || index >= count - CALLERS_SHOWN) {
            add(report, "\n");
            add_place(report, frame->caller->line);
            add(report, "called %s", frame->function);
        } else if (index == CALLERS_SHOWN) {
            add(report, "\n... and %d more calls", count - 2 * CALLERS_SHOWN);
        }
    }
    for (int32_t depth = 0; depth < CALLERS_SHOWN && gosub_line(depth); depth++) {
        add(report, "\n");
        add_place(report, gosub_line(depth));
        add(report, "Gosub");
    }
}

static const char *name_of(const char *command) {
    return strncmp(command, "bb_", 3) == 0 ? command + 3 : command;
}

static void begin(Report *report, int32_t line, const char *kind, const char *command) {
    report->length = 0;
    if (line) {
        add_place(report, line);
    }
    add(report, "%s: ", kind);
    if (command) {
        add(report, "%s: ", name_of(command));
    }
}

// In one write, so that the reports of two threads do not mix.
static void send(Report *report) {
    strcpy(report->text + report->length++, "\n");
    bb_output_flush();
    fwrite(report->text, 1, report->length, stderr);
}

static bool find_place(uintptr_t address, void *place) {
    return bb_place_of(address, place);
}

void bb_report_error(int32_t line, const char *command, const char *format, va_list arguments) {
    static Report later_error;
    Report *report = first_error.length ? &later_error : &first_error;
    BBPlace place = {0};
    if (bb_frame) {
        line = bb_frame->line;
    } else if (!bb_debug) {
        bb_visit_calls(find_place, &place);
    }
    begin(report, line ? line : place.line, "error", command);
    add_list(report, format, arguments);
    if (bb_frame) {
        add_callers(report);
    } else if (place.function) {
        add(report, "\n    in function %s", place.function);
    }
    if (!line && place.is_approximate) {
        add(report,
            "\n    or near there, in code that the optimiser has moved; -d gives the place");
    }
    send(report);
}

static void keep_note(const Report *note) {
    static size_t length;
    if (length + note->length > NOTES_KEPT) {
        size_t dropped = length + note->length - NOTES_KEPT;
        memmove(notes, notes + dropped, length -= dropped);
    }
    strcpy(notes + length, note->text);
    length += note->length;
}

static void remark(const char *kind, const char *command, const char *format, va_list arguments) {
    static Report report;
    bb_file_lock(stderr);
    begin(&report, bb_frame ? bb_frame->line : 0, kind, command);
    add_list(&report, format, arguments);
    send(&report);
    keep_note(&report);
    bb_file_unlock(stderr);
}

void bb_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    remark("note", NULL, format, arguments);
    va_end(arguments);
}

// A slip in the main loop would otherwise fill the terminal.
static bool is_first_slip_on(int32_t line) {
    static bool has_slipped[SLIP_LINES]; // untouched pages are free
    bool is_first = !has_slipped[line % SLIP_LINES];
    has_slipped[line % SLIP_LINES] = true;
    return is_first;
}

typedef struct Slip {
    const char *format; // with the command at the start of the text, this tells its kind
    char text[SLIP_SIZE];
} Slip;

static struct {
    Slip latest, logged[SLIPS_LOGGED];
    int count, taken;
} slips;

static bool is_of_kind(const Slip *slip, const char *name, const char *format) {
    size_t length = strlen(name);
    return slip->format == format && !strncmp(slip->text, name, length) &&
           slip->text[length] == ':';
}

// A repeat is not put into words again, since a program may slip on every pixel.
static void keep_slip(const char *name, const char *format, va_list arguments) {
    Slip *slip = &slips.latest;
    if (is_of_kind(slip, name, format)) {
        return;
    }
    for (int index = 0; index < slips.count; index++) {
        if (is_of_kind(&slips.logged[index], name, format)) {
            *slip = slips.logged[index];
            return;
        }
    }
    slip->format = format;
    int length = snprintf(slip->text, SLIP_SIZE, "%.64s: ", name);
    vsnprintf(slip->text + length, SLIP_SIZE - length, format, arguments);
    if (slips.count < SLIPS_LOGGED) {
        slips.logged[slips.count++] = *slip;
    }
}

void bb_slip_in(const char *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    keep_slip(name_of(command), format, arguments);
    va_end(arguments);
    if (bb_debug && bb_frame && is_first_slip_on(bb_frame->line)) {
        va_start(arguments, format);
        remark("warning", command, format, arguments);
        va_end(arguments);
    }
}

const char *bb_take_logged_slip(void) {
    return slips.taken < slips.count ? slips.logged[slips.taken++].text : "";
}

const char *bb_latest_slip(void) {
    return slips.latest.text;
}

void bb_forget_latest_slip(void) {
    slips.latest = (Slip){0};
}

const char *bb_reported_error(void) {
    return first_error.text;
}

const char *bb_reported_notes(void) {
    return notes;
}
