// Loaded fonts, and the glyphs that each has needed so far.
#ifndef ENGINE_TEXT_FONTS_H
#define ENGINE_TEXT_FONTS_H

#include "blitz/font.h"
#include "blitz/memory.h"
#include "blitz/shaping.h"

typedef struct KeptGlyph {
    uint32_t character;
    BBGlyph *glyph;
} KeptGlyph;

typedef struct Font {
    BBFontHandle handle;
    uint32_t serial; // names it in caches; a font gets a new one when its glyphs change
    BBFontSize size;
    BB_LIST(KeptGlyph) buckets[256];
    // For smooth text.
    bool knows_digits, has_plain_digits; // a plain one is a single glyph
    BBShapedGlyph digits[10];
} Font;

Font *font_current(void);
int32_t font_line_height(void);
// `character` is a code point.
BBGlyph *font_glyph(Font *font, uint32_t character);

#endif
