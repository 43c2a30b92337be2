// Breaks a text into lines that fit a width in the pen's font.
#ifndef ENGINE_TEXT_WRAPPING_H
#define ENGINE_TEXT_WRAPPING_H

#include "blitz/shaping.h"
#include "blitz/string.h"
#include "text/characters.h"

enum {
    LONGEST_WRAPPED_TEXT = 1 << 20, // in bytes
};

typedef struct WrappedLine {
    Text text; // without the blanks at its end
    int32_t width;
    BBDirection direction; // of its paragraph
} WrappedLine;

typedef BB_LIST(WrappedLine) WrappedLines;

// A line is wider than `width` only if a single character is. The result lasts until the next call.
const WrappedLines *wrap_text(BBString *text, int32_t width);

#endif
