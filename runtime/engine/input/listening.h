// Asking about buttons, after taking the window's events.
#ifndef ENGINE_INPUT_LISTENING_H
#define ENGINE_INPUT_LISTENING_H

#include "devices/buttons.h"

// Waits for an item. Without a window, returns 0 in place of waiting.
BBInt queue_await(Queue *queue);

// A button that cannot exist is a slip, and never pressed.
BBInt buttons_held(const Buttons *buttons, BBInt button, const char *command);
BBInt buttons_take_hits(Buttons *buttons, BBInt button, const char *command);
void buttons_flush(Buttons *buttons);

#endif
