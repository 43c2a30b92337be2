#include "canvas/raster.h"

#include "canvas/rect.h"

#include <math.h>
#include <string.h>

enum {
    RUN = 256, // pixels that are sampled, and then blended, at a time
};

typedef int32_t IntLanes __attribute__((vector_size(LANES * sizeof(int32_t))));
typedef float FloatLanes __attribute__((vector_size(LANES * sizeof(float))));

// From the canvas to the source.
typedef struct Mapping {
    Point2 at_corner; // of the centre of pixel 0, 0
    Point2 across, down;
} Mapping;

static Mapping mapping_of(const Quad *quad) {
    const Point2 *corners = quad->corners;
    Point2 u = {corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    Point2 v = {corners[2].x - corners[0].x, corners[2].y - corners[0].y};
    double determinant = u.x * v.y - u.y * v.x;
    double width = quad->area.right - quad->area.left, height = quad->area.bottom - quad->area.top;
    Point2 across = {v.y * width / determinant, -u.y * height / determinant};
    Point2 down = {-v.x * width / determinant, u.x * height / determinant};
    double x = 0.5 - corners[0].x, y = 0.5 - corners[0].y;
    Point2 at_corner = {quad->area.left + x * across.x + y * down.x,
                        quad->area.top + x * across.y + y * down.y};
    return (Mapping){at_corner, across, down};
}

// Gives `count` coordinates from `first` on, kept within `least` and `most`, in 256ths of a pixel.
// NaN becomes `least`.
static inline void walk(int32_t *restrict places, int32_t count, double first, double step,
                        int32_t least, int32_t most) {
    for (int32_t i = 0; i < count; i++) {
        double place = (first + i * step) * 256;
        place = MAX(place, least * 256.0);
        places[i] = (int32_t)MIN(place, most * 256.0);
    }
}

// `weight` is b's share of 256.
static inline BBPixel mix(BBPixel a, BBPixel b, uint32_t weight) {
    uint32_t even = (a & 0xFF00FF) * (256 - weight) + (b & 0xFF00FF) * weight + 0x800080;
    uint32_t odd = (a >> 8 & 0xFF00FF) * (256 - weight) + (b >> 8 & 0xFF00FF) * weight + 0x800080;
    return (even >> 8 & 0xFF00FF) | (odd & 0xFF00FF00);
}

// Each step is a loop of its own, over whole vectors, so that all but the fetching is vectorised.
BB_VECTOR_CLONES static void resample(const Quad *quad, Point2 at, Point2 step, int32_t count,
                                      BBPixel *restrict run) {
    Source source = *quad->source;
    count = (count + LANES - 1) / LANES * LANES;
    int32_t u[RUN], v[RUN];
    double shift = quad->smooth ? -0.5 + 1.0 / 512 : SHARP_BIAS; // the first rounds the weights
    walk(u, count, at.x + shift, step.x, quad->area.left, quad->area.right - 1);
    walk(v, count, at.y + shift, step.y, quad->area.top, quad->area.bottom - 1);
    if (!quad->smooth) {
        for (int32_t i = 0; i < count; i++) {
            run[i] = source_fetch(&source, (size_t)(v[i] >> 8) * source.width + (u[i] >> 8));
        }
        source_resolve(quad->source, run, count);
        return;
    }
    BBPixel around[4 * RUN];
    BBPixel *upper_left = around, *upper_right = around + count;
    BBPixel *lower_left = around + 2 * count, *lower_right = around + 3 * count;
    for (int32_t i = 0; i < count; i++) {
        size_t upper = (size_t)(v[i] >> 8) * source.width + (u[i] >> 8);
        size_t lower = upper + (v[i] & 0xFF ? source.width : 0), next = (u[i] & 0xFF) != 0;
        upper_left[i] = source_fetch(&source, upper);
        upper_right[i] = source_fetch(&source, upper + next);
        lower_left[i] = source_fetch(&source, lower);
        lower_right[i] = source_fetch(&source, lower + next);
    }
    source_resolve(quad->source, around, 4 * count);
    for (int32_t i = 0; i < count; i++) {
        run[i] = mix(mix(upper_left[i], upper_right[i], u[i] & 0xFF),
                     mix(lower_left[i], lower_right[i], u[i] & 0xFF), v[i] & 0xFF);
    }
}

static void sample_run(const Quad *quad, const Mapping *mapping, int32_t x, int32_t y,
                       int32_t count, BBPixel *run) {
    BBRect area = quad->area;
    Point2 step = mapping->across;
    Point2 at = {mapping->at_corner.x + x * step.x + y * mapping->down.x,
                 mapping->at_corner.y + x * step.y + y * mapping->down.y};
    bool on_centres = step.x == 1 && step.y == 0 && at.x - floor(at.x) == 0.5 &&
                      at.y - floor(at.y) == 0.5 && at.x > area.left &&
                      at.x + count - 1 < area.right && at.y > area.top && at.y < area.bottom;
    if (on_centres) {
        source_read_row(quad->source, (int32_t)at.x, (int32_t)at.y, count, run);
    } else {
        resample(quad, at, step, count, run);
    }
}

#define LEVELS(lanes, shift)                                                                       \
    __builtin_convertvector((IntLanes)((lanes) >> (shift) & 0xFF), FloatLanes)

// What multiplies each channel of a source's premultiplied pixels, and what is done with them.
typedef struct Blending {
    float factors[4];
    BlendMode mode;
    bool keeps_alpha; // the target does, and its colours are not premultiplied
} Blending;

static inline __attribute__((always_inline)) void blend_lanes(BBPixel *to, const BBPixel *from,
                                                              const Blending *how) {
    Lanes over = *(const Lanes *)from, under = *(Lanes *)to;
    FloatLanes one = (FloatLanes){0} + 1;
    FloatLanes alpha = LEVELS(over, 24) * (how->factors[3] / 255);
    FloatLanes kept = how->mode == BLEND_ADD ? one : one - alpha, unmultiply = one;
    Lanes result = (Lanes){0} + PIXEL_OPAQUE;
    if (how->keeps_alpha && how->mode == BLEND_MULTIPLY) {
        result &= under;
    } else if (how->keeps_alpha) {
        FloatLanes under_alpha = LEVELS(under, 24) * (1.0f / 255);
        FloatLanes both = alpha + under_alpha * (one - alpha);
        kept *= under_alpha;
        unmultiply = one / (both + 1e-9f);
        result = (Lanes) __builtin_convertvector(both * 255 + 0.5f, IntLanes) << 24;
    }
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
        FloatLanes source = LEVELS(over, 8 * channel) * how->factors[channel];
        FloatLanes target = LEVELS(under, 8 * channel);
        FloatLanes mixed = how->mode == BLEND_MULTIPLY ? target * (source * (1.0f / 255) + kept)
                                                       : (source + target * kept) * unmultiply;
        IntLanes level = __builtin_convertvector(mixed + 0.5f, IntLanes);
        result |= (Lanes)((level | (level > 255)) & 0xFF) << 8 * channel;
    }
    Lanes untouched = (Lanes)(over == 0);
    *(Lanes *)to = (under & untouched) | (result & ~untouched);
}

// `from` has room for a whole number of vectors.
BB_VECTOR_CLONES static void blend_run(BBPixel *to, const BBPixel *from, int32_t count,
                                       Blending how) {
    int32_t x = 0;
    for (; x + LANES <= count; x += LANES) {
        blend_lanes(to + x, from + x, &how);
    }
    if (x < count) {
        BBPixel rest[LANES] = {0};
        memcpy(rest, to + x, (count - x) * sizeof *rest);
        blend_lanes(rest, from + x, &how);
        memcpy(to + x, rest, (count - x) * sizeof *rest);
    }
}

// Finds where the line at height `y` enters and leaves the quad. Each edge is followed downwards,
// so that two quads which share it agree on it to the last bit.
static void cross(const Point2 corners[4], double y, double *left, double *right) {
    static const int EDGES[4][2] = {{0, 1}, {1, 3}, {3, 2}, {2, 0}};
    *left = INFINITY, *right = -INFINITY;
    for (int edge = 0; edge < 4; edge++) {
        Point2 a = corners[EDGES[edge][0]], b = corners[EDGES[edge][1]];
        Point2 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
        if (top.y <= y && y < bottom.y) {
            double x = top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
            *left = MIN(*left, x), *right = MAX(*right, x);
        }
    }
}

void raster_quad(BBCanvas *canvas, BBRect clip, const Quad *quad) {
    Blending how = {.mode = quad->blend, .keeps_alpha = canvas_keeps_alpha(canvas)};
    for (int channel = 0; channel < 4; channel++) {
        how.factors[channel] = (float)(quad->color >> 8 * channel & 0xFF) / 255 * quad->alpha;
    }
    Mapping mapping = quad->source ? mapping_of(quad) : (Mapping){0};
    BBPixel run[RUN];
    int32_t longest = MIN(clip.right - clip.left, RUN);
    memset(run, 0xFF, (longest + LANES - 1) / LANES * sizeof(Lanes));

    bb_canvas_read(canvas);
    BBPixel *pixels = bb_canvas_write(canvas, clip);
    for (int32_t y = clip.top; y < clip.bottom; y++) {
        double left, right;
        cross(quad->corners, y + 0.5, &left, &right);
        int32_t end = first_centre(right, clip.left, clip.right);
        for (int32_t x = first_centre(left, clip.left, clip.right); x < end; x += RUN) {
            int32_t count = MIN(end - x, RUN);
            if (quad->source) {
                sample_run(quad, &mapping, x, y, count, run);
            }
            blend_run(pixels + (size_t)y * canvas->width + x, run, count, how);
        }
    }
}
