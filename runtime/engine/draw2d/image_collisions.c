// Overlaps of rectangles and of images' unmasked pixels.
#include "blitz/commands/images.h"
#include "blitz/image.h"
#include "canvas/pixel.h"
#include "canvas/rect.h"
#include "draw2d/blended_images.h"
#include "screen/pen.h"

// A frame as DrawImage would place it.
typedef struct Placed {
    BBCanvas *frame;
    int32_t left, top;
} Placed;

static Placed place(BBImageHandle image, BBInt frame, BBInt x, BBInt y, const char *command) {
    BBCanvas *canvas = bb_image_frame(image, frame, command);
    return (Placed){canvas, x - canvas->hot_x, y - canvas->hot_y};
}

static BBRect bounds(Placed placed) {
    return rect_at(placed.left, placed.top, placed.frame->width, placed.frame->height);
}

static const BBPixel *corner_of(Placed placed, BBRect area) {
    return bb_canvas_read(placed.frame) + (size_t)(area.top - placed.top) * placed.frame->width +
           (area.left - placed.left);
}

static inline bool shows(const Source *source, int32_t x, int32_t y) {
    BBPixel pixel = source->pixels[(size_t)y * source->width + x];
    return (pixel >> 24 || !source->has_alpha) &&
           !(source->masked && (pixel & PIXEL_COLOR) == source->mask);
}

// As `meet_in`, where a pixel must have some alpha too.
static bool meet_blended(Placed a, Placed b, BBRect area) {
    Source source_a = blended_source(a.frame, PAINT_UNMASKED);
    Source source_b = blended_source(b.frame, PAINT_UNMASKED);
    for (int32_t y = area.top; y < area.bottom; y++) {
        for (int32_t x = area.left; x < area.right; x++) {
            if (shows(&source_a, x - a.left, y - a.top) &&
                shows(&source_b, x - b.left, y - b.top)) {
                return true;
            }
        }
    }
    return false;
}

// Whether both have an unmasked pixel at one place in `area`, which lies inside both.
BB_VECTOR_CLONES static bool meet_in(Placed a, Placed b, BBRect area) {
    if (rect_is_empty(area)) {
        return false;
    }
    if (bb_pen.blend != BLEND_SOLID && (a.frame->translucent || b.frame->translucent)) {
        return meet_blended(a, b, area);
    }
    const BBPixel *row_a = corner_of(a, area), *row_b = corner_of(b, area);
    BBPixel mask_a = a.frame->mask, mask_b = b.frame->mask;
    for (int32_t y = area.top; y < area.bottom; y++) {
        int32_t met = 0;
        for (int32_t x = 0, width = area.right - area.left; x < width; x++) {
            met |= ((row_a[x] & PIXEL_COLOR) != mask_a) & ((row_b[x] & PIXEL_COLOR) != mask_b);
        }
        if (met) {
            return true;
        }
        row_a += a.frame->width;
        row_b += b.frame->width;
    }
    return false;
}

// As in Blitz3D, a rectangle without width or height overlaps one that it lies inside.
BBInt bb_RectsOverlap(BBInt x1, BBInt y1, BBInt width1, BBInt height1, BBInt x2, BBInt y2,
                      BBInt width2, BBInt height2) {
    return x1 < x2 + width2 && x2 < x1 + width1 && y1 < y2 + height2 && y2 < y1 + height1;
}

BBInt bb_ImagesOverlap(BBImageHandle image1, BBInt x1, BBInt y1, BBImageHandle image2, BBInt x2,
                       BBInt y2) {
    Placed a = place(image1, 0, x1, y1, __func__), b = place(image2, 0, x2, y2, __func__);
    return !rect_is_empty(rect_intersection(bounds(a), bounds(b)));
}

BBInt bb_ImageRectOverlap(BBImageHandle image, BBInt x, BBInt y, BBInt rect_x, BBInt rect_y,
                          BBInt rect_width, BBInt rect_height) {
    Placed placed = place(image, 0, x, y, __func__);
    return bb_RectsOverlap(placed.left, placed.top, placed.frame->width, placed.frame->height,
                           rect_x, rect_y, rect_width, rect_height);
}

BBInt bb_ImagesCollide(BBImageHandle image1, BBInt x1, BBInt y1, BBInt frame1, BBImageHandle image2,
                       BBInt x2, BBInt y2, BBInt frame2) {
    Placed a = place(image1, frame1, x1, y1, __func__), b = place(image2, frame2, x2, y2, __func__);
    return meet_in(a, b, rect_intersection(bounds(a), bounds(b)));
}

BBInt bb_ImageRectCollide(BBImageHandle image, BBInt x, BBInt y, BBInt frame, BBInt rect_x,
                          BBInt rect_y, BBInt rect_width, BBInt rect_height) {
    Placed placed = place(image, frame, x, y, __func__);
    BBRect rect = rect_at(rect_x, rect_y, rect_width, rect_height);
    return meet_in(placed, placed, rect_intersection(bounds(placed), rect));
}
