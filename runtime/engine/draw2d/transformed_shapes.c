#include "draw2d/transformed_shapes.h"

#include "canvas/rect.h"
#include "screen/blend.h"

#include <math.h>

void transformed_rect(BBCanvas *canvas, Point2 handle, BBRect area) {
    if (!rect_is_empty(area)) {
        blend_fill(canvas, (Point2[]){blend_place(handle, area.left, area.top),
                                      blend_place(handle, area.right, area.top),
                                      blend_place(handle, area.left, area.bottom),
                                      blend_place(handle, area.right, area.bottom)});
    }
}

void transformed_line(BBCanvas *canvas, Point2 handle, Point2 reach) {
    double length = hypot(reach.x, reach.y);
    // Half a pixel along the line.
    Point2 half = length ? (Point2){reach.x / length / 2, reach.y / length / 2} : (Point2){0.5, 0};
    Point2 from = {0.5 - half.x, 0.5 - half.y};
    Point2 to = {0.5 + reach.x + half.x, 0.5 + reach.y + half.y};
    blend_fill(canvas, (Point2[]){blend_place(handle, from.x + half.y, from.y - half.x),
                                  blend_place(handle, to.x + half.y, to.y - half.x),
                                  blend_place(handle, from.x - half.y, from.y + half.x),
                                  blend_place(handle, to.x - half.y, to.y + half.x)});
}

// Where the unit circle's centre and axes have gone.
typedef struct Ellipse {
    Point2 centre, u, v;
} Ellipse;

static Ellipse place_ellipse(Point2 centre, double radius_x, double radius_y) {
    return (Ellipse){centre, blend_place((Point2){0}, radius_x, 0),
                     blend_place((Point2){0}, 0, radius_y)};
}

// The pixels of a row of the viewport whose centres are inside.
static BBRect row_of(const Ellipse *ellipse, BBRect view, int32_t row) {
    Point2 u = ellipse->u, v = ellipse->v;
    double y = row + 0.5 - ellipse->centre.y, height_squared = u.y * u.y + v.y * v.y;
    if (y * y >= height_squared) {
        return (BBRect){0};
    }
    double middle = ellipse->centre.x + y * (u.x * u.y + v.x * v.y) / height_squared;
    double reach = fabs(u.x * v.y - u.y * v.x) * sqrt(height_squared - y * y) / height_squared;
    return (BBRect){first_centre(middle - reach, view.left, view.right), row,
                    first_centre(middle + reach, view.left, view.right), row + 1};
}

void transformed_oval(BBCanvas *canvas, Point2 handle, int32_t width, int32_t height, bool solid) {
    if (width <= 0 || height <= 0) {
        return;
    }
    Point2 centre = blend_place(handle, width / 2.0, height / 2.0);
    Ellipse outer = place_ellipse(centre, width / 2.0, height / 2.0), hole = {0};
    if (!solid && MIN(width, height) > 2) {
        hole = place_ellipse(centre, width / 2.0 - 1, height / 2.0 - 1);
    }
    BBRect view = canvas->viewport;
    double reach = hypot(outer.u.y, outer.v.y);
    int32_t end = first_centre(centre.y + reach, view.top, view.bottom);
    for (int32_t row = first_centre(centre.y - reach, view.top, view.bottom); row < end; row++) {
        BBRect span = row_of(&outer, view, row), gap = row_of(&hole, view, row);
        if (!rect_is_empty(gap)) {
            blend_fill_rect(canvas, (BBRect){span.left, row, gap.left, row + 1});
            span.left = gap.right;
        }
        blend_fill_rect(canvas, span);
    }
}
