#include "blitz/canvas.h"

#include "blitz/handles.h"
#include "blitz/host.h"
#include "blitz/memory.h"
#include "blitz/pixel_cache.h"
#include "blitz/program.h"
#include "blitz/quads.h"
#include "canvas/atlas.h"
#include "canvas/pixel.h"
#include "canvas/rect.h"

#include <string.h>

enum {
    COPY_COUNT = sizeof((BBCanvas){0}.copies) / sizeof(BBAtlasSlot),
    // A part of the screen is fetched in tiles, as a program that reads a pixel reads its
    // neighbours.
    TILE_SIDE = 32,
    PIXELS_WORTH_A_FETCH = 1 << 16,
    PARTS_SHARE = 4, // once parts have cost this fraction of the whole, the whole is fetched
};

BBPixelCache bb_read_cache, bb_write_cache;
BBPlotCache bb_plot_cache;

static void (*on_discard)(const BBCanvas *canvas);

static void invalidate_caches(void) {
    bb_read_cache.width = bb_write_cache.width = bb_plot_cache.width = 0;
}

static size_t pixel_count(const BBCanvas *canvas) {
    return (size_t)canvas->width * canvas->height;
}

BBCanvas *bb_canvas_new(BBCanvasKind kind, int32_t width, int32_t height) {
    BBCanvas *canvas = bb_allocate(1, sizeof *canvas);
    *canvas = (BBCanvas){.kind = kind, .width = width, .height = height, .drawable = true};
    canvas->viewport = canvas->dirty = canvas_bounds(canvas);
    canvas->handle = bb_handle_new(BB_KIND_BUFFER, canvas);
    return canvas;
}

void bb_canvas_on_discard(void (*hook)(const BBCanvas *canvas)) {
    on_discard = hook;
}

static void discard_pixels(BBCanvas *canvas) {
    if (on_discard) {
        on_discard(canvas);
    }
    invalidate_caches();
    bb_quads_forget(canvas);
    for (size_t i = 0; i < COPY_COUNT; i++) {
        atlas_release(&canvas->copies[i]);
    }
    bb_free(canvas->pixels);
}

void bb_canvas_free(BBCanvas *canvas) {
    discard_pixels(canvas);
    bb_handle_free(canvas->handle);
    bb_free(canvas);
}

static void allocate_pixels(BBCanvas *canvas) {
    if (!canvas->pixels) {
        canvas->pixels = bb_allocate(pixel_count(canvas), sizeof(BBPixel));
    }
}

static void report_first_drawing(BBCanvas *canvas) {
    if (canvas->as_loaded) {
        canvas->as_loaded = false;
        BB_HOOK(textures, notice_drawing)(canvas);
    }
}

void bb_canvas_adopt(BBCanvas *canvas, BBPixel *pixels, int32_t width, int32_t height) {
    discard_pixels(canvas);
    canvas->fetched = (BBRect){0};
    canvas->pixels = pixels;
    canvas->width = width;
    canvas->height = height;
    canvas->origin_x = canvas->origin_y = 0;
    canvas->viewport = canvas->dirty = canvas_bounds(canvas);
}

void bb_canvas_swap(BBCanvas *a, BBCanvas *b) {
    invalidate_caches();
    BBCanvas old_a = *a;
    a->pixels = b->pixels, b->pixels = old_a.pixels;
    a->dirty = b->dirty, b->dirty = old_a.dirty;
    a->fetched = b->fetched, b->fetched = old_a.fetched;
    a->gpu_side = b->gpu_side, b->gpu_side = old_a.gpu_side;
    a->gpu_ahead = b->gpu_ahead, b->gpu_ahead = old_a.gpu_ahead;
}

void bb_canvas_set_origin(BBCanvas *canvas, int32_t x, int32_t y) {
    invalidate_caches();
    canvas->origin_x = x;
    canvas->origin_y = y;
}

void bb_canvas_set_viewport(BBCanvas *canvas, BBRect area) {
    invalidate_caches();
    BBRect viewport = rect_intersection(area, canvas_bounds(canvas));
    canvas->viewport = rect_is_empty(viewport) ? (BBRect){0} : viewport;
}

void bb_canvas_make_current(BBCanvas *canvas) {
    invalidate_caches();
    canvas->origin_x = canvas->origin_y = 0;
    canvas->viewport = canvas_bounds(canvas);
}

void bb_canvas_lock(BBCanvas *canvas) {
    bb_plot_cache.width = 0;
    canvas->locks++;
}

bool bb_canvas_unlock(BBCanvas *canvas) {
    if (bb_debug) { // only there do the fast commands ask for a lock
        invalidate_caches();
    }
    if (!canvas->locks) {
        return false;
    }
    canvas->locks--;
    return true;
}

void bb_canvas_mark_shown(void) {
    invalidate_caches();
}

const BBPixel *bb_canvas_read(BBCanvas *canvas) {
    if (canvas->gpu_ahead && canvas->kind == BB_CANVAS_SCREEN) {
        BB_HOOK(canvas, fetch_screen_canvas)(canvas);
        canvas->cpu_allowance = (int32_t)pixel_count(canvas);
    } else if (canvas->gpu_ahead) {
        allocate_pixels(canvas);
        BB_HOOK(textures, fetch_texture_canvas)(canvas);
        canvas->gpu_ahead = false;
    } else if (!canvas->pixels) {
        BBPixel *pixels = bb_canvas_replace(canvas);
        for (size_t i = 0, count = pixel_count(canvas); i < count; i++) {
            pixels[i] = PIXEL_OPAQUE;
        }
    }
    return canvas->pixels;
}

const BBPixel *bb_canvas_read_area(BBCanvas *canvas, BBRect area) {
    if (!canvas->gpu_ahead || canvas->kind != BB_CANVAS_SCREEN) {
        return bb_canvas_read(canvas);
    }
    if (rect_contains(canvas->fetched, area)) {
        return canvas->pixels;
    }
    int32_t last = TILE_SIDE - 1;
    BBRect tiles = {area.left & ~last, area.top & ~last, (area.right + last) & ~last,
                    (area.bottom + last) & ~last};
    tiles = rect_intersection(tiles, canvas_bounds(canvas));
    if (canvas->fetch_cost + (size_t)rect_size(tiles) > pixel_count(canvas) / PARTS_SHARE) {
        return bb_canvas_read(canvas);
    }
    allocate_pixels(canvas);
    BB_HOOK(canvas, fetch_screen_area)(canvas, &tiles);
    canvas->fetched = tiles;
    canvas->fetch_cost += (int32_t)rect_size(tiles) + PIXELS_WORTH_A_FETCH;
    return canvas->pixels;
}

BBPixel *bb_canvas_write(BBCanvas *canvas, BBRect area) {
    if (!canvas->gpu_ahead || canvas->kind != BB_CANVAS_SCREEN) {
        bb_canvas_read(canvas);
    }
    allocate_pixels(canvas);
    report_first_drawing(canvas);
    canvas->dirty = rect_union(canvas->dirty, area);
    return canvas->pixels;
}

BBPixel *bb_canvas_replace(BBCanvas *canvas) {
    allocate_pixels(canvas);
    report_first_drawing(canvas);
    bb_quads_forget(canvas);
    canvas->gpu_ahead = false;
    canvas->fetched = (BBRect){0};
    canvas->dirty = canvas_bounds(canvas);
    return canvas->pixels;
}

BB_VECTOR_CLONES static void copy_opaque(BBPixel *to, size_t to_pitch, const BBPixel *from,
                                         size_t from_pitch, int32_t width, int32_t height) {
    for (; height--; to += to_pitch, from += from_pitch) {
        ptrdiff_t x = 0;
        for (; x + LANES <= width; x += LANES) {
            *(Lanes *)(to + x) = *(const Lanes *)(from + x) | PIXEL_OPAQUE;
        }
        for (; x < width; x++) {
            to[x] = from[x] | PIXEL_OPAQUE;
        }
    }
}

void bb_canvas_copy(BBCanvas *source, BBRect area, BBCanvas *target, int32_t x, int32_t y) {
    bool spares_a_fetch = source->gpu_ahead ||
                          (source->kind == BB_CANVAS_SCREEN && target->kind == BB_CANVAS_TEXTURE &&
                           target->gpu_ahead && !target->as_loaded);
    if (spares_a_fetch && target->kind != BB_CANVAS_IMAGE && source != target &&
        BB_HOOK(canvas, copy_canvas)(source, &area, target, x, y)) {
        return;
    }
    int32_t width = area.right - area.left, height = area.bottom - area.top;
    BBRect covered = rect_at(x, y, width, height);
    const BBPixel *from = bb_canvas_read_area(source, area);
    from += (size_t)area.top * source->width + area.left;
    BBPixel *to = rect_contains(covered, canvas_bounds(target)) ? bb_canvas_replace(target)
                                                                : bb_canvas_write(target, covered);
    to += (size_t)y * target->width + x;

    if (source != target && !(source->has_alpha && target->has_alpha)) {
        copy_opaque(to, target->width, from, source->width, width, height);
        return;
    }
    bool bottom_up = source == target && y > area.top;
    for (int32_t i = 0; i < height; i++) {
        size_t row = bottom_up ? height - 1 - i : i;
        memmove(to + row * target->width, from + row * source->width, width * sizeof(BBPixel));
    }
}

void bb_canvas_mark_copies_stale(BBCanvas *canvas) {
    for (size_t i = 0; i < COPY_COUNT; i++) {
        canvas->copies[i].stale = true;
    }
}

BB_VECTOR_CLONES static void swap_red_blue(BBPixel *to, const BBPixel *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = (from[i] & 0xFF00FF00) | (from[i] >> 16 & 0xFF) | (from[i] & 0xFF) << 16;
    }
}

void bb_swap_red_blue(BBPixel *to, const BBPixel *from, size_t count) {
    swap_red_blue(to, from, count);
}

static void clear_overlay(BBCanvas *canvas, BBRect area) {
    if (canvas->kind != BB_CANVAS_SCREEN || !canvas->pixels || rect_is_empty(area)) {
        return;
    }
    for (size_t y = area.top; y < (size_t)area.bottom; y++) {
        memset(canvas->pixels + y * canvas->width + area.left, 0,
               (area.right - area.left) * sizeof(BBPixel));
    }
}

void bb_canvas_mark_sent(BBCanvas *canvas) {
    invalidate_caches();
    if (canvas->gpu_ahead) {
        clear_overlay(canvas, canvas->dirty);
        clear_overlay(canvas, canvas->fetched);
    }
    canvas->fetched = (BBRect){0};
    canvas->dirty = (BBRect){0};
}

void bb_canvas_mark_gpu_ahead(BBCanvas *canvas) {
    invalidate_caches();
    bb_quads_forget(canvas);
    clear_overlay(canvas, canvas->gpu_ahead ? canvas->dirty : canvas_bounds(canvas));
    clear_overlay(canvas, canvas->fetched);
    canvas->dirty = canvas->fetched = (BBRect){0};
    canvas->fetch_cost = 0;
    canvas->gpu_ahead = true;
}
