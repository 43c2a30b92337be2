#include "window/line_input.h"

#include "blitz/commands/text.h"
#include "blitz/encoding.h"
#include "blitz/host.h"
#include "blitz/line_editor.h"
#include "canvas/paint.h"
#include "canvas/pixel.h"
#include "devices/key_script.h"
#include "devices/keyboard.h"
#include "screen/pen.h"
#include "screen/state.h"
#include "text/console.h"
#include "text/text.h"

enum {
    WAITS_PER_BLINK = 80,
};

static BBInt take_key(void) {
    key_script_listen();
    return queue_take(&bb_keyboard.typed);
}

typedef struct Line {
    BBString *text;
    int32_t caret;
    BBCanvas *background; // what the front buffer showed where the line is
} Line;

static void draw_line(const Line *line, bool with_caret) {
    BBCanvas *front = console_make_room();
    BBRect all = canvas_bounds(front);
    paint_copy(front, all, 0, bb_screen.cursor_y, line->background, canvas_bounds(line->background),
               PAINT_ALL);
    Text text = {line->text->bytes, line->text->length};
    text_draw_plain(front, bb_screen.cursor_x, bb_screen.cursor_y, text, bb_pen.color);
    if (with_caret) {
        Text covered = {text.bytes + line->caret, text.length - line->caret};
        covered.length = covered.length ? bb_character_at(covered.bytes, covered.length).length : 0;
        int32_t x =
            bb_screen.cursor_x + text_width((Text){text.bytes, line->caret}, BB_DIRECTION_OWN);
        int32_t width = text_width(covered.length ? covered : (Text){"X", 1}, BB_DIRECTION_OWN);
        paint_fill(front, all, rect_at(x, bb_screen.cursor_y, width, bb_FontHeight()),
                   bb_pen.cls_color ^ PIXEL_COLOR);
        text_draw_plain(front, x, bb_screen.cursor_y, covered, bb_pen.cls_color);
    }
}

static BBInt await_key(const Line *line, bool (*wait)(void)) {
    BBInt key;
    for (int64_t waits = 0; !(key = take_key()); waits++) {
        if (waits % WAITS_PER_BLINK == 0) {
            draw_line(line, waits / WAITS_PER_BLINK % 2 == 0);
        }
        wait();
    }
    return key;
}

BBString *line_input_read(bool (*wait)(void)) {
    BBCanvas *front = console_make_room();
    Line line = {.text = bb_string_from_c(""),
                 .background = bb_canvas_new(BB_CANVAS_IMAGE, front->width, bb_FontHeight())};
    paint_copy(line.background, canvas_bounds(line.background), 0, -bb_screen.cursor_y, front,
               canvas_bounds(front), PAINT_ALL);

    bb_keyboard.repeats_allowed = true;
    for (BBInt key; (key = await_key(&line, wait)) != BB_KEY_RETURN;) {
        BBString *edited = BB_HOOK(line_editor, edit_line)(line.text, &line.caret, key);
        bb_string_release(line.text);
        line.text = edited;
    }
    bb_keyboard.repeats_allowed = false;

    draw_line(&line, false);
    bb_screen.cursor_x = 0;
    bb_screen.cursor_y += bb_FontHeight();
    bb_canvas_free(line.background);
    return line.text;
}
