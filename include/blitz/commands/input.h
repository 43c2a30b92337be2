// Keyboard, mouse and joysticks. Keys are DirectInput scan codes.
#ifndef BLITZ_COMMANDS_INPUT_H
#define BLITZ_COMMANDS_INPUT_H

#include "blitz/string.h"

/// Whether a key is held.
BB_ENGINE BBInt bb_KeyDown(BBInt key);
/// How often a key was pressed since this was last asked.
BB_ENGINE BBInt bb_KeyHit(BBInt key);
/// The character code of the next key in the queue; 0 if there is none.
BB_ENGINE BBInt bb_GetKey(void);
/// Waits for a key that has a character code, and gives that.
BB_ENGINE BBInt bb_WaitKey(void);
/// Forgets the hits and the queue of the keyboard.
BB_ENGINE void bb_FlushKeys(void);

/// Whether a button is held: 1 left, 2 right, 3 middle.
BB_ENGINE BBInt bb_MouseDown(BBInt button);
/// How often a button was pressed since this was last asked.
BB_ENGINE BBInt bb_MouseHit(BBInt button);
/// The next button in the queue; 0 if there is none.
BB_ENGINE BBInt bb_GetMouse(void);
/// Waits for a button, and gives its number.
BB_ENGINE BBInt bb_WaitMouse(void);
/// The same as WaitMouse.
BB_ENGINE BBInt bb_MouseWait(void);
/// Forgets the hits and the queue of the mouse.
BB_ENGINE void bb_FlushMouse(void);
/// The x of the pointer on the screen.
BB_ENGINE BBInt bb_MouseX(void);
/// The y of the pointer on the screen.
BB_ENGINE BBInt bb_MouseY(void);
/// How many notches the wheel has turned away from the user.
BB_ENGINE BBInt bb_MouseZ(void);
/// The change in MouseX since this was last asked, or since MoveMouse.
BB_ENGINE BBInt bb_MouseXSpeed(void);
/// The change in MouseY since this was last asked, or since MoveMouse.
BB_ENGINE BBInt bb_MouseYSpeed(void);
/// The change in MouseZ since this was last asked.
BB_ENGINE BBInt bb_MouseZSpeed(void);
/// Moves the pointer.
BB_ENGINE void bb_MoveMouse(BBInt x, BBInt y);
/// Shows the pointer. A full screen that Graphics has set has none.
BB_ENGINE void bb_ShowPointer(void);
/// Hides the pointer.
BB_ENGINE void bb_HidePointer(void);
/// Makes the speeds count the mouse's own steps. The pointer is held while they are being read.
BB_EXTENSION BB_ENGINE void bb_RawInput(BBInt enable);
/// Whether RawInput is on.
BB_EXTENSION BB_ENGINE BBInt bb_RawInputEnabled(void);
/// Keeps the pointer inside the window, whenever that has the focus.
BB_EXTENSION BB_PYTHON void bb_LockMouse(void);
/// Lets the pointer leave the window again.
BB_EXTENSION BB_PYTHON void bb_UnlockMouse(void);
/// Whether LockMouse is in force.
BB_EXTENSION BB_PYTHON BBInt bb_MouseLocked(void);

/// What is at a port: 0 nothing, 1 a gamepad, 2 a joystick.
BB_ENGINE BBInt bb_JoyType(BBInt port BB_DEFAULT(0));
/// Whether a button is held, counted from 1.
BB_ENGINE BBInt bb_JoyDown(BBInt button, BBInt port BB_DEFAULT(0));
/// How often a button was pressed since this was last asked.
BB_ENGINE BBInt bb_JoyHit(BBInt button, BBInt port BB_DEFAULT(0));
/// The next button in the queue; 0 if there is none.
BB_ENGINE BBInt bb_GetJoy(BBInt port BB_DEFAULT(0));
/// Waits for a button, and gives its number; 0 at once for an empty port.
BB_ENGINE BBInt bb_WaitJoy(BBInt port BB_DEFAULT(0));
/// The same as WaitJoy.
BB_ENGINE BBInt bb_JoyWait(BBInt port BB_DEFAULT(0));
/// Forgets the hits and the queues of all joysticks.
BB_ENGINE void bb_FlushJoy(void);
/// The x axis, from -1 (left) to 1.
BB_ENGINE BBFloat bb_JoyX(BBInt port BB_DEFAULT(0));
/// The y axis, from -1 (up) to 1.
BB_ENGINE BBFloat bb_JoyY(BBInt port BB_DEFAULT(0));
/// The z axis, from -1 to 1. On a gamepad, the left trigger less the right one.
BB_ENGINE BBFloat bb_JoyZ(BBInt port BB_DEFAULT(0));
/// The first slider, from -1 to 1.
BB_ENGINE BBFloat bb_JoyU(BBInt port BB_DEFAULT(0));
/// The second slider, from -1 to 1.
BB_ENGINE BBFloat bb_JoyV(BBInt port BB_DEFAULT(0));
/// The turn about x, from -180 to 180. On a gamepad, the x of the right stick.
BB_ENGINE BBFloat bb_JoyPitch(BBInt port BB_DEFAULT(0));
/// The turn about y, from -180 to 180. On a gamepad, the y of the right stick.
BB_ENGINE BBFloat bb_JoyYaw(BBInt port BB_DEFAULT(0));
/// The turn about z, from -180 to 180.
BB_ENGINE BBFloat bb_JoyRoll(BBInt port BB_DEFAULT(0));
/// The direction of the hat in degrees clockwise from up; -1 at rest.
BB_ENGINE BBInt bb_JoyHat(BBInt port BB_DEFAULT(0));
/// JoyX as -1, 0 or 1.
BB_ENGINE BBInt bb_JoyXDir(BBInt port BB_DEFAULT(0));
/// JoyY as -1, 0 or 1.
BB_ENGINE BBInt bb_JoyYDir(BBInt port BB_DEFAULT(0));
/// JoyZ as -1, 0 or 1.
BB_ENGINE BBInt bb_JoyZDir(BBInt port BB_DEFAULT(0));
/// JoyU as -1, 0 or 1.
BB_ENGINE BBInt bb_JoyUDir(BBInt port BB_DEFAULT(0));
/// JoyV as -1, 0 or 1.
BB_ENGINE BBInt bb_JoyVDir(BBInt port BB_DEFAULT(0));

/// How many joysticks and gamepads are plugged in.
BB_EXTENSION BB_ENGINE BBInt bb_JoyCount(void);
/// Whether anything is at a port.
BB_EXTENSION BB_ENGINE BBInt bb_JoyConnected(BBInt port BB_DEFAULT(0));
/// A number that stays with a device until it is unplugged, whatever its port; 0 for an empty port.
BB_EXTENSION BB_ENGINE BBInt bb_JoyID(BBInt port BB_DEFAULT(0));
/// The name of the device at a port; "" for an empty port.
BB_EXTENSION BB_PYTHON BBString *bb_JoyName(BBInt port BB_DEFAULT(0));
/// The x of a gamepad's right stick, from -1 (left) to 1.
BB_EXTENSION BB_ENGINE BBFloat bb_JoyRightX(BBInt port BB_DEFAULT(0));
/// The y of a gamepad's right stick, from -1 (up) to 1.
BB_EXTENSION BB_ENGINE BBFloat bb_JoyRightY(BBInt port BB_DEFAULT(0));
/// How far a gamepad's left trigger is pulled, from 0 to 1.
BB_EXTENSION BB_ENGINE BBFloat bb_JoyLeftTrigger(BBInt port BB_DEFAULT(0));
/// How far a gamepad's right trigger is pulled, from 0 to 1.
BB_EXTENSION BB_ENGINE BBFloat bb_JoyRightTrigger(BBInt port BB_DEFAULT(0));
/// Sets how far every stick may stray from its middle and still read 0. It is 0 at first.
BB_EXTENSION BB_ENGINE void bb_JoyDeadZone(BBFloat radius);
/// JoyDown for a gamepad, with 11 to 14 for up, right, down and left, and 15 and 16 for triggers.
BB_EXTENSION BB_ENGINE BBInt bb_GamepadDown(BBInt button, BBInt port BB_DEFAULT(0));
/// How often one of GamepadDown's buttons was pressed since this was last asked.
BB_EXTENSION BB_ENGINE BBInt bb_GamepadHit(BBInt button, BBInt port BB_DEFAULT(0));
/// What one of GamepadDown's buttons is called on that gamepad, such as "A" or "Cross".
BB_EXTENSION BB_PYTHON BBString *bb_GamepadButtonName(BBInt button, BBInt port BB_DEFAULT(0));
/// Runs the heavy and the light motor, each from 0 to 1: for a time, or else until stopped.
BB_EXTENSION BB_PYTHON void bb_JoyVibrate(BBInt port, BBFloat left, BBFloat right,
                                          BBInt millisecs BB_DEFAULT(0));
/// Stops both motors.
BB_EXTENSION BB_PYTHON void bb_StopJoyVibrate(BBInt port BB_DEFAULT(0));
/// Whether the device at a port has motors.
BB_EXTENSION BB_PYTHON BBInt bb_JoyCanVibrate(BBInt port BB_DEFAULT(0));

/// Has no effect: there is no DirectInput.
BB_ENGINE void bb_EnableDirectInput(BBInt enable);
/// Always 0.
BB_ENGINE BBInt bb_DirectInputEnabled(void);

#endif
