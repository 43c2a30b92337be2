#include "screen/blend.h"

#include "canvas/gpu_drawing.h"
#include "canvas/raster.h"
#include "canvas/rect.h"

static BBPixel tinted(BBPixel color) {
    if (color == PIXEL_WHITE) {
        return bb_pen.tint;
    }
    BBPixel product = PIXEL_OPAQUE;
    for (int shift = 0; shift < 24; shift += 8) {
        product |= ((color >> shift & 0xFF) * (bb_pen.tint >> shift & 0xFF) + 127) / 255 << shift;
    }
    return product;
}

// Rounds to 1/256 of a pixel, as GPUs do, so that the processor covers the same pixels.
static inline double snapped(double coordinate) {
    const double shifter = 0x1.8p44; // a double of this size has eight bits of fraction
    return coordinate + shifter - shifter;
}

// Completes a quad that has its corners, source and colour, and draws it.
static void draw(BBCanvas *canvas, Quad *quad) {
    bool blends = bb_pen.blend != BLEND_SOLID;
    quad->blend = bb_pen.blend;
    quad->alpha = blends ? bb_pen.alpha : 1;
    quad->color = blends ? tinted(quad->color) : quad->color;
    quad->smooth = blends && !bb_pen.sharp;

    Point2 least = {1e300, 1e300}, most = {-1e300, -1e300};
    for (Point2 *corner = quad->corners; corner < quad->corners + 4; corner++) {
        *corner = (Point2){snapped(corner->x), snapped(corner->y)};
        least = (Point2){MIN(least.x, corner->x), MIN(least.y, corner->y)};
        most = (Point2){MAX(most.x, corner->x), MAX(most.y, corner->y)};
    }
    BBRect view = canvas->viewport;
    BBRect box = {
        first_centre(least.x, view.left, view.right), first_centre(least.y, view.top, view.bottom),
        first_centre(most.x, view.left, view.right), first_centre(most.y, view.top, view.bottom)};
    if (!rect_is_empty(box) && quad->alpha > 0 && !gpu_draw_quad(canvas, box, quad)) {
        raster_quad(canvas, box, quad);
    }
}

void blend_picture(BBCanvas *canvas, Point2 handle, Point2 offset, const Source *source,
                   BBRect area, BBPixel color) {
    if (rect_is_empty(area)) {
        return;
    }
    double right = offset.x + (area.right - area.left),
           bottom = offset.y + (area.bottom - area.top);
    Quad quad = {
        .corners = {blend_place(handle, offset.x, offset.y), blend_place(handle, right, offset.y),
                    blend_place(handle, offset.x, bottom), blend_place(handle, right, bottom)},
        .source = source,
        .area = area,
        .color = color,
    };
    draw(canvas, &quad);
}

void blend_fill(BBCanvas *canvas, const Point2 corners[4]) {
    Quad quad = {.corners = {corners[0], corners[1], corners[2], corners[3]},
                 .color = bb_pen.color};
    draw(canvas, &quad);
}

void blend_fill_rect(BBCanvas *canvas, BBRect area) {
    area = rect_intersection(area, canvas->viewport);
    if (!rect_is_empty(area)) {
        blend_fill(canvas, (Point2[]){{area.left, area.top},
                                      {area.right, area.top},
                                      {area.left, area.bottom},
                                      {area.right, area.bottom}});
    }
}
