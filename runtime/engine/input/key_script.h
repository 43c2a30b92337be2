// BLITZLLVM_KEYS: keys that are held during given frames, on a US keyboard.
#ifndef ENGINE_INPUT_KEY_SCRIPT_H
#define ENGINE_INPUT_KEY_SCRIPT_H

#include "blitz/base.h"

// Reports the keys that go down or up as `frame` begins.
void key_script_play(int64_t frame);

#endif
