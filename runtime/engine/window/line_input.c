#include "window/line_input.h"

#include "blitz/commands/text.h"
#include "blitz/encoding.h"
#include "blitz/host.h"
#include "blitz/line_editor.h"
#include "blitz/typing.h"
#include "blitz/window.h"
#include "canvas/paint.h"
#include "canvas/pixel.h"
#include "devices/key_script.h"
#include "devices/keyboard.h"
#include "screen/state.h"
#include "text/console.h"
#include "text/fonts.h"
#include "text/shaping.h"
#include "text/text.h"

enum {
    WAITS_PER_BLINK = 80,
    // The line's own, and one on either side, into which smooth letters may reach.
    BACKGROUND_LINES = 3,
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

static int32_t background_top(void) {
    return bb_screen.cursor_y - font_line_height();
}

// Returns where the caret is on the screen, when `index` bytes come before it.
static int32_t caret_x(Text text, int32_t index) {
    Text before = {text.bytes, index};
    if (!text_is_smooth()) {
        return bb_screen.cursor_x + text_width(before, BB_DIRECTION_OWN);
    }
    static DecodedText decoded;
    int32_t characters = characters_decode(&decoded, before).count;
    return bb_screen.cursor_x + shaped_caret(text_shape(text, BB_DIRECTION_OWN), characters);
}

// A block over the next character; but joined letters cannot be drawn alone, so they get a bar.
static void draw_caret(BBCanvas *front, int32_t x, Text rest) {
    BBRect all = canvas_bounds(front);
    int32_t y = bb_screen.cursor_y, height = font_line_height();
    if (text_is_smooth()) {
        paint_fill(front, all, rect_at(x, y, 1 + height / 24, height), bb_pen.color);
        return;
    }
    Text covered = {rest.bytes, rest.length ? bb_character_at(rest.bytes, rest.length).length : 0};
    int32_t width = text_width(covered.length ? covered : (Text){"X", 1}, BB_DIRECTION_OWN);
    paint_fill(front, all, rect_at(x, y, width, height), bb_pen.cls_color ^ PIXEL_COLOR);
    text_draw_plain(front, x, y, covered, bb_pen.cls_color);
}

// Returns the line as it is shown, with what an input method is composing at its caret.
static BBString *with_composition(const Line *line) {
    const BBString *text = line->text, *composition = keyboard_composition();
    BBString *shown = bb_string_allocate((int64_t)text->length + composition->length);
    char *end = bb_append(shown->bytes, text->bytes, line->caret);
    end = bb_append(end, composition->bytes, composition->length);
    bb_append(end, text->bytes + line->caret, text->length - line->caret);
    return shown;
}

static void draw_line(const Line *line, bool with_caret) {
    BBCanvas *front = console_make_room();
    BBRect all = canvas_bounds(front);
    paint_copy(front, all, 0, background_top(), line->background, canvas_bounds(line->background),
               PAINT_ALL);
    BBString *shown = with_composition(line);
    Text text = {shown->bytes, shown->length};
    text_draw_plain(front, bb_screen.cursor_x, bb_screen.cursor_y, text, bb_pen.color);

    int32_t caret = line->caret + keyboard_composition()->length;
    int32_t start = caret_x(text, line->caret), x = caret_x(text, caret);
    int32_t bottom = bb_screen.cursor_y + font_line_height();
    BBRect composed = {MIN(start, x), bb_screen.cursor_y, MAX(start, x), bottom};
    paint_fill(front, all, (BBRect){composed.left, bottom - 1, composed.right, bottom},
               bb_pen.color);
    keyboard_place_input_method(composed);
    if (with_caret) {
        draw_caret(front, x, (Text){text.bytes + caret, text.length - caret});
    }
    bb_string_release(shown);
}

static BBInt await_key(const Line *line, bool (*wait)(void)) {
    BBInt key;
    for (int64_t waits = 0; !(key = take_key()); waits++) {
        if (waits % WAITS_PER_BLINK == 0 || bb_keyboard.composition_changed) {
            bb_keyboard.composition_changed = false;
            draw_line(line, waits / WAITS_PER_BLINK % 2 == 0);
        }
        wait();
    }
    return key;
}

static BBString *edit(Line *line, BBInt key) {
    if (key != KEY_PASTE) {
        return BB_HOOK(line_editor, edit_line)(line->text, &line->caret, key);
    }
    BBString *pasted = BB_HOOK(typing, read_clipboard)();
    BBString *edited = BB_HOOK(line_editor, paste_into_line)(line->text, &line->caret, pasted);
    bb_string_release(pasted);
    return edited;
}

BBString *line_input_read(bool (*wait)(void)) {
    BBCanvas *front = console_make_room();
    Line line = {.text = bb_string_from_c(""),
                 .background = bb_canvas_new(BB_CANVAS_IMAGE, front->width,
                                             BACKGROUND_LINES * font_line_height())};
    paint_copy(line.background, canvas_bounds(line.background), 0, -background_top(), front,
               canvas_bounds(front), PAINT_ALL);

    bb_keyboard.edits_line = true;
    for (BBInt key; (key = await_key(&line, wait)) != BB_KEY_RETURN;) {
        BBString *edited = edit(&line, key);
        bb_string_release(line.text);
        line.text = edited;
    }
    bb_keyboard.edits_line = false;

    draw_line(&line, false);
    bb_screen.cursor_x = 0;
    bb_screen.cursor_y += font_line_height();
    bb_canvas_free(line.background);
    return line.text;
}
