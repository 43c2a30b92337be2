// The host plays BLITZLLVM_KEYS, and reports it as a window would report its devices.
#ifndef BLITZ_KEY_SCRIPT_H
#define BLITZ_KEY_SCRIPT_H

#include "blitz/base.h"

// Presses what the script holds from this frame on. Frames are counted from 1.
BB_PYTHON void bb_begin_scripted_frame(int64_t frame);
// Lets go of what it holds no longer than this frame.
BB_PYTHON void bb_end_scripted_frame(int64_t frame);
// If it has any, they take the place of the real joysticks.
BB_PYTHON bool bb_script_has_gamepads(void);

#endif
