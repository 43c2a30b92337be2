// The levels that the screen shows in place of those drawn.
#ifndef ENGINE_WINDOW_GAMMA_H
#define ENGINE_WINDOW_GAMMA_H

void gamma_reset(void);

#endif
