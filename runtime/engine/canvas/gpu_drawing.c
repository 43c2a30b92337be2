#include "canvas/gpu_drawing.h"

#include "blitz/host.h"
#include "canvas/atlas.h"
#include "canvas/quad_queue.h"
#include "canvas/rect.h"

#include <math.h>

enum {
    // An overlay up to this size joins the queue as a quad, which is cheaper than a pass for it.
    SMALL_OVERLAY_PIXELS = 1 << 17,
    SMALL_OVERLAY_SIDE = 2048,
    // Further out, a GPU's floats would misplace the part of a quad that can be seen.
    FARTHEST_CORNER = 1 << 17,
};

static const uint8_t FULL_COVERAGE = 255;
static BBAtlasSlot white_slot;
static const Source WHITE = {
    .coverage = &FULL_COVERAGE, .width = 1, .height = 1, .slot = &white_slot};

static void send(BBCanvas *canvas) {
    BB_HOOK(canvas, send_screen_canvas)(canvas);
}

static void send_queue(void) {
    if (bb_quad_queue.target) {
        send(bb_quad_queue.target);
    }
}

static bool fits_gpu(const Quad *quad) {
    static int32_t largest_side = -1;
    if (largest_side < 0) {
        largest_side = BB_HOOK(canvas, largest_page_side)();
    }
    const Source *source = quad->source;
    bool fits = MAX(source->width, source->height) <= largest_side &&
                (int64_t)source->width * source->height <= ATLAS_MOST_PIXELS;
    for (int corner = 0; corner < 4; corner++) {
        fits &= MAX(fabs(quad->corners[corner].x), fabs(quad->corners[corner].y)) < FARTHEST_CORNER;
    }
    return fits;
}

// A program that reads the screen between its draws would otherwise wait for the GPU each time.
static bool stays_on_processor(BBCanvas *canvas, BBRect box) {
    enum {
        PIXELS_WORTH_A_QUAD = 64
    };
    if (canvas->gpu_ahead || canvas->cpu_allowance <= 0) {
        return false;
    }
    canvas->cpu_allowance -= (int32_t)rect_size(box) + PIXELS_WORTH_A_QUAD;
    return true;
}

static bool queue_overlay(BBCanvas *canvas) {
    BBRect area = canvas->dirty;
    int32_t width = area.right - area.left, height = area.bottom - area.top;
    BBAtlasSlot slot = {0};
    Source overlay = {.pixels = canvas->pixels,
                      .width = canvas->width,
                      .height = canvas->height,
                      .has_alpha = true,
                      .slot = &slot};
    if (rect_size(area) > SMALL_OVERLAY_PIXELS || MAX(width, height) > SMALL_OVERLAY_SIDE ||
        !atlas_hold(&overlay, area)) {
        return false;
    }
    Quad quad = {
        .corners = {{area.left, area.top},
                    {area.right, area.top},
                    {area.left, area.bottom},
                    {area.right, area.bottom}},
        .source = &overlay,
        .area = {0, 0, width, height},
        .color = PIXEL_WHITE,
        .alpha = 1,
    };
    quad_queue_add(canvas, canvas_bounds(canvas), &quad);
    atlas_release(&slot);
    bb_canvas_mark_sent(canvas);
    return true;
}

// Leaves room for a quad, which will come after all that has been drawn on the canvas.
static void prepare_queue(BBCanvas *canvas) {
    if (bb_quad_queue.target != canvas || bb_quad_queue.quad_count + 2 > BB_MAX_QUADS) {
        send_queue();
    }
    if (!canvas->gpu_ahead) {
        send(canvas);
        bb_canvas_mark_gpu_ahead(canvas);
    } else if (!rect_is_empty(canvas->dirty) && !queue_overlay(canvas)) {
        send(canvas);
    } else if (!rect_is_empty(canvas->fetched)) {
        bb_canvas_mark_sent(canvas); // which forgets it
    }
}

bool gpu_draw_quad(BBCanvas *canvas, BBRect box, const Quad *quad) {
    Quad fill;
    if (!quad->source) {
        fill = *quad;
        fill.source = &WHITE;
        fill.area = (BBRect){0, 0, 1, 1};
        quad = &fill;
    }
    if (canvas->kind != BB_CANVAS_SCREEN || stays_on_processor(canvas, box) || !fits_gpu(quad)) {
        return false;
    }
    prepare_queue(canvas);
    BBRect whole = {0, 0, quad->source->width, quad->source->height};
    while (!atlas_hold(quad->source, whole)) {
        send_queue();
        atlas_clear();
    }
    quad_queue_add(canvas, canvas->viewport, quad);
    canvas->has_had_quads = canvas->quads_since_cls = true;
    return true;
}

bool gpu_clear(BBCanvas *canvas, BBPixel color) {
    if (!canvas->quads_since_cls || !rect_contains(canvas->viewport, canvas_bounds(canvas))) {
        return false;
    }
    canvas->quads_since_cls = false;
    bb_canvas_mark_gpu_ahead(canvas);
    send_queue(); // another canvas's
    bb_quad_queue.target = canvas;
    bb_quad_queue.clears = true;
    bb_quad_queue.clear_color = color;
    return true;
}

void gpu_end_frame(BBCanvas *canvas) {
    send_queue();
    canvas->cpu_allowance = canvas->fetch_cost = 0;
}
