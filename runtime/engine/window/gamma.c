#include "window/gamma.h"

#include "blitz/commands/display.h"
#include "blitz/window.h"
#include "screen/state.h"
#include "window/show.h"

#include <math.h>

enum {
    RED,
    GREEN,
    BLUE,
};

static struct {
    struct {
        bool is_set;
        float value;
    } wanted[BB_GAMMA_LEVELS][3];
    uint8_t table[BB_GAMMA_LEVELS][3];
} ramp;

void gamma_reset(void) {
    ramp = (typeof(ramp)){0};
}

static void set_wanted(uint8_t level, int channel, float value) {
    ramp.wanted[level][channel].is_set = true;
    ramp.wanted[level][channel].value = fminf(fmaxf(value, 0), 255);
}

static float wanted(uint8_t level, int channel) {
    return ramp.wanted[level][channel].is_set ? ramp.wanted[level][channel].value : level;
}

void bb_SetGamma(BBInt src_red, BBInt src_green, BBInt src_blue, BBFloat dest_red,
                 BBFloat dest_green, BBFloat dest_blue) {
    set_wanted(src_red, RED, dest_red);
    set_wanted(src_green, GREEN, dest_green);
    set_wanted(src_blue, BLUE, dest_blue);
}

void bb_UpdateGamma(BBInt calibrate) {
    (void)calibrate;
    show_require_screen();
    bool differs = false;
    for (int level = 0; level < BB_GAMMA_LEVELS; level++) {
        for (int channel = RED; channel <= BLUE; channel++) {
            ramp.table[level][channel] = (uint8_t)lrintf(wanted(level, channel));
            differs |= ramp.table[level][channel] != level;
        }
    }
    bb_screen.gamma = differs ? ramp.table[0] : NULL;
    bb_screen.front_changed = true;
}

BBFloat bb_GammaRed(BBInt red) {
    return wanted(red, RED);
}

BBFloat bb_GammaGreen(BBInt green) {
    return wanted(green, GREEN);
}

BBFloat bb_GammaBlue(BBInt blue) {
    return wanted(blue, BLUE);
}
