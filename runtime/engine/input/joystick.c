#include "blitz/commands/input.h"
#include "blitz/program.h"
#include "devices/joysticks.h"
#include "devices/key_script.h"
#include "input/listening.h"
#include "window/show.h"

static Joystick *find(BBInt port) {
    if (key_script_has_gamepads()) {
        key_script_listen();
        show_listen();
    } else {
        show_listen_to_joysticks();
    }
    return joystick_at(port);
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

BBInt bb_JoyConnected(BBInt port) {
    return bb_JoyType(port) != BB_JOYSTICK_NONE;
}

BBInt bb_JoyID(BBInt port) {
    return find(port)->state.id;
}

BBInt bb_JoyCount(void) {
    BBInt count = 0;
    for (int port = 0; port < BB_JOYSTICK_PORTS; port++) {
        count += bb_JoyConnected(port);
    }
    return count;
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
    if (key_script_has_gamepads()) {
        key_script_listen();
    }
    for (int port = 0; port < BB_JOYSTICK_PORTS; port++) {
        buttons_flush(&joystick_at(port)->buttons);
        buttons_flush(&joystick_at(port)->gamepad_buttons);
    }
}

BBFloat bb_JoyX(BBInt port) {
    return joystick_axis(at(port, __func__), JOY_X);
}

BBFloat bb_JoyY(BBInt port) {
    return joystick_axis(at(port, __func__), JOY_Y);
}

BBFloat bb_JoyZ(BBInt port) {
    return joystick_axis(at(port, __func__), JOY_Z);
}

BBFloat bb_JoyU(BBInt port) {
    return joystick_axis(at(port, __func__), JOY_U);
}

BBFloat bb_JoyV(BBInt port) {
    return joystick_axis(at(port, __func__), JOY_V);
}

BBFloat bb_JoyPitch(BBInt port) {
    return joystick_axis(at(port, __func__), JOY_PITCH) * 180;
}

BBFloat bb_JoyYaw(BBInt port) {
    return joystick_axis(at(port, __func__), JOY_YAW) * 180;
}

BBFloat bb_JoyRoll(BBInt port) {
    return joystick_axis(at(port, __func__), JOY_ROLL) * 180;
}

BBInt bb_JoyHat(BBInt port) {
    const BBJoystickState *state = &at(port, __func__)->state;
    return state->type ? state->hat : 0;
}

static BBInt direction(float position) {
    return (position > 1 / 3.0f) - (position < -1 / 3.0f);
}

BBInt bb_JoyXDir(BBInt port) {
    return direction(joystick_axis(at(port, __func__), JOY_X));
}

BBInt bb_JoyYDir(BBInt port) {
    return direction(joystick_axis(at(port, __func__), JOY_Y));
}

BBInt bb_JoyZDir(BBInt port) {
    return direction(joystick_axis(at(port, __func__), JOY_Z));
}

BBInt bb_JoyUDir(BBInt port) {
    return direction(joystick_axis(at(port, __func__), JOY_U));
}

BBInt bb_JoyVDir(BBInt port) {
    return direction(joystick_axis(at(port, __func__), JOY_V));
}

BBInt bb_GamepadDown(BBInt button, BBInt port) {
    return buttons_held(&at(port, __func__)->gamepad_buttons, button, __func__);
}

BBInt bb_GamepadHit(BBInt button, BBInt port) {
    return buttons_take_hits(&at(port, __func__)->gamepad_buttons, button, __func__);
}

static float gamepad_axis(const Joystick *joystick, JoystickAxis axis) {
    return joystick->state.type == BB_JOYSTICK_GAMEPAD ? joystick_axis(joystick, axis) : 0;
}

BBFloat bb_JoyRightX(BBInt port) {
    return gamepad_axis(at(port, __func__), JOY_PITCH);
}

BBFloat bb_JoyRightY(BBInt port) {
    return gamepad_axis(at(port, __func__), JOY_YAW);
}

BBFloat bb_JoyLeftTrigger(BBInt port) {
    return at(port, __func__)->state.triggers[0];
}

BBFloat bb_JoyRightTrigger(BBInt port) {
    return at(port, __func__)->state.triggers[1];
}
