// BLITZLLVM_KEYS: what the player does during given frames.
#ifndef ENGINE_DEVICES_KEY_SCRIPT_H
#define ENGINE_DEVICES_KEY_SCRIPT_H

#include "blitz/base.h"

// The program is about to ask about something that the script may press.
void key_script_listen(void);
// They take the place of the real joysticks.
bool key_script_has_gamepads(void);
// A Flip has ended a frame.
void key_script_next_frame(void);

#endif
