#include "blitz/arithmetic.h"
#include "blitz/commands/text.h"
#include "blitz/program.h"
#include "text/fonts.h"
#include "text/text.h"
#include "text/wrapping.h"
#include "window/buffers.h"

typedef enum Alignment {
    ALIGN_BY_LANGUAGE = -1,
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
} Alignment;

// How far a text of this size lies before the point that it is aligned with.
static int32_t lead(int32_t size, BBInt alignment) {
    if (!bb_is_tss) {
        return alignment ? size / 2 : 0;
    }
    return alignment == ALIGN_RIGHT ? size : alignment == ALIGN_CENTRE ? size / 2 : 0;
}

void bb_Text(BBInt x, BBInt y, BBString *text, BBInt centre_x, BBInt centre_y) {
    const BBFontSize *size = &font_current()->size;
    Point2 offset = {centre_x ? -lead(bb_StringWidth(text), centre_x) : 0,
                     -size->text_top - lead(size->text_height, centre_y)};
    text_draw(buffer_to_draw_on(), x, y, offset, (Text){text->bytes, text->length},
              BB_DIRECTION_OWN);
}

BBInt bb_StringWidth(BBString *string) {
    return text_width((Text){string->bytes, string->length}, BB_DIRECTION_OWN);
}

BBInt bb_StringHeight(BBString *string) {
    (void)string;
    return font_current()->size.string_height;
}

static const WrappedLines *wrap(BBString *text, BBInt width, const char *command) {
    if (width < 1) {
        bb_fail_in(command, "the width must be at least 1, not %d", width);
    }
    if (text->length > LONGEST_WRAPPED_TEXT) {
        bb_fail_in(command, "a text to wrap has at most %d bytes, not %d", LONGEST_WRAPPED_TEXT,
                   text->length);
    }
    return wrap_text(text, width);
}

static int32_t indent(const WrappedLine *line, int32_t width, Alignment alignment) {
    if (alignment == ALIGN_BY_LANGUAGE) {
        alignment = line->direction == BB_DIRECTION_RIGHT_TO_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
    }
    int32_t spare = width - line->width;
    return alignment == ALIGN_LEFT ? 0 : alignment == ALIGN_CENTRE ? spare / 2 : spare;
}

void bb_WrappedText(BBInt x, BBInt y, BBString *text, BBInt width, BBInt align) {
    if (align < ALIGN_BY_LANGUAGE || align > ALIGN_RIGHT) {
        BB_FAIL("align must be 0 (left), 1 (centre), 2 (right) or -1 (by language), not %d", align);
    }
    const WrappedLines *lines = wrap(text, width, __func__);
    BBCanvas *canvas = buffer_to_draw_on();
    for (int32_t i = 0; i < lines->count; i++) {
        const WrappedLine *line = &lines->items[i];
        Point2 offset = {indent(line, width, align), (double)i * font_line_height()};
        text_draw(canvas, x, y, offset, line->text, line->direction);
    }
}

BBInt bb_WrappedWidth(BBString *text, BBInt width) {
    const WrappedLines *lines = wrap(text, width, __func__);
    int32_t widest = 0;
    for (int32_t i = 0; i < lines->count; i++) {
        widest = MAX(widest, lines->items[i].width);
    }
    return widest;
}

BBInt bb_WrappedHeight(BBString *text, BBInt width) {
    int64_t height = (int64_t)wrap(text, width, __func__)->count * font_line_height();
    return (BBInt)MIN(height, INT32_MAX);
}

BBInt bb_CountWrappedLines(BBString *text, BBInt width) {
    return wrap(text, width, __func__)->count;
}

BBString *bb_WrappedLine(BBString *text, BBInt width, BBInt index) {
    const WrappedLines *lines = wrap(text, width, __func__);
    if (index < 1) {
        BB_FAIL("lines are counted from 1, so there is no line %d", index);
    }
    Text line = index <= lines->count ? lines->items[index - 1].text : (Text){"", 0};
    return bb_string_new(line.bytes, line.length);
}
