// Fonts. The host finds a face and draws each of its glyphs once; the engine keeps and places them.
#ifndef BLITZ_FONT_H
#define BLITZ_FONT_H

#include "blitz/canvas.h"
#include "blitz/string.h"

enum {
    BB_MAX_FONT_HEIGHT = 2048,
};

typedef struct BBFontRequest {
    int32_t height; // of a line; if negative, of an em
    bool bold, italic, underline;
} BBFontRequest;

typedef struct BBFontSize {
    int32_t width; // of the widest character
    int32_t height;
    int32_t baseline;
    int32_t underline_top, underline_height; // 0 without one
    // The rows of a cell that Text aligns and FontHeight counts, and what StringHeight gives. Only
    // in the tss dialect are these not the whole cell.
    int32_t text_top, text_height, string_height;
} BBFontSize;

// One cell, as high as its font. Cells lie side by side, without kerning or overlap.
typedef struct BBGlyph {
    int32_t width;
    BBAtlasSlot slot;
    uint8_t ink[]; // rows of 0 and 255
} BBGlyph;

BBGlyph *bb_glyph_new(int32_t width, int32_t height);

BB_PYTHON void bb_open_font(BBFontHandle font, BBString *name, const BBFontRequest *request,
                            BBFontSize *size);
BB_PYTHON void bb_add_fallback_face(BBFontHandle font, BBFontHandle fallback);
BB_PYTHON void bb_close_font(BBFontHandle font);
// `character` is a code point. The caller owns the result.
BB_PYTHON BBGlyph *bb_draw_glyph(BBFontHandle font, uint32_t character);

#endif
