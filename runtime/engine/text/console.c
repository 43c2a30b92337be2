#include "text/console.h"

#include "blitz/commands/text.h"
#include "blitz/window_hooks.h"
#include "canvas/paint.h"
#include "screen/pen.h"
#include "screen/state.h"
#include "text/fonts.h"
#include "text/shaping.h"
#include "text/text.h"

enum {
    BACKLOG_LENGTH = 256,
};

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

BBCanvas *console_make_room(void) {
    BBCanvas *front = bb_screen.front;
    bb_screen.front_changed = true;
    BBRect all = canvas_bounds(front);
    int32_t excess = bb_screen.cursor_y + font_line_height() - front->height;
    if (excess > 0) {
        bb_screen.cursor_y -= excess;
        paint_copy(front, all, 0, -excess, front, all, PAINT_ALL);
        paint_fill(front, all, rect_moved(all, 0, front->height - MIN(excess, front->height)),
                   bb_pen.cls_color);
    }
    return front;
}

void console_draw(BBString *string, bool end_line) {
    BBCanvas *front = console_make_room();
    Text text = {string->bytes, string->length};
    if (text_is_smooth()) { // the rest lies far beyond the edge
        text.length = MIN(text.length, LONGEST_SHAPED_LINE);
    }
    text_draw_plain(front, bb_screen.cursor_x, bb_screen.cursor_y, text, bb_pen.color);
    int64_t end = end_line ? 0 : (int64_t)bb_screen.cursor_x + text_width(text, BB_DIRECTION_OWN);
    bb_screen.cursor_x = (int32_t)MIN(end, front->width);
    bb_screen.cursor_y += end_line ? font_line_height() : 0;
}

void console_end_backlog(bool catch_up) {
    for (int i = 0; i < BACKLOG_LENGTH; i++) {
        typeof(*backlog.entries) *entry = &backlog.entries[backlog.next++];
        if (entry->text) {
            if (catch_up) {
                console_draw(entry->text, entry->end_line);
            }
            bb_string_release(entry->text);
            entry->text = NULL;
        }
    }
}

void console_locate(BBInt x, BBInt y) {
    bb_screen.cursor_x = MIN(MAX(x, 0), bb_screen.front->width);
    bb_screen.cursor_y = MIN(MAX(y, 0), bb_screen.front->height);
}
