// Single pixels of any buffer, and CopyRect.
#include "blitz/commands/buffers.h"
#include "blitz/commands/drawing.h"
#include "blitz/pixel_cache.h"
#include "blitz/program.h"
#include "canvas/paint.h"
#include "canvas/pixel.h"
#include "screen/pen.h"
#include "window/buffers.h"
#include "window/show.h"

void bb_BufferDirty(BBBufferHandle buffer) {
    bb_buffer_require(buffer, __func__);
}

void bb_LockBuffer(BBBufferHandle buffer) {
    bb_canvas_lock(bb_buffer_require(buffer, __func__));
}

void bb_UnlockBuffer(BBBufferHandle buffer) {
    BBCanvas *canvas = bb_buffer_require(buffer, __func__);
    if (!bb_canvas_unlock(canvas)) {
        BB_SLIP("the buffer is not locked");
    }
    if (canvas == bb_screen.front && bb_screen.front_changed) {
        show_progress();
    }
}

void bb_CopyRect(BBInt source_x, BBInt source_y, BBInt width, BBInt height, BBInt dest_x,
                 BBInt dest_y, BBBufferHandle src_buffer, BBBufferHandle dest_buffer) {
    BBCanvas *source = bb_buffer_require(src_buffer, __func__);
    paint_place(buffer_to_change(dest_buffer, __func__), dest_x, dest_y, source,
                rect_at(source_x, source_y, width, height), PAINT_ALL);
}

void bb_CopyRectStretch(BBInt source_x, BBInt source_y, BBInt width, BBInt height, BBInt dest_x,
                        BBInt dest_y, BBInt dest_width, BBInt dest_height,
                        BBBufferHandle src_buffer, BBBufferHandle dest_buffer) {
    BBCanvas *source = bb_buffer_require(src_buffer, __func__);
    paint_stretch(buffer_to_change(dest_buffer, __func__), dest_x, dest_y, dest_width, dest_height,
                  source, rect_at(source_x, source_y, width, height), PAINT_ALL);
}

// Applies the origin, and returns whether the point then lies in the viewport.
static bool locate(const BBCanvas *canvas, BBInt *x, BBInt *y) {
    *x += canvas->origin_x;
    *y += canvas->origin_y;
    return rect_has_point(canvas->viewport, *x, *y);
}

static BBPixel pixel_at(BBCanvas *canvas, int32_t x, int32_t y) {
    const BBPixel *pixels = bb_canvas_read_area(canvas, rect_at(x, y, 1, 1));
    return pixels[(size_t)y * canvas->width + x] | canvas_fixed_alpha(canvas);
}

BBInt bb_ReadPixel(BBInt x, BBInt y, BBBufferHandle buffer) {
    BBCanvas *canvas = bb_buffer_require(buffer, __func__);
    return pixel_to_argb(locate(canvas, &x, &y) ? pixel_at(canvas, x, y)
                                                : canvas->mask | canvas_fixed_alpha(canvas));
}

void bb_GetColor(BBInt x, BBInt y) {
    bb_pen.color = pixel_from_argb(bb_ReadPixel(x, y, 0)) | PIXEL_OPAQUE;
}

void bb_WritePixel(BBInt x, BBInt y, BBInt argb, BBBufferHandle buffer) {
    BBCanvas *canvas = buffer ? buffer_to_change(buffer, __func__) : buffer_to_draw_on();
    if (locate(canvas, &x, &y)) {
        paint_pixel(canvas, x, y, pixel_from_argb(argb) | canvas_fixed_alpha(canvas));
    }
}

void bb_CopyPixel(BBInt src_x, BBInt src_y, BBBufferHandle src_buffer, BBInt dest_x, BBInt dest_y,
                  BBBufferHandle dest_buffer) {
    BBCanvas *source = bb_buffer_require(src_buffer, __func__);
    BBCanvas *target = buffer_to_change(dest_buffer, __func__);
    if (locate(source, &src_x, &src_y) && locate(target, &dest_x, &dest_y)) {
        paint_pixel(target, dest_x, dest_y,
                    pixel_at(source, src_x, src_y) | canvas_fixed_alpha(target));
    }
}

static inline bool cache_hits(const BBPixelCache *cache, BBBufferHandle buffer, BBInt x, BBInt y) {
    return __builtin_expect(
        cache->buffer == buffer && (uint32_t)x < cache->width && (uint32_t)y < cache->height, 1);
}

static inline BBPixel *cached_pixel(const BBPixelCache *cache, BBInt x, BBInt y) {
    return &cache->pixels[(uint32_t)y * cache->width + (uint32_t)x];
}

static inline BBPixel cached_read(BBInt x, BBInt y) {
    return *cached_pixel(&bb_read_cache, x, y) | bb_read_cache.fixed_alpha;
}

static inline void cached_write(BBInt x, BBInt y, BBPixel pixel) {
    *cached_pixel(&bb_write_cache, x, y) = pixel | bb_write_cache.fixed_alpha;
}

static BBPixelCache cache_of(const BBCanvas *canvas, BBBufferHandle buffer, const char *command) {
    if (bb_debug && !canvas->locks) {
        bb_fail_in(command, "the buffer is not locked; call LockBuffer first");
    }
    return (BBPixelCache){buffer, canvas->width, canvas->height, canvas_fixed_alpha(canvas),
                          canvas->pixels};
}

static bool expect_inside(const BBPixelCache *cache, BBInt x, BBInt y, const char *command) {
    bool inside = cache_hits(cache, cache->buffer, x, y);
    if (!inside) {
        bb_slip_in(command, "%d, %d is outside the buffer of %u x %u", x, y, cache->width,
                   cache->height);
    }
    return inside;
}

// Both return whether the point lies in the buffer. While only a part of a screen is fetched, the
// cache serves for this pixel and then always misses.
static bool cache_for_reading(BBBufferHandle buffer, BBInt x, BBInt y, const char *command) {
    BBCanvas *canvas = bb_buffer_require(buffer, command);
    if (rect_has_point(canvas_bounds(canvas), x, y)) {
        bb_canvas_read_area(canvas, rect_at(x, y, 1, 1));
    }
    bb_read_cache = cache_of(canvas, buffer, command);
    bool inside = expect_inside(&bb_read_cache, x, y, command);
    if (canvas->gpu_ahead || !canvas->pixels) {
        bb_read_cache.height = 0;
    }
    return inside;
}

static bool cache_for_writing(BBBufferHandle buffer, BBInt x, BBInt y, const char *command) {
    BBCanvas *canvas = buffer_to_change(buffer, command);
    bb_canvas_write(canvas, canvas_bounds(canvas));
    bb_write_cache = cache_of(canvas, buffer, command);
    return expect_inside(&bb_write_cache, x, y, command);
}

// The slow ways are functions of their own, so that the fast ones need no stack frame.
__attribute__((noinline)) static BBInt cache_and_read(BBInt x, BBInt y, BBBufferHandle buffer) {
    return cache_for_reading(buffer, x, y, "ReadPixelFast") ? pixel_to_argb(cached_read(x, y)) : 0;
}

__attribute__((noinline)) static void cache_and_write(BBInt x, BBInt y, BBInt argb,
                                                      BBBufferHandle buffer) {
    if (cache_for_writing(buffer, x, y, "WritePixelFast")) {
        cached_write(x, y, pixel_from_argb(argb));
    }
}

BBInt bb_ReadPixelFast(BBInt x, BBInt y, BBBufferHandle buffer) {
    return cache_hits(&bb_read_cache, buffer, x, y) ? pixel_to_argb(cached_read(x, y))
                                                    : cache_and_read(x, y, buffer);
}

void bb_WritePixelFast(BBInt x, BBInt y, BBInt argb, BBBufferHandle buffer) {
    if (cache_hits(&bb_write_cache, buffer, x, y)) {
        cached_write(x, y, pixel_from_argb(argb));
    } else {
        cache_and_write(x, y, argb, buffer);
    }
}

void bb_CopyPixelFast(BBInt src_x, BBInt src_y, BBBufferHandle src_buffer, BBInt dest_x,
                      BBInt dest_y, BBBufferHandle dest_buffer) {
    if (!cache_hits(&bb_read_cache, src_buffer, src_x, src_y) &&
        !cache_for_reading(src_buffer, src_x, src_y, __func__)) {
        return;
    }
    BBPixel pixel = cached_read(src_x, src_y);
    if (cache_hits(&bb_write_cache, dest_buffer, dest_x, dest_y) ||
        cache_for_writing(dest_buffer, dest_x, dest_y, __func__)) {
        cached_write(dest_x, dest_y, pixel);
    }
}
