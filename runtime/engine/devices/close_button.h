// The window's close button, as the window or the key script has reported it.
#ifndef ENGINE_DEVICES_CLOSE_BUTTON_H
#define ENGINE_DEVICES_CLOSE_BUTTON_H

#include "blitz/base.h"

// Ends the program if the button was pressed while it was not disabled.
void close_button_obey(void);
// Returns how often it was pressed while it was, since the last call.
BBInt close_button_take_hits(void);

#endif
