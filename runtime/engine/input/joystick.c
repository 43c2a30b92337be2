#include "blitz/commands/input.h"
#include "blitz/program.h"
#include "blitz/window.h"
#include "input/listening.h"
#include "window/show.h"

enum {
    X,
    Y,
    Z,
    U,
    V,
    PITCH,
    YAW,
    ROLL,
};

typedef struct Joystick {
    BBJoystickState state;
    Buttons buttons;
} Joystick;

// The last one stands for every port that does not exist.
static Joystick joysticks[BB_JOYSTICK_PORTS + 1];

void bb_report_joystick(int32_t port, const BBJoystickState *state) {
    joysticks[port].state = *state;
    for (int i = 0; i < BB_JOYSTICK_BUTTONS; i++) {
        buttons_set(&joysticks[port].buttons, i + 1, state->buttons >> i & 1);
    }
}

static Joystick *find(BBInt port) {
    show_listen_to_joysticks();
    return &joysticks[(uint32_t)port < BB_JOYSTICK_PORTS ? port : BB_JOYSTICK_PORTS];
}

static Joystick *at(BBInt port, const char *command) {
    if ((uint32_t)port >= BB_JOYSTICK_PORTS) {
        bb_slip_in(command, "ports run from 0 to %d, so %d is always empty", BB_JOYSTICK_PORTS - 1,
                   port);
    }
    return find(port);
}

// Asking is no slip: this is how a program learns which ports there are.
BBInt bb_JoyType(BBInt port) {
    return find(port)->state.type;
}

BBInt bb_JoyDown(BBInt button, BBInt port) {
    return buttons_held(&at(port, __func__)->buttons, button, __func__);
}

BBInt bb_JoyHit(BBInt button, BBInt port) {
    return buttons_take_hits(&at(port, __func__)->buttons, button, __func__);
}

BBInt bb_GetJoy(BBInt port) {
    return queue_take(&at(port, __func__)->buttons.presses);
}

BBInt bb_WaitJoy(BBInt port) {
    Queue *presses = &at(port, __func__)->buttons.presses;
    BBInt button;
    while (!(button = queue_take(presses)) && bb_JoyType(port) && show_wait()) {
    }
    return button;
}

BBInt bb_JoyWait(BBInt port) {
    return bb_WaitJoy(port);
}

void bb_FlushJoy(void) {
    for (int port = 0; port < BB_JOYSTICK_PORTS; port++) {
        buttons_flush(&joysticks[port].buttons);
    }
}

BBFloat bb_JoyX(BBInt port) {
    return at(port, __func__)->state.axes[X];
}

BBFloat bb_JoyY(BBInt port) {
    return at(port, __func__)->state.axes[Y];
}

BBFloat bb_JoyZ(BBInt port) {
    return at(port, __func__)->state.axes[Z];
}

BBFloat bb_JoyU(BBInt port) {
    return at(port, __func__)->state.axes[U];
}

BBFloat bb_JoyV(BBInt port) {
    return at(port, __func__)->state.axes[V];
}

BBFloat bb_JoyPitch(BBInt port) {
    return at(port, __func__)->state.axes[PITCH] * 180;
}

BBFloat bb_JoyYaw(BBInt port) {
    return at(port, __func__)->state.axes[YAW] * 180;
}

BBFloat bb_JoyRoll(BBInt port) {
    return at(port, __func__)->state.axes[ROLL] * 180;
}

BBInt bb_JoyHat(BBInt port) {
    const BBJoystickState *state = &at(port, __func__)->state;
    return state->type ? state->hat : 0;
}

static BBInt direction(float position) {
    return (position > 1 / 3.0f) - (position < -1 / 3.0f);
}

BBInt bb_JoyXDir(BBInt port) {
    return direction(at(port, __func__)->state.axes[X]);
}

BBInt bb_JoyYDir(BBInt port) {
    return direction(at(port, __func__)->state.axes[Y]);
}

BBInt bb_JoyZDir(BBInt port) {
    return direction(at(port, __func__)->state.axes[Z]);
}

BBInt bb_JoyUDir(BBInt port) {
    return direction(at(port, __func__)->state.axes[U]);
}

BBInt bb_JoyVDir(BBInt port) {
    return direction(at(port, __func__)->state.axes[V]);
}
