// The keys, as the window or the key script has reported them.
#ifndef ENGINE_DEVICES_KEYBOARD_H
#define ENGINE_DEVICES_KEYBOARD_H

#include "devices/buttons.h"

typedef struct Keyboard {
    Buttons keys;
    Queue typed;
    bool repeating;       // the latest key was reported again for being held
    bool repeats_allowed; // a held key types again and again, as it does during Input
} Keyboard;

extern Keyboard bb_keyboard;

// A new mode forgets what was pressed, so that a menu's keys do not reach the game.
void keyboard_reset(void);

#endif
