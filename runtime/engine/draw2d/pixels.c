// Single pixels of any buffer, and CopyRect.
#include "blitz/commands/buffers.h"
#include "blitz/program.h"
#include "blitz/tap.h"
#include "draw2d/paint.h"
#include "pixel.h"
#include "screen/show.h"
#include "screen/state.h"

void bb_BufferDirty(BBBufferHandle buffer) {
    bb_buffer_require(buffer, __func__);
}

void bb_LockBuffer(BBBufferHandle buffer) {
    bb_buffer_require(buffer, __func__)->locks++;
    bb_tap_for_plotting.width = 0;
}

void bb_UnlockBuffer(BBBufferHandle buffer) {
    BBCanvas *canvas = bb_buffer_require(buffer, __func__);
    if (canvas->locks) {
        canvas->locks--;
    } else {
        BB_SLIP("the buffer is not locked");
    }
    if (bb_debug) {
        bb_taps_close();
    }
    if (canvas == bb_screen.front && bb_screen.front_changed) {
        show_progress();
    }
}

void bb_CopyRect(BBInt source_x, BBInt source_y, BBInt width, BBInt height, BBInt dest_x,
                 BBInt dest_y, BBBufferHandle src_buffer, BBBufferHandle dest_buffer) {
    BBCanvas *source = bb_buffer_require(src_buffer, __func__);
    paint_place(screen_buffer_to_change(dest_buffer, __func__), dest_x, dest_y, source,
                rect_at(source_x, source_y, width, height), PAINT_ALL);
}

// Applies the origin, and returns whether the point then lies in the viewport.
static bool locate(const BBCanvas *canvas, BBInt *x, BBInt *y) {
    *x += canvas->origin_x;
    *y += canvas->origin_y;
    return rect_has_point(canvas->viewport, *x, *y);
}

static BBPixel pixel_at(BBCanvas *canvas, int32_t x, int32_t y) {
    return bb_canvas_read(canvas)[(size_t)y * canvas->width + x] | canvas_fixed_alpha(canvas);
}

BBInt bb_ReadPixel(BBInt x, BBInt y, BBBufferHandle buffer) {
    BBCanvas *canvas = bb_buffer_require(buffer, __func__);
    return pixel_to_argb(locate(canvas, &x, &y) ? pixel_at(canvas, x, y)
                                                : canvas->mask | canvas_fixed_alpha(canvas));
}

void bb_WritePixel(BBInt x, BBInt y, BBInt argb, BBBufferHandle buffer) {
    BBCanvas *canvas = buffer ? screen_buffer_to_change(buffer, __func__) : screen_target();
    if (locate(canvas, &x, &y)) {
        paint_pixel(canvas, x, y, pixel_from_argb(argb) | canvas_fixed_alpha(canvas));
    }
}

void bb_CopyPixel(BBInt src_x, BBInt src_y, BBBufferHandle src_buffer, BBInt dest_x, BBInt dest_y,
                  BBBufferHandle dest_buffer) {
    BBCanvas *source = bb_buffer_require(src_buffer, __func__);
    BBCanvas *target = screen_buffer_to_change(dest_buffer, __func__);
    if (locate(source, &src_x, &src_y) && locate(target, &dest_x, &dest_y)) {
        paint_pixel(target, dest_x, dest_y,
                    pixel_at(source, src_x, src_y) | canvas_fixed_alpha(target));
    }
}

static inline bool tap_reaches(const BBTap *tap, BBBufferHandle buffer, BBInt x, BBInt y) {
    return __builtin_expect(
        tap->buffer == buffer && (uint32_t)x < tap->width && (uint32_t)y < tap->height, 1);
}

static inline BBPixel *tap_pixel(const BBTap *tap, BBInt x, BBInt y) {
    return &tap->pixels[(uint32_t)y * tap->width + (uint32_t)x];
}

static inline BBPixel tap_read(BBInt x, BBInt y) {
    return *tap_pixel(&bb_tap_for_reading, x, y) | bb_tap_for_reading.fixed_alpha;
}

static inline void tap_write(BBInt x, BBInt y, BBPixel pixel) {
    *tap_pixel(&bb_tap_for_writing, x, y) = pixel | bb_tap_for_writing.fixed_alpha;
}

static BBTap tap_on(const BBCanvas *canvas, BBBufferHandle buffer, const char *command) {
    if (bb_debug && !canvas->locks) {
        bb_fail_in(command, "the buffer is not locked; call LockBuffer first");
    }
    return (BBTap){buffer, canvas->width, canvas->height, canvas_fixed_alpha(canvas),
                   canvas->pixels};
}

static bool expect_inside(const BBTap *tap, BBInt x, BBInt y, const char *command) {
    bool inside = tap_reaches(tap, tap->buffer, x, y);
    if (!inside) {
        bb_slip_in(command, "%d, %d is outside the buffer of %u x %u", x, y, tap->width,
                   tap->height);
    }
    return inside;
}

// Both return whether the point lies in the buffer.
static bool open_for_reading(BBBufferHandle buffer, BBInt x, BBInt y, const char *command) {
    BBCanvas *canvas = bb_buffer_require(buffer, command);
    bb_canvas_read(canvas);
    bb_tap_for_reading = tap_on(canvas, buffer, command);
    return expect_inside(&bb_tap_for_reading, x, y, command);
}

static bool open_for_writing(BBBufferHandle buffer, BBInt x, BBInt y, const char *command) {
    BBCanvas *canvas = screen_buffer_to_change(buffer, command);
    bb_canvas_write(canvas, canvas_bounds(canvas));
    bb_tap_for_writing = tap_on(canvas, buffer, command);
    return expect_inside(&bb_tap_for_writing, x, y, command);
}

// The slow ways are functions of their own, so that the fast ones need no stack frame.
__attribute__((noinline)) static BBInt open_and_read(BBInt x, BBInt y, BBBufferHandle buffer) {
    return open_for_reading(buffer, x, y, "ReadPixelFast") ? pixel_to_argb(tap_read(x, y)) : 0;
}

__attribute__((noinline)) static void open_and_write(BBInt x, BBInt y, BBInt argb,
                                                     BBBufferHandle buffer) {
    if (open_for_writing(buffer, x, y, "WritePixelFast")) {
        tap_write(x, y, pixel_from_argb(argb));
    }
}

BBInt bb_ReadPixelFast(BBInt x, BBInt y, BBBufferHandle buffer) {
    return tap_reaches(&bb_tap_for_reading, buffer, x, y) ? pixel_to_argb(tap_read(x, y))
                                                          : open_and_read(x, y, buffer);
}

void bb_WritePixelFast(BBInt x, BBInt y, BBInt argb, BBBufferHandle buffer) {
    if (tap_reaches(&bb_tap_for_writing, buffer, x, y)) {
        tap_write(x, y, pixel_from_argb(argb));
    } else {
        open_and_write(x, y, argb, buffer);
    }
}

void bb_CopyPixelFast(BBInt src_x, BBInt src_y, BBBufferHandle src_buffer, BBInt dest_x,
                      BBInt dest_y, BBBufferHandle dest_buffer) {
    if (!tap_reaches(&bb_tap_for_reading, src_buffer, src_x, src_y) &&
        !open_for_reading(src_buffer, src_x, src_y, __func__)) {
        return;
    }
    BBPixel pixel = tap_read(src_x, src_y);
    if (tap_reaches(&bb_tap_for_writing, dest_buffer, dest_x, dest_y) ||
        open_for_writing(dest_buffer, dest_x, dest_y, __func__)) {
        tap_write(dest_x, dest_y, pixel);
    }
}
