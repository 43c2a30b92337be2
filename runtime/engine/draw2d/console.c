#include "draw2d/console.h"

#include "blitz/commands/input.h"
#include "blitz/commands/text.h"
#include "blitz/host.h"
#include "blitz/line_editor.h"
#include "blitz/window_hooks.h"
#include "draw2d/paint.h"
#include "draw2d/pen.h"
#include "draw2d/text.h"
#include "input/devices.h"
#include "pixel.h"
#include "screen/show.h"
#include "screen/state.h"

enum {
    BACKLOG_LENGTH = 256,
    WAITS_PER_BLINK = 80,
};

static int32_t cursor_x, cursor_y;

// The latest of what was printed while there was no mode or window. Blitz3D's window is open from
// the start, so a program may print "Press a key" and only then give us a reason to open one.
static struct {
    struct {
        BBString *text;
        bool end_line;
    } entries[BACKLOG_LENGTH];
    uint8_t next;
} backlog;

static void remember(BBString *text, bool end_line) {
    typeof(*backlog.entries) *entry = &backlog.entries[backlog.next++];
    if (entry->text) {
        bb_string_release(entry->text);
    }
    entry->text = bb_string_retain(text);
    entry->end_line = end_line;
}

__attribute__((constructor)) static void start_backlog(void) {
    bb_window_hooks.write = remember;
}

// Scrolls so that the cursor's line fits, and returns the front buffer.
static BBCanvas *make_room(void) {
    BBCanvas *front = screen_buffer_to_change(bb_screen.front->handle, "Print");
    BBRect all = canvas_bounds(front);
    int32_t excess = cursor_y + bb_FontHeight() - front->height;
    if (excess > 0) {
        cursor_y -= excess;
        paint_copy(front, all, 0, -excess, front, all, PAINT_ALL);
        paint_fill(front, all, rect_moved(all, 0, front->height - MIN(excess, front->height)),
                   bb_pen.cls_color);
    }
    return front;
}

static void draw(BBString *string, bool end_line) {
    BBCanvas *front = make_room();
    Text text = {string->bytes, string->length};
    text_draw(front, canvas_bounds(front), cursor_x, cursor_y, text, bb_pen.color);
    cursor_x = end_line ? 0 : (int32_t)MIN((int64_t)cursor_x + text_width(text), front->width);
    cursor_y += end_line ? bb_FontHeight() : 0;
}

static void write_text(BBString *string, bool end_line) {
    draw(string, end_line);
    show_idle();
}

void console_start(bool catch_up) {
    bb_window_hooks.write = write_text;
    bb_window_hooks.locate = console_locate;
    for (int i = 0; i < BACKLOG_LENGTH; i++) {
        typeof(*backlog.entries) *entry = &backlog.entries[backlog.next++];
        if (entry->text) {
            if (catch_up) {
                draw(entry->text, entry->end_line);
            }
            bb_string_release(entry->text);
            entry->text = NULL;
        }
    }
}

void console_locate(BBInt x, BBInt y) {
    cursor_x = MIN(MAX(x, 0), bb_screen.front->width);
    cursor_y = MIN(MAX(y, 0), bb_screen.front->height);
}

typedef struct Line {
    BBString *text;
    int32_t caret;
    BBCanvas *background; // what the front buffer showed where the line is
} Line;

static void draw_line(const Line *line, bool with_caret) {
    BBCanvas *front = make_room();
    BBRect all = canvas_bounds(front);
    paint_copy(front, all, 0, cursor_y, line->background, canvas_bounds(line->background),
               PAINT_ALL);
    Text text = {line->text->bytes, line->text->length};
    text_draw(front, all, cursor_x, cursor_y, text, bb_pen.color);
    if (with_caret) {
        Text covered = {text.bytes + line->caret, text.length - line->caret};
        covered.length = covered.length ? text_character_length(covered) : 0;
        int32_t x = cursor_x + text_width((Text){text.bytes, line->caret});
        int32_t width = text_width(covered.length ? covered : (Text){"X", 1});
        paint_fill(front, all, rect_at(x, cursor_y, width, bb_FontHeight()),
                   bb_pen.cls_color ^ PIXEL_COLOR);
        text_draw(front, all, x, cursor_y, covered, bb_pen.cls_color);
    }
}

static BBInt await_key(const Line *line) {
    BBInt key;
    for (int64_t waits = 0; !(key = bb_GetKey()); waits++) {
        if (waits % WAITS_PER_BLINK == 0) {
            draw_line(line, waits / WAITS_PER_BLINK % 2 == 0);
        }
        show_wait();
    }
    return key;
}

BBString *console_read_line(void) {
    BBCanvas *front = make_room();
    Line line = {.text = bb_string_from_c(""),
                 .background = bb_canvas_new(BB_CANVAS_IMAGE, front->width, bb_FontHeight())};
    paint_copy(line.background, canvas_bounds(line.background), 0, -cursor_y, front,
               canvas_bounds(front), PAINT_ALL);

    keyboard_allow_repeats(true);
    for (BBInt key; (key = await_key(&line)) != BB_KEY_RETURN;) {
        BBString *edited = BB_HOOK(line_editor, edit_line)(line.text, &line.caret, key);
        bb_string_release(line.text);
        line.text = edited;
    }
    keyboard_allow_repeats(false);

    draw_line(&line, false);
    cursor_x = 0;
    cursor_y += bb_FontHeight();
    bb_canvas_free(line.background);
    return line.text;
}
