// The mouse, as the window or the key script has reported it.
#ifndef ENGINE_DEVICES_MOUSE_H
#define ENGINE_DEVICES_MOUSE_H

#include "devices/buttons.h"

typedef enum MouseAxis {
    MOUSE_X,
    MOUSE_Y,
    MOUSE_WHEEL,
} MouseAxis;

// For a new mode.
void mouse_reset(void);
Buttons *mouse_buttons(void);
BBInt mouse_position(MouseAxis which);
// Returns how far it has gone since the last call, or since mouse_move.
BBInt mouse_take_speed(MouseAxis which, bool has_window);
void mouse_move(BBInt x, BBInt y, bool has_window);

void mouse_hide_pointer(bool hidden);
// Shows or hides the pointer as the mode and the program want it. There is a window.
void mouse_apply_pointer(void);

// Mouse-look holds the pointer until the program stops putting it back or reading raw speeds, or
// waits for the user.
void mouse_next_frame(void);
void mouse_review_look(void);
void mouse_end_look(void);

#endif
