// The joysticks and gamepads, as the window or the key script has reported them.
#ifndef ENGINE_DEVICES_JOYSTICKS_H
#define ENGINE_DEVICES_JOYSTICKS_H

#include "blitz/window.h"
#include "devices/buttons.h"

typedef enum JoystickAxis {
    JOY_X,
    JOY_Y,
    JOY_Z,
    JOY_U,
    JOY_V,
    JOY_PITCH,
    JOY_YAW,
    JOY_ROLL,
} JoystickAxis;

typedef struct Joystick {
    BBJoystickState state;
    Buttons buttons;
    Buttons gamepad_buttons; // with the direction pad and the triggers
} Joystick;

// A port that does not exist is empty.
Joystick *joystick_at(BBInt port);
// Leaves out the dead zone.
float joystick_axis(const Joystick *joystick, JoystickAxis axis);

#endif
