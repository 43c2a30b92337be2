// Smooth text. The host shapes a line and draws a glyph when the engine has not kept it.
#ifndef BLITZ_SHAPING_H
#define BLITZ_SHAPING_H

#include "blitz/canvas.h"

enum {
    BB_SUBPIXELS = 64,  // to a pixel, in a shaped line
    BB_GLYPH_PHASES = 4 // places between two pixels at which a glyph can be drawn
};

typedef enum BBDirection {
    BB_DIRECTION_OWN, // that of the first letter
    BB_DIRECTION_LEFT_TO_RIGHT,
    BB_DIRECTION_RIGHT_TO_LEFT,
} BBDirection;

// Lengths are in subpixels, and y points down.
typedef struct BBShapedGlyph {
    uint32_t id;       // tells the face too
    int32_t character; // the index of the first that its cluster stands for
    int32_t advance, x_offset, y_offset;
    bool right_to_left;
    bool is_plain_zero; // any other digit could take its place
} BBShapedGlyph;

typedef struct BBShapedLine {
    BBDirection direction;
    int32_t count;
    BBShapedGlyph glyphs[]; // from left to right
} BBShapedLine;

BBShapedLine *bb_shaped_line_new(int32_t count);

// It has an empty border, so that filtering fades its edges. Rows run from the top.
typedef struct BBGlyphImage {
    int32_t left, top; // from the glyph's place on the baseline
    int32_t width, height;
    bool has_colors; // `pixels` are RGBA, and otherwise a byte of coverage each
    BBAtlasSlot slot;
    BBPixel pixels[];
} BBGlyphImage;

BBGlyphImage *bb_glyph_image_new(int32_t width, int32_t height, bool has_colors);

// The caller owns these results. `characters` are code points.
BB_PYTHON BBShapedLine *bb_shape_line(BBFontHandle font, const uint32_t *characters, int32_t count,
                                      BBDirection direction);
// The glyph is magnified by `zoom`, and then moved right by `phase` of BB_GLYPH_PHASES.
BB_PYTHON BBGlyphImage *bb_draw_smooth_glyph(BBFontHandle font, uint32_t id, float zoom,
                                             int32_t phase);

#endif
