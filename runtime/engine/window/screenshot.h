// BLITZLLVM_SCREENSHOT: a copy of what the screen shows, saved when the program ends.
#ifndef ENGINE_WINDOW_SCREENSHOT_H
#define ENGINE_WINDOW_SCREENSHOT_H

// There is a new mode, which shows black.
void screenshot_reset(void);
// The front buffer is being shown.
void screenshot_keep_front(void);

#endif
