#include "text/cells.h"

#include "blitz/encoding.h"
#include "canvas/pixel.h"
#include "canvas/rect.h"
#include "screen/blend.h"

// Blitz3D draws black text in this blue, so that it shows on an image whose mask is black.
static const BBPixel NEARLY_BLACK = 0xFF100000;

static BBPixel ink_color(BBPixel color) {
    return color & PIXEL_COLOR ? color : NEARLY_BLACK;
}

// Takes the first character off `text`.
static BBGlyph *take_glyph(Font *font, Text *text) {
    BBCharacter character = bb_character_at(text->bytes, text->length);
    *text = (Text){text->bytes + character.length, text->length - character.length};
    return font_glyph(font, character.code);
}

int32_t cells_width(Font *font, Text text) {
    int32_t width = 0;
    while (text.length) {
        width += take_glyph(font, &text)->width;
    }
    return width;
}

static inline void stamp_lanes(BBPixel *pixels, const uint8_t *ink, BBPixel color) {
    Lanes inked =
        (Lanes)((Lanes){ink[0], ink[1], ink[2], ink[3], ink[4], ink[5], ink[6], ink[7]} != 0);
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

void cells_draw(BBCanvas *canvas, BBRect clip, int32_t x, int32_t y, Font *font, Text text,
                BBPixel color) {
    color = ink_color(color);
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

void cells_draw_transformed(BBCanvas *canvas, Point2 handle, Point2 offset, Font *font, Text text) {
    while (text.length) {
        BBGlyph *glyph = take_glyph(font, &text);
        Source source = {.coverage = glyph->ink,
                         .width = glyph->width,
                         .height = font->size.height,
                         .slot = &glyph->slot};
        blend_picture(canvas, handle, offset, &source, (BBRect){0, 0, source.width, source.height},
                      ink_color(bb_pen.color));
        offset.x += glyph->width;
    }
}
