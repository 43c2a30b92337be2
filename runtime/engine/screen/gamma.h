// The levels that the screen shows in place of those drawn.
#ifndef ENGINE_SCREEN_GAMMA_H
#define ENGINE_SCREEN_GAMMA_H

#include "blitz/base.h"

void gamma_reset(void);
// Returns R, G and B for each of 256 levels, or NULL while all are shown as they are.
const uint8_t *gamma_table(void);

#endif
