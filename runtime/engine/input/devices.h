// What the screen and the console need of the input devices.
#ifndef ENGINE_INPUT_DEVICES_H
#define ENGINE_INPUT_DEVICES_H

#include "blitz/base.h"

// A new mode forgets what was pressed, so that a menu's keys do not reach the game.
void keyboard_reset(void);
void mouse_reset(void);
// Whether a held key types again and again, as it does during Input.
void keyboard_allow_repeats(bool allowed);
// Shows or hides the pointer of an open window, as the mode and the program want it.
void mouse_apply_pointer(void);
// Mouse-look holds the pointer until the program stops putting it back, or waits for the user.
void mouse_next_frame(void);
void mouse_review_look(void);
void mouse_end_look(void);
// Whether the program has asked about a joystick. Looking for them takes time.
bool joysticks_in_use(void);

#endif
