// Turns the lights of a pass into the lamps of include/blitz/lamps.h.
#ifndef DRAW_LAMPS_H
#define DRAW_LAMPS_H

#include "blitz/batches.h"

// Whether there are so many that most go into the tree.
bool lamps_are_crowded(int32_t light_count);
// The pass has its shadow maps. What it is given lasts until the next call.
void lamps_describe(BBPass *pass, const BBLight *lights, int32_t count);

#endif
