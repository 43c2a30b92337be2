// Shapes, with the very pixels that Blitz3D gives them. There, all but lines are fills by
// DirectDraw, which leaves a locked buffer alone; programs have stray Plots that count on it.
#include "blitz/commands/drawing.h"
#include "blitz/pixel_cache.h"
#include "blitz/program.h"
#include "canvas/gpu_drawing.h"
#include "canvas/paint.h"
#include "draw2d/transformed_shapes.h"
#include "screen/blend.h"
#include "window/buffers.h"
#include "window/show.h"

#include <math.h>
#include <stdlib.h>

void bb_Cls(void) {
    show_before_cls();
    BBCanvas *canvas = buffer_to_draw_on();
    BBPixel color = bb_pen.cls_color;
    if (canvas_keeps_alpha(canvas)) {
        color = (color & PIXEL_COLOR) | (BBPixel)bb_pen.cls_alpha << 24;
    }
    if (!gpu_clear(canvas, color)) {
        paint_fill(canvas, canvas->viewport, canvas->viewport, color);
    }
}

static BBCanvas *target_of_fills(const char *command) {
    BBCanvas *canvas = buffer_to_draw_on();
    if (canvas->locks) {
        bb_slip_in(command, "the buffer is locked, so nothing is drawn; call UnlockBuffer first");
    }
    return canvas;
}

// Rect and Plot under the pen's effects. No two sides of an outline overlap.
static void blended_rect(BBCanvas *canvas, BBInt x, BBInt y, BBInt width, BBInt height,
                         bool solid) {
    Point2 handle = blend_handle(canvas, x, y);
    if (canvas->locks) {
        return;
    }
    if (solid || MIN(width, height) <= 2) {
        transformed_rect(canvas, handle, (BBRect){0, 0, width, height});
        return;
    }
    transformed_rect(canvas, handle, (BBRect){0, 0, width, 1});
    transformed_rect(canvas, handle, (BBRect){0, height - 1, width, height});
    transformed_rect(canvas, handle, (BBRect){0, 1, 1, height - 1});
    transformed_rect(canvas, handle, (BBRect){width - 1, 1, width, height - 1});
}

__attribute__((noinline)) static void plot_and_cache(BBInt x, BBInt y) {
    BBCanvas *canvas = target_of_fills("Plot");
    if (bb_pen.has_effects) {
        blended_rect(canvas, x, y, 1, 1, true);
        return;
    }
    x += canvas->origin_x;
    y += canvas->origin_y;
    if (!rect_has_point(canvas->viewport, x, y) || canvas->locks) {
        return;
    }
    paint_pixel(canvas, x, y, bb_pen.color);
    if (bb_screen.current_is_front) {
        return; // the window must get its turn now and then
    }
    BBRect area = rect_intersection(canvas->viewport, canvas->dirty);
    bb_plot_cache = (BBPlotCache){
        .left = area.left - canvas->origin_x,
        .top = area.top - canvas->origin_y,
        .width = area.right - area.left,
        .height = area.bottom - area.top,
        .pitch = canvas->width,
        .corner = canvas->pixels + area.top * canvas->width + area.left,
    };
}

void bb_Plot(BBInt x, BBInt y) {
    const BBPlotCache *cache = &bb_plot_cache;
    uint32_t column = x - cache->left, row = y - cache->top;
    if (column < cache->width && row < cache->height) {
        cache->corner[row * cache->pitch + column] = bb_pen.color;
    } else {
        plot_and_cache(x, y);
    }
}

static void fill(BBCanvas *canvas, BBRect area) {
    if (canvas->locks) {
        return;
    }
    if (bb_pen.has_effects) {
        blend_fill_rect(canvas, area);
    } else {
        paint_fill(canvas, canvas->viewport, area, bb_pen.color);
    }
}

void bb_Rect(BBInt x, BBInt y, BBInt width, BBInt height, BBInt solid) {
    BBCanvas *canvas = target_of_fills(__func__);
    BBRect r = rect_at(x + canvas->origin_x, y + canvas->origin_y, width, height);
    if (bb_pen.has_effects) {
        blended_rect(canvas, x, y, width, height, solid);
    } else if (solid) {
        fill(canvas, r);
    } else if (!rect_is_empty(r)) {
        fill(canvas, (BBRect){r.left, r.top, r.right, r.top + 1});
        fill(canvas, (BBRect){r.left, r.bottom - 1, r.right, r.bottom});
        fill(canvas, (BBRect){r.left, r.top, r.left + 1, r.bottom});
        fill(canvas, (BBRect){r.right - 1, r.top, r.right, r.bottom});
    }
}

typedef struct Point {
    int32_t x, y;
} Point;

// The other coordinate where a line from (a0, b0) to (a1, b1) has `a`, cut towards b0.
static int32_t crossing(int64_t a0, int64_t b0, int64_t a1, int64_t b1, int32_t a) {
    return (int32_t)(b0 + (__int128)(b1 - b0) * (a - a0) / (a1 - a0));
}

// Moves `end`, which is `from` or `to`, along the line onto one edge that it lies beyond.
static void move_to_edge(Point *end, Point from, Point to, BBRect clip) {
    if (end->y < clip.top || end->y >= clip.bottom) {
        end->y = end->y < clip.top ? clip.top : clip.bottom - 1;
        end->x = crossing(from.y, from.x, to.y, to.x, end->y);
    } else {
        end->x = end->x < clip.left ? clip.left : clip.right - 1;
        end->y = crossing(from.x, from.y, to.x, to.y, end->x);
    }
}

// Returns false if nothing is left of the line.
static bool clip_line(Point *from, Point *to, BBRect clip) {
    while (MAX(from->x, to->x) >= clip.left && MIN(from->x, to->x) < clip.right &&
           MAX(from->y, to->y) >= clip.top && MIN(from->y, to->y) < clip.bottom) {
        if (!rect_has_point(clip, from->x, from->y)) {
            move_to_edge(from, *from, *to, clip);
        } else if (!rect_has_point(clip, to->x, to->y)) {
            move_to_edge(to, *from, *to, clip);
        } else {
            return true;
        }
    }
    return false;
}

// The pixels of bb_Line, with each straight run as one rectangle.
static void blended_line(BBCanvas *canvas, Point from, Point to) {
    int32_t across = abs(to.x - from.x), down = abs(to.y - from.y);
    int32_t length = MAX(across, down), drift = MIN(across, down), error = -length;
    Point diagonal = {to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    Point straight = across > down ? (Point){diagonal.x, 0} : (Point){0, diagonal.y};
    BBRect run = {0};
    for (int32_t i = 0; i <= length; i++) {
        run = rect_union(run, rect_at(from.x, from.y, 1, 1));
        error += 2 * drift;
        Point step = error >= 0 ? diagonal : straight;
        from = (Point){from.x + step.x, from.y + step.y};
        if (error >= 0) {
            blend_fill_rect(canvas, run);
            run = (BBRect){0};
            error -= 2 * length;
        }
    }
    blend_fill_rect(canvas, run);
}

void bb_Line(BBInt x1, BBInt y1, BBInt x2, BBInt y2) {
    BBCanvas *canvas = buffer_to_draw_on();
    if (bb_pen.transforms) {
        transformed_line(canvas, blend_handle(canvas, x1, y1),
                         (Point2){(double)x2 - x1, (double)y2 - y1});
        return;
    }
    Point from = {x1 + canvas->origin_x, y1 + canvas->origin_y};
    Point to = {x2 + canvas->origin_x, y2 + canvas->origin_y};
    if (rect_is_empty(canvas->viewport) || !clip_line(&from, &to, canvas->viewport)) {
        return;
    }
    if (bb_pen.has_effects) {
        blended_line(canvas, from, to);
        return;
    }
    int32_t across = abs(to.x - from.x), down = abs(to.y - from.y);
    BBPixel *pixels = bb_canvas_write(
        canvas, rect_at(MIN(from.x, to.x), MIN(from.y, to.y), across + 1, down + 1));

    int32_t x_step = to.x < from.x ? -1 : 1;
    int32_t y_step = to.y < from.y ? -canvas->width : canvas->width;
    int32_t length = MAX(across, down), drift = MIN(across, down);
    int32_t straight = across > down ? x_step : y_step, diagonal = x_step + y_step;
    int32_t index = from.y * canvas->width + from.x, error = -length;
    BBPixel color = bb_pen.color;
    for (int32_t i = 0; i <= length; i++) {
        pixels[index] = color;
        error += 2 * drift;
        index += error >= 0 ? diagonal : straight;
        error -= error >= 0 ? 2 * length : 0;
    }
}

typedef struct Ellipse {
    float centre_x, centre_y;
    float radius_y, aspect;
} Ellipse;

typedef struct Span {
    int32_t left, right;
} Span;

// Far beyond any canvas is as good as further, and NaN becomes far to the left.
static int32_t column(float x) {
    return x > -1e9f ? (int32_t)MIN(x, 1e9f) : -1000000000;
}

static Span ellipse_span(const Ellipse *ellipse, int32_t row) {
    float y = (float)row - ellipse->centre_y;
    float reach = sqrtf(ellipse->radius_y * ellipse->radius_y - y * y) * ellipse->aspect;
    return (Span){column(floorf(ellipse->centre_x - reach)),
                  column(floorf(ellipse->centre_x + reach))};
}

// Each row of an outline reaches in to the ends of its neighbour on the side of the nearer pole.
static void outline_row(BBCanvas *canvas, const Ellipse *ellipse, BBRect box, int32_t row) {
    int32_t neighbour = (float)row <= ellipse->centre_y ? row - 1 : row + 1;
    Span outer = ellipse_span(ellipse, row);
    Span inner = {column(ellipse->centre_x), column(ellipse->centre_x)};
    if (neighbour >= box.top && neighbour < box.bottom) {
        inner = ellipse_span(ellipse, neighbour);
    }
    Span left = {outer.left, MAX(inner.left, outer.left + 1)};
    Span right = {MIN(inner.right, outer.right - 1), outer.right};
    if (right.left < left.right) { // blending must not meet a pixel twice
        left = (Span){MIN(left.left, right.left), MAX(left.right, right.right)};
    } else {
        fill(canvas, (BBRect){right.left, row, right.right, row + 1});
    }
    fill(canvas, (BBRect){left.left, row, left.right, row + 1});
}

void bb_Oval(BBInt x, BBInt y, BBInt width, BBInt height, BBInt solid) {
    BBCanvas *canvas = target_of_fills(__func__);
    if (bb_pen.transforms) {
        if (!canvas->locks) {
            transformed_oval(canvas, blend_handle(canvas, x, y), width, height, solid);
        }
        return;
    }
    BBRect box = rect_at(x + canvas->origin_x, y + canvas->origin_y, width, height);
    BBRect visible = rect_intersection(box, canvas->viewport);
    if (rect_is_empty(visible)) {
        return;
    }
    Ellipse ellipse = {
        .centre_x = (float)box.left + (float)width / 2 + 0.5f,
        .centre_y = (float)box.top + (float)height / 2 - 0.5f,
        .radius_y = (float)height / 2,
        .aspect = (float)width / (float)height,
    };
    for (int32_t row = visible.top; row < visible.bottom; row++) {
        if (solid) {
            Span span = ellipse_span(&ellipse, row);
            fill(canvas, (BBRect){span.left, row, span.right, row + 1});
        } else {
            outline_row(canvas, &ellipse, box, row);
        }
    }
}
