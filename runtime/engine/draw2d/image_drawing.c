// Images onto the current buffer, and back.
#include "blitz/commands/drawing.h"
#include "blitz/commands/images.h"
#include "blitz/image.h"
#include "canvas/paint.h"
#include "draw2d/blended_images.h"
#include "screen/pen.h"
#include "window/buffers.h"

static inline void draw(BBInt x, BBInt y, BBCanvas *source, BBRect area, Masking masking) {
    BBCanvas *target = buffer_to_draw_on();
    if (bb_pen.has_effects) {
        blended_image(target, x, y, source, area, masking);
    } else {
        paint_place(target, x, y, source, area, masking);
    }
}

void bb_DrawImage(BBImageHandle image, BBInt x, BBInt y, BBInt frame) {
    BBCanvas *source = bb_image_frame(image, frame, __func__);
    draw(x, y, source, canvas_bounds(source), PAINT_UNMASKED);
}

void bb_DrawBlock(BBImageHandle image, BBInt x, BBInt y, BBInt frame) {
    BBCanvas *source = bb_image_frame(image, frame, __func__);
    draw(x, y, source, canvas_bounds(source), PAINT_ALL);
}

void bb_DrawImageRect(BBImageHandle image, BBInt x, BBInt y, BBInt rect_x, BBInt rect_y,
                      BBInt rect_width, BBInt rect_height, BBInt frame) {
    draw(x, y, bb_image_frame(image, frame, __func__),
         rect_at(rect_x, rect_y, rect_width, rect_height), PAINT_UNMASKED);
}

void bb_DrawBlockRect(BBImageHandle image, BBInt x, BBInt y, BBInt rect_x, BBInt rect_y,
                      BBInt rect_width, BBInt rect_height, BBInt frame) {
    draw(x, y, bb_image_frame(image, frame, __func__),
         rect_at(rect_x, rect_y, rect_width, rect_height), PAINT_ALL);
}

static void stretch(BBCanvas *source, BBInt x, BBInt y, BBInt width, BBInt height,
                    Masking masking) {
    BBCanvas *target = buffer_to_draw_on();
    if (!bb_pen.has_effects) {
        paint_stretch(target, x, y, width, height, source, canvas_bounds(source), masking);
    } else if (width > 0 && height > 0) {
        Pen pen = bb_pen;
        float across = (float)width / source->width, down = (float)height / source->height;
        bb_SetScale(pen.scale_x * across, pen.scale_y * down);
        blended_image(target, x, y, source, canvas_bounds(source), masking);
        bb_pen = pen;
    }
}

void bb_DrawImageStretch(BBImageHandle image, BBInt x, BBInt y, BBInt width, BBInt height,
                         BBInt frame) {
    stretch(bb_image_frame(image, frame, __func__), x, y, width, height, PAINT_UNMASKED);
}

void bb_DrawBlockStretch(BBImageHandle image, BBInt x, BBInt y, BBInt width, BBInt height,
                         BBInt frame) {
    stretch(bb_image_frame(image, frame, __func__), x, y, width, height, PAINT_ALL);
}

// Where the tile that covers `edge` begins, if one begins at `anchor`.
static int32_t first_tile(int32_t edge, int32_t anchor, int32_t size) {
    int32_t overhang = (int32_t)(((int64_t)edge - anchor) % size);
    return edge - (overhang < 0 ? overhang + size : overhang);
}

static void tile(BBCanvas *source, BBInt x, BBInt y, Masking masking) {
    BBCanvas *target = buffer_to_draw_on();
    if (bb_pen.has_effects) {
        blended_tiles(target, x, y, source, masking);
        return;
    }
    BBRect clip = target->viewport;
    int32_t left = first_tile(clip.left, x + target->origin_x - source->hot_x, source->width);
    int32_t top = first_tile(clip.top, y + target->origin_y - source->hot_y, source->height);
    for (y = top; y < clip.bottom; y += source->height) {
        for (x = left; x < clip.right; x += source->width) {
            paint_copy(target, clip, x, y, source, canvas_bounds(source), masking);
        }
    }
}

void bb_TileImage(BBImageHandle image, BBInt x, BBInt y, BBInt frame) {
    tile(bb_image_frame(image, frame, __func__), x, y, PAINT_UNMASKED);
}

void bb_TileBlock(BBImageHandle image, BBInt x, BBInt y, BBInt frame) {
    tile(bb_image_frame(image, frame, __func__), x, y, PAINT_ALL);
}

void bb_GrabImage(BBImageHandle image, BBInt x, BBInt y, BBInt frame) {
    BBCanvas *target = bb_image_frame(image, frame, __func__);
    BBCanvas *source = bb_buffer_require(0, __func__);
    BBRect area = rect_at(x + source->origin_x - target->hot_x,
                          y + source->origin_y - target->hot_y, target->width, target->height);
    target->viewport = canvas_bounds(target);
    paint_place(target, 0, 0, source, area, PAINT_ALL);
}
