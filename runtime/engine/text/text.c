#include "text/text.h"

#include "blitz/encoding.h"
#include "canvas/pixel.h"
#include "canvas/rect.h"
#include "screen/pen.h"
#include "text/fonts.h"

// Blitz3D draws black text in this blue, so that it shows on an image whose mask is black.
static const BBPixel NEARLY_BLACK = 0xFF100000;

int32_t text_character_length(Text text) {
    return bb_character_at(text.bytes, text.length).length;
}

// Takes the first character off `text`.
static const BBGlyph *take_glyph(Font *font, Text *text) {
    BBCharacter character = bb_character_at(text->bytes, text->length);
    *text = (Text){text->bytes + character.length, text->length - character.length};
    return font_glyph(font, character.code);
}

int32_t text_width(Text text) {
    Font *font = font_current();
    int32_t width = 0;
    while (text.length) {
        width += take_glyph(font, &text)->width;
    }
    return width;
}

static inline void stamp_lanes(BBPixel *pixels, const uint8_t *ink, BBPixel color) {
    Lanes inked = -(Lanes){ink[0], ink[1], ink[2], ink[3], ink[4], ink[5], ink[6], ink[7]};
    *(Lanes *)pixels = (color & inked) | (*(Lanes *)pixels & ~inked);
}

BB_VECTOR_CLONES static void stamp(BBPixel *row, size_t pitch, const uint8_t *ink, size_t ink_pitch,
                                   int32_t width, int32_t height, BBPixel color) {
    for (; height--; row += pitch, ink += ink_pitch) {
        ptrdiff_t x = 0;
        for (; x + LANES <= width; x += LANES) {
            stamp_lanes(row + x, ink + x, color);
        }
        for (; x < width; x++) {
            if (ink[x]) {
                row[x] = color;
            }
        }
    }
}

void text_draw(BBCanvas *canvas, BBRect clip, int32_t x, int32_t y, Text text, BBPixel color) {
    Font *font = font_current();
    color = color & PIXEL_COLOR ? color : NEARLY_BLACK;
    while (text.length && x < clip.right) {
        const BBGlyph *glyph = take_glyph(font, &text);
        BBRect area = rect_intersection(rect_at(x, y, glyph->width, font->size.height), clip);
        if (!rect_is_empty(area)) {
            stamp(bb_canvas_write(canvas, area) + (size_t)area.top * canvas->width + area.left,
                  canvas->width, glyph->ink + (area.top - y) * glyph->width + (area.left - x),
                  glyph->width, area.right - area.left, area.bottom - area.top, color);
        }
        x += glyph->width;
    }
}
