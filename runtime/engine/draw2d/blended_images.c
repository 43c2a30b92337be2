#include "draw2d/blended_images.h"

#include "blitz/memory.h"
#include "screen/blend.h"

#include <math.h>

Source blended_source(BBCanvas *frame, Masking masking) {
    const BBPixel *pixels = bb_canvas_read(frame);
    if (!rect_is_empty(frame->dirty)) {
        bb_canvas_mark_copies_stale(frame);
        bb_canvas_mark_sent(frame);
    }
    bool has_alpha = frame->translucent && bb_pen.blend != BLEND_SOLID;
    // A picture with alpha has no need of a mask, and black is likely to be one of its colours.
    bool masked = masking == PAINT_UNMASKED && (!has_alpha || frame->mask_chosen);
    return (Source){
        .pixels = pixels,
        .width = frame->width,
        .height = frame->height,
        .has_alpha = has_alpha,
        .masked = masked,
        .mask = frame->mask,
        .slot = &frame->copies[2 * has_alpha + masked],
    };
}

// An image that is drawn on itself is read from a copy, which this returns for freeing.
static BBPixel *detach(Source *source, const BBCanvas *target) {
    if (source->pixels != target->pixels) {
        return NULL;
    }
    BBPixel *copy =
        bb_duplicate(source->pixels, (size_t)source->width * source->height, sizeof *copy);
    source->pixels = copy;
    return copy;
}

void blended_image(BBCanvas *target, int32_t x, int32_t y, BBCanvas *frame, BBRect area,
                   Masking masking) {
    BBRect inside = rect_intersection(area, canvas_bounds(frame));
    Point2 offset = {(double)inside.left - area.left - frame->hot_x,
                     (double)inside.top - area.top - frame->hot_y};
    Source source = blended_source(frame, masking);
    BBPixel *copy = detach(&source, target);
    blend_picture(target, blend_handle(target, x, y), offset, &source, inside, PIXEL_WHITE);
    if (copy) {
        bb_free(copy);
    }
}

// A scale that would make a tile smaller than a pixel counts as the one that makes it a pixel.
static float tiling_scale(float scale, int32_t size) {
    return copysignf(MAX(fabsf(scale), 1.0f / (float)size), scale);
}

static void lay_tiles(BBCanvas *target, Point2 handle, const BBCanvas *frame,
                      const Source *source) {
    BBRect view = target->viewport;
    Point2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY}; // counted in tiles
    for (int corner = 0; corner < 4; corner++) {
        Point2 at = blend_unplace(handle, corner & 1 ? view.right : view.left,
                                  corner & 2 ? view.bottom : view.top);
        at = (Point2){(at.x + frame->hot_x) / frame->width, (at.y + frame->hot_y) / frame->height};
        least = (Point2){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (Point2){MAX(most.x, at.x), MAX(most.y, at.y)};
    }
    for (int64_t row = (int64_t)floor(least.y); (double)row < most.y; row++) {
        for (int64_t column = (int64_t)floor(least.x); (double)column < most.x; column++) {
            Point2 offset = {(double)(column * frame->width - frame->hot_x),
                             (double)(row * frame->height - frame->hot_y)};
            blend_picture(target, handle, offset, source, canvas_bounds(frame), PIXEL_WHITE);
        }
    }
}

void blended_tiles(BBCanvas *target, int32_t x, int32_t y, BBCanvas *frame, Masking masking) {
    float scale_x = bb_pen.scale_x, scale_y = bb_pen.scale_y;
    if (scale_x == 0 || scale_y == 0) {
        return;
    }
    Source source = blended_source(frame, masking);
    BBPixel *copy = detach(&source, target);
    bb_pen.scale_x = tiling_scale(scale_x, frame->width);
    bb_pen.scale_y = tiling_scale(scale_y, frame->height);
    lay_tiles(target, blend_handle(target, x, y), frame, &source);
    bb_pen.scale_x = scale_x, bb_pen.scale_y = scale_y;
    bb_free(copy);
}
