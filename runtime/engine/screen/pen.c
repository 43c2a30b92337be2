#include "screen/pen.h"

#include "blitz/arithmetic.h"
#include "blitz/commands/drawing.h"
#include "blitz/pixel_cache.h"
#include "blitz/program.h"
#include "canvas/pixel.h"

#include <math.h>

#define FIRST_PEN                                                                                  \
    {.color = PIXEL_WHITE,                                                                         \
     .cls_color = PIXEL_OPAQUE,                                                                    \
     .cls_alpha = 255,                                                                             \
     .alpha = 1,                                                                                   \
     .tint = PIXEL_WHITE,                                                                          \
     .scale_x = 1,                                                                                 \
     .scale_y = 1,                                                                                 \
     .cosine = 1}

Pen bb_pen = FIRST_PEN;

void pen_reset(void) {
    bool sharp = bb_pen.sharp;
    bb_pen = (Pen)FIRST_PEN;
    bb_pen.sharp = sharp;
}

void bb_Color(BBInt red, BBInt green, BBInt blue) {
    bb_pen.color = pixel_from_levels(red, green, blue);
}

void bb_ClsColor(BBInt red, BBInt green, BBInt blue) {
    bb_pen.cls_color = pixel_from_levels(red, green, blue);
}

BBInt bb_ColorRed(void) {
    return bb_pen.color & 0xFF;
}

BBInt bb_ColorGreen(void) {
    return bb_pen.color >> 8 & 0xFF;
}

BBInt bb_ColorBlue(void) {
    return bb_pen.color >> 16 & 0xFF;
}

static void review_effects(void) {
    bb_pen.transforms =
        bb_pen.sine != 0 || bb_pen.cosine != 1 || bb_pen.scale_x != 1 || bb_pen.scale_y != 1;
    bb_pen.has_effects = bb_pen.transforms || bb_pen.blend != BLEND_SOLID;
    bb_plot_cache.width = 0;
}

static float finite_number(float value, const char *what, const char *command) {
    if (!isfinite(value)) {
        bb_fail_in(command, "%s must be a finite number, not %s", what,
                   isnan(value) ? "NaN" : "infinity");
    }
    return value;
}

void bb_SetBlend(BBInt mode) {
    if (mode < BLEND_SOLID || mode > BLEND_ADD) {
        BB_FAIL("the mode must be 0 (solid), 1 (alpha), 2 (multiply) or 3 (add), not %d", mode);
    }
    bb_pen.blend = mode;
    review_effects();
}

// Fades overshoot, so what lies past either end counts as that end.
static float clamp_alpha(float alpha, const char *command) {
    alpha = finite_number(alpha, "the alpha", command);
    return MIN(MAX(alpha, 0), 1);
}

void bb_SetAlpha(BBFloat alpha) {
    bb_pen.alpha = clamp_alpha(alpha, __func__);
}

void bb_ClsAlpha(BBFloat alpha) {
    bb_pen.cls_alpha = (uint8_t)(clamp_alpha(alpha, __func__) * 255 + 0.5f);
}

static BBInt clamp_level(BBInt level) {
    return MIN(MAX(level, 0), 255);
}

void bb_SetTint(BBInt red, BBInt green, BBInt blue) {
    bb_pen.tint = pixel_from_levels(clamp_level(red), clamp_level(green), clamp_level(blue));
}

void bb_SetRotation(BBFloat degrees) {
    bb_pen.rotation = finite_number(degrees, "the angle", __func__);
    float turned = fabsf(degrees) < 360 ? degrees : fmodf(degrees, 360);
    float radians = turned * (float)(M_PI / 180);
    bb_pen.sine = sinf(radians);
    bb_pen.cosine = cosf(radians);
    if (turned == (float)((int32_t)turned / 90 * 90)) { // right angles keep pixels whole
        bb_pen.sine = roundf(bb_pen.sine);
        bb_pen.cosine = roundf(bb_pen.cosine);
    }
    review_effects();
}

void bb_SetScale(BBFloat x, BBFloat y) {
    bb_pen.scale_x = finite_number(x, "the x scale", __func__);
    bb_pen.scale_y = finite_number(y, "the y scale", __func__);
    review_effects();
}

BBInt bb_GetBlend(void) {
    return bb_pen.blend;
}

BBFloat bb_GetAlpha(void) {
    return bb_pen.alpha;
}

BBInt bb_GetTintRed(void) {
    return bb_pen.tint & 0xFF;
}

BBInt bb_GetTintGreen(void) {
    return bb_pen.tint >> 8 & 0xFF;
}

BBInt bb_GetTintBlue(void) {
    return bb_pen.tint >> 16 & 0xFF;
}

BBFloat bb_GetRotation(void) {
    return bb_pen.rotation;
}

BBFloat bb_GetScaleX(void) {
    return bb_pen.scale_x;
}

BBFloat bb_GetScaleY(void) {
    return bb_pen.scale_y;
}
