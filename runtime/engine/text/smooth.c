#include "text/smooth.h"

#include "blitz/host.h"
#include "canvas/atlas.h"
#include "screen/blend.h"
#include "text/cache.h"
#include "text/shaping.h"

#include <math.h>

enum {
    // Glyphs are drawn at up to this many doublings or halvings of their size.
    MOST_OCTAVES = 3,
    // A line is magnified no further than this height, in pixels.
    HIGHEST_ZOOMED = 512,
    // Above this height, half a pixel's error in a glyph's place does not show.
    HIGHEST_WITH_PHASES = 96,
};

static size_t image_size(int32_t width, int32_t height, bool has_colors) {
    return sizeof(BBGlyphImage) + (size_t)width * height * (has_colors ? sizeof(BBPixel) : 1);
}

BBGlyphImage *bb_glyph_image_new(int32_t width, int32_t height, bool has_colors) {
    BBGlyphImage *image = bb_allocate(1, image_size(width, height, has_colors));
    *image = (BBGlyphImage){.width = width, .height = height, .has_colors = has_colors};
    return image;
}

static void release_image(void *image) {
    atlas_release(&((BBGlyphImage *)image)->slot);
    bb_free(image);
}

static BBGlyphImage *glyph_image(const Font *font, uint32_t id, int octave, int32_t phase) {
    static Cache images = {.budget = 32 << 20, .release = release_image};
    CacheKey key = {(uint32_t[]){font->serial, id, octave * BB_GLYPH_PHASES + phase}, 3};
    BBGlyphImage *image = cache_find(&images, key);
    if (image) {
        return image;
    }
    image = BB_HOOK(shaping, draw_smooth_glyph)(font->handle, id, ldexpf(1, octave), phase);
    return cache_keep(&images, key, image,
                      image_size(image->width, image->height, image->has_colors));
}

// Scaled text stays sharp when its glyphs are drawn at the power of two that the scale just
// reaches.
static int octave_for_pen(const Font *font) {
    float scale = MAX(fabsf(bb_pen.scale_x), fabsf(bb_pen.scale_y));
    if (scale == 1 || bb_pen.sharp) {
        return 0;
    }
    int octave = -MOST_OCTAVES;
    while (octave < MOST_OCTAVES && ldexpf(1, octave) < scale &&
           (octave < 0 || font->size.height << (octave + 1) <= HIGHEST_ZOOMED)) {
        octave++;
    }
    return octave;
}

static void draw_image(BBCanvas *canvas, Point2 handle, Point2 place, BBGlyphImage *image) {
    Source source = {.width = image->width, .height = image->height, .slot = &image->slot};
    if (image->has_colors) {
        source.pixels = image->pixels;
        source.has_alpha = true;
    } else {
        source.coverage = (const uint8_t *)image->pixels;
    }
    blend_picture(canvas, handle, (Point2){place.x + image->left, place.y + image->top}, &source,
                  (BBRect){0, 0, image->width, image->height},
                  image->has_colors ? PIXEL_WHITE : bb_pen.color);
}

static void draw_underline(BBCanvas *canvas, Point2 handle, Point2 offset, const Font *font,
                           int32_t width) {
    double left = offset.x, right = left + width;
    double top = offset.y + font->size.underline_top, bottom = top + font->size.underline_height;
    blend_fill(canvas,
               (Point2[]){blend_place(handle, left, top), blend_place(handle, right, top),
                          blend_place(handle, left, bottom), blend_place(handle, right, bottom)});
}

void smooth_draw(BBCanvas *canvas, Point2 handle, Point2 offset, const Font *font,
                 const BBShapedLine *line) {
    int octave = octave_for_pen(font);
    float zoom = ldexpf(1, octave), scale_x = bb_pen.scale_x, scale_y = bb_pen.scale_y;
    int32_t phases = (float)font->size.height * zoom > HIGHEST_WITH_PHASES ? 1 : BB_GLYPH_PHASES;
    bb_pen.scale_x /= zoom;
    bb_pen.scale_y /= zoom;
    double x = offset.x, baseline = offset.y + font->size.baseline;
    for (const BBShapedGlyph *glyph = line->glyphs; glyph < line->glyphs + line->count; glyph++) {
        double left = (x + (double)glyph->x_offset / BB_SUBPIXELS) * zoom + 0.5 / phases;
        double top = (baseline + (double)glyph->y_offset / BB_SUBPIXELS) * zoom + 0.5;
        Point2 place = {floor(left), floor(top)};
        int32_t phase = (int32_t)((left - place.x) * phases);
        draw_image(canvas, handle, place, glyph_image(font, glyph->id, octave, phase));
        x += (double)glyph->advance / BB_SUBPIXELS;
    }
    bb_pen.scale_x = scale_x;
    bb_pen.scale_y = scale_y;
    if (font->size.underline_height) {
        draw_underline(canvas, handle, offset, font, shaped_width(line));
    }
}
