// Measuring and drawing runs of bytes in the pen's font.
#ifndef ENGINE_TEXT_TEXT_H
#define ENGINE_TEXT_TEXT_H

#include "blitz/canvas.h"

typedef struct Text {
    const char *bytes;
    int32_t length;
} Text;

// Returns how many bytes the first character has. `text` is not empty.
int32_t text_character_length(Text text);
int32_t text_width(Text text);
// Coordinates are the canvas's own, and `clip` lies inside it.
void text_draw(BBCanvas *canvas, BBRect clip, int32_t x, int32_t y, Text text, BBPixel color);

#endif
