// Tables between sRGB bytes and linear values.
#ifndef KERNELS_SRGB_H
#define KERNELS_SRGB_H

#include <stdint.h>

// Linear white. Four of them add up within 16 bits, and the darkest steps of sRGB are 5 apart.
enum {
    PX_LINEAR_WHITE = 16383
};

extern uint32_t px_linear_of_srgb[256];
// Three spare bytes let a vector gather read any entry as 32 bits.
extern uint8_t px_srgb_of_linear[PX_LINEAR_WHITE + 1 + 3];

void px_srgb_fill_tables(void);

#endif
