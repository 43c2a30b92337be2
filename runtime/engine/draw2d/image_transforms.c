// Scaling, turning and shearing images.
#include "blitz/commands/images.h"
#include "blitz/image.h"
#include "blitz/memory.h"
#include "blitz/program.h"
#include "blitz/screen.h"
#include "canvas/paint.h"
#include "canvas/pixel.h"
#include "canvas/rect.h"
#include "screen/pen.h"
#include "window/buffers.h"

#include <math.h>

typedef struct Vec2 {
    float x, y;
} Vec2;

// Where the x and y axes go.
typedef struct Mat2 {
    Vec2 i, j;
} Mat2;

typedef uint8_t Bytes __attribute__((vector_size(sizeof(BBPixel))));
typedef int32_t Levels __attribute__((vector_size(4 * sizeof(int32_t))));
typedef float Channels __attribute__((vector_size(4 * sizeof(float))));

static inline Vec2 apply(Mat2 m, float x, float y) {
    return (Vec2){m.i.x * x + m.j.x * y, m.i.y * x + m.j.y * y};
}

static Mat2 inverse(Mat2 m) {
    float scale = 1 / (m.i.x * m.j.y - m.i.y * m.j.x);
    return (Mat2){{scale * m.j.y, -scale * m.i.y}, {-scale * m.j.x, scale * m.i.x}};
}

// A frame is surrounded by its mask colour.
static inline BBPixel pixel_or_mask(const BBCanvas *frame, int32_t x, int32_t y) {
    bool inside = (uint32_t)x < (uint32_t)frame->width && (uint32_t)y < (uint32_t)frame->height;
    return inside ? frame->pixels[(size_t)y * frame->width + x] : frame->mask;
}

static inline Channels channels_at(const BBCanvas *frame, int32_t x, int32_t y) {
    Levels levels = (Levels){0} + (int32_t)pixel_or_mask(frame, x, y);
    return __builtin_convertvector(levels >> (Levels){0, 8, 16, 24} & 0xFF, Channels);
}

static inline BBPixel sample(const BBCanvas *frame, float x, float y) {
    if (!(x > -1 && x < (float)frame->width + 1 && y > -1 && y < (float)frame->height + 1)) {
        return frame->mask;
    }
    if (bb_pen.sharp) {
        return pixel_or_mask(frame, (int32_t)floorf(x), (int32_t)floorf(y));
    }
    x -= 0.5f;
    y -= 0.5f;
    int32_t left = (int32_t)floorf(x), top = (int32_t)floorf(y);
    float across = x - (float)left, down = y - (float)top;
    Channels mixed = channels_at(frame, left, top) * ((1 - across) * (1 - down)) +
                     channels_at(frame, left + 1, top) * (across * (1 - down)) +
                     channels_at(frame, left, top + 1) * ((1 - across) * down) +
                     channels_at(frame, left + 1, top + 1) * (across * down);
    return (BBPixel) __builtin_convertvector(__builtin_convertvector(mixed + 0.5f, Levels), Bytes);
}

// Returns the pixels that the frame will cover, counted from its handle; at least one.
static BBRect transformed_bounds(const BBCanvas *frame, Mat2 matrix, const char *command) {
    Vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        Vec2 point = apply(matrix, (float)(corner & 1 ? frame->width : 0) - (float)frame->hot_x,
                           (float)(corner & 2 ? frame->height : 0) - (float)frame->hot_y);
        if (!(fabsf(point.x) < 1e9f && fabsf(point.y) < 1e9f)) {
            bb_fail_in(command, "the factors are too large, or are not numbers");
        }
        least = (Vec2){fminf(least.x, point.x), fminf(least.y, point.y)};
        most = (Vec2){fmaxf(most.x, point.x), fmaxf(most.y, point.y)};
    }
    int32_t left = (int32_t)floorf(least.x), top = (int32_t)floorf(least.y);
    int32_t width = (int32_t)ceilf(most.x) - left, height = (int32_t)ceilf(most.y) - top;
    return rect_at(left, top, MAX(width, 1), MAX(height, 1));
}

BB_VECTOR_CLONES static void resample(BBPixel *restrict pixels, BBRect area, const BBCanvas *frame,
                                      Mat2 to_frame) {
    BBPixel fixed_alpha = frame->translucent ? 0 : PIXEL_OPAQUE;
    for (int32_t y = area.top; y < area.bottom; y++) {
        for (int32_t x = area.left; x < area.right; x++) {
            Vec2 point = apply(to_frame, (float)x + 0.5f, (float)y + 0.5f);
            *pixels++ = fixed_alpha |
                        sample(frame, point.x + (float)frame->hot_x, point.y + (float)frame->hot_y);
        }
    }
}

static void transform_frame(BBCanvas *frame, int32_t frame_count, Mat2 matrix,
                            const char *command) {
    BBRect area = transformed_bounds(frame, matrix, command);
    int32_t width = area.right - area.left, height = area.bottom - area.top;
    bb_image_check_size(width, height, frame_count, command);
    BBPixel *pixels = bb_allocate((size_t)width * height, sizeof *pixels);
    bb_canvas_read(frame);
    resample(pixels, area, frame, inverse(matrix));

    bb_canvas_adopt(frame, pixels, width, height);
    frame->hot_x = -area.left;
    frame->hot_y = -area.top;
}

static void transform_image(BBImageHandle image, Mat2 matrix, const char *command) {
    BBImage *found = bb_image_require(image, command);
    for (int32_t i = 0; i < found->frame_count; i++) {
        transform_frame(found->frames[i], found->frame_count, matrix, command);
    }
}

static Mat2 resizing(const BBCanvas *frame, float width, float height) {
    return (Mat2){{width / (float)frame->width, 0}, {0, height / (float)frame->height}};
}

void bb_image_stretch_over(BBImageHandle image, BBBufferHandle buffer, const char *command) {
    BBCanvas *target = buffer_to_change(buffer, command);
    BBCanvas *frame = bb_image_frame(image, 0, command);
    frame->hot_x = frame->hot_y = 0;
    transform_frame(frame, 1, resizing(frame, (float)target->width, (float)target->height),
                    command);
    bb_canvas_set_origin(target, 0, 0);
    paint_place(target, 0, 0, frame, canvas_bounds(frame), PAINT_ALL);
}

void bb_TFormImage(BBImageHandle image, BBFloat a, BBFloat b, BBFloat c, BBFloat d) {
    transform_image(image, (Mat2){{a, b}, {c, d}}, __func__);
}

void bb_ScaleImage(BBImageHandle image, BBFloat xscale, BBFloat yscale) {
    transform_image(image, (Mat2){{xscale, 0}, {0, yscale}}, __func__);
}

void bb_ResizeImage(BBImageHandle image, BBFloat width, BBFloat height) {
    transform_image(image, resizing(bb_image_frame(image, 0, __func__), width, height), __func__);
}

void bb_RotateImage(BBImageHandle image, BBFloat angle) {
    float radians = angle * (float)(M_PI / 180);
    float cosine = cosf(radians), sine = sinf(radians);
    transform_image(image, (Mat2){{cosine, sine}, {-sine, cosine}}, __func__);
}

void bb_TFormFilter(BBInt enable) {
    bb_pen.sharp = !enable;
}
