#include "canvas/paint.h"

#include "blitz/memory.h"
#include "canvas/pixel.h"

// Here and below, a row's last vector may overlap the one before, which saves a scalar tail.
BB_VECTOR_CLONES static void fill_rows(BBPixel *row, size_t pitch, int32_t width, int32_t height,
                                       BBPixel color) {
    Lanes colors = (Lanes){0} + color;
    for (; height--; row += pitch) {
        if (width < LANES) {
            for (ptrdiff_t x = 0; x < width; x++) {
                row[x] = color;
            }
            continue;
        }
        for (ptrdiff_t x = 0; x < width - LANES; x += LANES) {
            *(Lanes *)(row + x) = colors;
        }
        *(Lanes *)(row + width - LANES) = colors;
    }
}

void paint_fill(BBCanvas *canvas, BBRect clip, BBRect area, BBPixel color) {
    area = rect_intersection(area, clip);
    if (rect_is_empty(area)) {
        return;
    }
    BBPixel *pixels = rect_contains(area, canvas_bounds(canvas)) ? bb_canvas_replace(canvas)
                                                                 : bb_canvas_write(canvas, area);
    fill_rows(pixels + (size_t)area.top * canvas->width + area.left, canvas->width,
              area.right - area.left, area.bottom - area.top, color);
}

void paint_clean_pixel(BBCanvas *canvas, int32_t x, int32_t y, BBPixel color) {
    bb_canvas_write(canvas, rect_at(x, y, 1, 1))[y * canvas->width + x] = color;
}

static inline void copy_unmasked_lanes(BBPixel *to, const BBPixel *from, BBPixel opaque_mask) {
    Lanes colors = *(const Lanes *)from | PIXEL_OPAQUE;
    Lanes masked = (Lanes)(colors == opaque_mask);
    *(Lanes *)to = (*(Lanes *)to & masked) | (colors & ~masked);
}

BB_VECTOR_CLONES static void copy_unmasked_rows(BBPixel *to, size_t to_pitch, const BBPixel *from,
                                                size_t from_pitch, int32_t width, int32_t height,
                                                BBPixel opaque_mask) {
    for (; height--; to += to_pitch, from += from_pitch) {
        if (width < LANES) {
            for (ptrdiff_t x = 0; x < width; x++) {
                BBPixel color = from[x] | PIXEL_OPAQUE;
                to[x] = color == opaque_mask ? to[x] : color;
            }
            continue;
        }
        // The overlapping vector is read first, as reading across a fresh store is slow.
        Lanes last = *(Lanes *)(to + width - LANES);
        copy_unmasked_lanes((BBPixel *)&last, from + width - LANES, opaque_mask);
        for (ptrdiff_t x = 0; x < width - LANES; x += LANES) {
            copy_unmasked_lanes(to + x, from + x, opaque_mask);
        }
        *(Lanes *)(to + width - LANES) = last;
    }
}

static void copy_unmasked(BBCanvas *source, BBRect area, BBCanvas *target, BBRect covered) {
    int32_t width = area.right - area.left, height = area.bottom - area.top;
    if (source == target) {
        BBCanvas *copy = bb_canvas_new(BB_CANVAS_IMAGE, width, height);
        copy->mask = source->mask;
        bb_canvas_copy(source, area, copy, 0, 0);
        copy_unmasked(copy, canvas_bounds(copy), target, covered);
        bb_canvas_free(copy);
        return;
    }
    const BBPixel *from = bb_canvas_read(source) + (size_t)area.top * source->width + area.left;
    BBPixel *to =
        bb_canvas_write(target, covered) + (size_t)covered.top * target->width + covered.left;
    copy_unmasked_rows(to, target->width, from, source->width, width, height,
                       source->mask | PIXEL_OPAQUE);
}

void paint_copy(BBCanvas *target, BBRect clip, int32_t x, int32_t y, BBCanvas *source, BBRect area,
                Masking masking) {
    int64_t shift_x = (int64_t)x - area.left, shift_y = (int64_t)y - area.top;
    if (MAX(shift_x, shift_y) > BB_MAX_PICTURE_SIDE ||
        MIN(shift_x, shift_y) < -BB_MAX_PICTURE_SIDE) {
        return;
    }
    area = rect_intersection(rect_intersection(area, canvas_bounds(source)),
                             rect_moved(clip, (int32_t)-shift_x, (int32_t)-shift_y));
    if (rect_is_empty(area)) {
        return;
    }
    BBRect covered = rect_moved(area, (int32_t)shift_x, (int32_t)shift_y);
    if (masking == PAINT_ALL) {
        bb_canvas_copy(source, area, target, covered.left, covered.top);
    } else {
        copy_unmasked(source, area, target, covered);
    }
}

// Maps the middle of a target's pixel, counted from the edge of the stretched picture.
static int64_t nearest(int64_t offset, int32_t length, int32_t first, int32_t end) {
    return first + (2 * offset + 1) * ((int64_t)end - first) / (2 * (int64_t)length);
}

void paint_stretch(BBCanvas *target, int32_t x, int32_t y, int32_t width, int32_t height,
                   BBCanvas *source, BBRect area, Masking masking) {
    x += target->origin_x - source->hot_x, y += target->origin_y - source->hot_y;
    BBRect covered = rect_intersection(rect_at(x, y, width, height), target->viewport);
    if (rect_is_empty(covered) || rect_is_empty(area)) {
        return;
    }
    // By way of a copy at the new size, so that source and target may be the same.
    BBCanvas *copy =
        bb_canvas_new(BB_CANVAS_IMAGE, covered.right - covered.left, covered.bottom - covered.top);
    copy->mask = source->mask;
    copy->has_alpha = source->has_alpha;
    const BBPixel *from = bb_canvas_read(source);
    BBPixel *to = bb_canvas_replace(copy);
    int32_t *columns = bb_allocate(copy->width, sizeof *columns);
    BBRect found = {copy->width, copy->height, 0, 0}; // what lies inside the source
    for (int32_t i = 0; i < copy->width; i++) {
        int64_t column = nearest((int64_t)covered.left - x + i, width, area.left, area.right);
        if (column >= 0 && column < source->width) {
            columns[i] = (int32_t)column;
            found.left = MIN(found.left, i), found.right = i + 1;
        }
    }
    for (int32_t j = 0; j < copy->height; j++, to += copy->width) {
        int64_t row = nearest((int64_t)covered.top - y + j, height, area.top, area.bottom);
        if (row >= 0 && row < source->height) {
            found.top = MIN(found.top, j), found.bottom = j + 1;
            for (int32_t i = found.left; i < found.right; i++) {
                to[i] = from[row * source->width + columns[i]];
            }
        }
    }
    paint_copy(target, covered, covered.left + found.left, covered.top + found.top, copy, found,
               masking);
    bb_free(columns);
    bb_canvas_free(copy);
}
