// BLITZLLVM_KEYS: keys of a US keyboard that are held during given frames, and the mouse.
#ifndef ENGINE_DEVICES_KEY_SCRIPT_H
#define ENGINE_DEVICES_KEY_SCRIPT_H

#include "blitz/base.h"

// The program is about to ask about the keyboard or the mouse.
void key_script_listen(void);
// A Flip has ended a frame.
void key_script_next_frame(void);

#endif
