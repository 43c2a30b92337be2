#include "screen/resize.h"

#include "blitz/memory.h"
#include "canvas/pixel.h"
#include "canvas/rect.h"
#include "screen/hooks.h"
#include "screen/state.h"

static BBPixel *cropped_or_padded(BBCanvas *canvas, int32_t width, int32_t height) {
    const BBPixel *from = bb_canvas_read(canvas);
    BBPixel *pixels = bb_allocate((size_t)width * height, sizeof(BBPixel)), *to = pixels;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            bool is_kept = x < canvas->width && y < canvas->height;
            *to++ = is_kept ? from[(size_t)y * canvas->width + x] : PIXEL_OPAQUE;
        }
    }
    return pixels;
}

void screen_resize_canvas(BBCanvas *canvas, int32_t width, int32_t height) {
    BBCanvas before = *canvas;
    bb_canvas_adopt(canvas, cropped_or_padded(canvas, width, height), width, height);
    bb_canvas_set_origin(canvas, before.origin_x, before.origin_y);
    if (!rect_contains(before.viewport, canvas_bounds(&before))) {
        bb_canvas_set_viewport(canvas, before.viewport);
    }
}

void screen_resize(int32_t width, int32_t height) {
    bb_screen.mode.width = width;
    bb_screen.mode.height = height;
    screen_run_resize_hooks();
    screen_resize_canvas(bb_screen.front, width, height);
    if (bb_screen.back != bb_screen.front) {
        screen_resize_canvas(bb_screen.back, width, height);
    }
}
