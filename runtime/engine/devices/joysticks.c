#include "devices/joysticks.h"

#include "blitz/commands/input.h"
#include "blitz/program.h"

#include <math.h>
#include <stdlib.h>

enum {
    FIRST_DIRECTION = 11,
    FIRST_TRIGGER = 15,
};

// These lie apart, so that a finger that trembles between them makes no hits.
static const float TRIGGER_DOWN = 0.5f, TRIGGER_UP = 0.4f;

// The last one stands for every port that does not exist.
static Joystick joysticks[BB_JOYSTICK_PORTS + 1];
static float dead_zone;

Joystick *joystick_at(BBInt port) {
    return &joysticks[(uint32_t)port < BB_JOYSTICK_PORTS ? port : BB_JOYSTICK_PORTS];
}

static bool hat_leans(int32_t hat, int32_t degrees) {
    int32_t apart = abs(hat - degrees);
    return hat >= 0 && (apart < 90 || apart > 270);
}

static void set_gamepad_buttons(Buttons *buttons, const BBJoystickState *state) {
    for (int i = 1; i < FIRST_DIRECTION; i++) {
        buttons_set(buttons, i, state->buttons >> (i - 1) & 1);
    }
    for (int i = 0; i < 4; i++) {
        buttons_set(buttons, FIRST_DIRECTION + i, hat_leans(state->hat, 90 * i));
    }
    for (int i = 0; i < 2; i++) {
        float threshold = buttons->held[FIRST_TRIGGER + i] ? TRIGGER_UP : TRIGGER_DOWN;
        buttons_set(buttons, FIRST_TRIGGER + i, state->triggers[i] >= threshold);
    }
}

void bb_report_joystick(int32_t port, const BBJoystickState *state) {
    static const BBJoystickState AT_REST = {.hat = -1};
    Joystick *joystick = &joysticks[port];
    joystick->state = *state;
    for (int i = 0; i < BB_JOYSTICK_BUTTONS; i++) {
        buttons_set(&joystick->buttons, i + 1, state->buttons >> i & 1);
    }
    set_gamepad_buttons(&joystick->gamepad_buttons,
                        state->type == BB_JOYSTICK_GAMEPAD ? state : &AT_REST);
}

void bb_JoyDeadZone(BBFloat radius) {
    if (!(radius >= 0 && radius < 1)) {
        BB_FAIL("the radius must be at least 0 and less than 1, not %g", radius);
    }
    dead_zone = radius;
}

// The zone is round, and the tilt rises from 0 at its edge, so a stick keeps its direction.
static float beyond_dead_zone(float along, float across) {
    float tilt = hypotf(along, across);
    return tilt <= dead_zone ? 0 : along * fminf((tilt - dead_zone) / (1 - dead_zone) / tilt, 1);
}

float joystick_axis(const Joystick *joystick, JoystickAxis axis) {
    const float *axes = joystick->state.axes;
    bool is_left = axis == JOY_X || axis == JOY_Y;
    bool is_right =
        joystick->state.type == BB_JOYSTICK_GAMEPAD && (axis == JOY_PITCH || axis == JOY_YAW);
    if (!dead_zone || !(is_left || is_right)) {
        return axes[axis];
    }
    JoystickAxis other = (is_left ? JOY_X + JOY_Y : JOY_PITCH + JOY_YAW) - axis;
    return beyond_dead_zone(axes[axis], axes[other]);
}
