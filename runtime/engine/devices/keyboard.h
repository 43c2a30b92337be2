// The keys, as the window or the key script has reported them.
#ifndef ENGINE_DEVICES_KEYBOARD_H
#define ENGINE_DEVICES_KEYBOARD_H

#include "blitz/canvas.h"
#include "blitz/string.h"
#include "devices/buttons.h"

enum {
    KEY_PASTE = 22,  // Ctrl+V
    KEY_CLEAR = 127, // Ctrl+Backspace, for TextInput
};

typedef struct Keyboard {
    Buttons keys;
    Queue typed;
    Queue typed_again; // in the tss dialect, where GetKey and TextInput both get every character
    bool repeating;    // the latest key was reported again for being held
    // During either of these, a held key types again and again, and the queue is long.
    bool edits_line;     // Input is running
    int32_t text_frames; // Flips to go before a TextInput is forgotten
    BBString *composition;
    bool composition_changed;
} Keyboard;

extern Keyboard bb_keyboard;

// A new mode forgets what was pressed, so that a menu's keys do not reach the game.
void keyboard_reset(void);
// The program reads text in this frame, and is taken to do so in the next.
void keyboard_expect_text(void);
void keyboard_next_frame(void);
// The caller does not own it.
BBString *keyboard_composition(void);
// There must be a window.
void keyboard_place_input_method(BBRect area);

#endif
