// Loaded fonts, and the glyphs that each has needed so far.
#ifndef ENGINE_TEXT_FONTS_H
#define ENGINE_TEXT_FONTS_H

#include "blitz/font.h"
#include "blitz/memory.h"

typedef struct KeptGlyph {
    uint32_t character;
    BBGlyph *glyph;
} KeptGlyph;

typedef struct Font {
    BBFontHandle handle;
    BBFontSize size;
    BB_LIST(KeptGlyph) buckets[256];
} Font;

Font *font_current(void);
// `character` is a code point.
const BBGlyph *font_glyph(Font *font, uint32_t character);

#endif
