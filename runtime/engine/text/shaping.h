// Turns characters into placed glyphs, asking the host only about lines that it has not seen.
#ifndef ENGINE_TEXT_SHAPING_H
#define ENGINE_TEXT_SHAPING_H

#include "blitz/arithmetic.h"
#include "text/characters.h"
#include "text/fonts.h"

enum {
    LONGEST_SHAPED_LINE = 65536, // in characters
};

// The result lasts until the next call.
const BBShapedLine *shape_line(Font *font, Characters characters, BBDirection direction);
int32_t shaped_width(const BBShapedLine *line);
// Where the caret is, in pixels from the left, when `index` characters come before it.
int32_t shaped_caret(const BBShapedLine *line, int32_t index);

static inline int32_t whole_pixels(int64_t subpixels) {
    return (int32_t)MIN((subpixels + BB_SUBPIXELS / 2) / BB_SUBPIXELS, INT32_MAX);
}

#endif
