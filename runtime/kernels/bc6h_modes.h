// How BC6H's modes lay out their end points, as the Khronos Data Format Specification gives it.
#ifndef KERNELS_BC6H_MODES_H
#define KERNELS_BC6H_MODES_H

#include "loops.h"

enum {
    PX_HALF_ONE = 0x3C00,
    PX_HALF_SIGN = 0x8000,
};

// Some bits of a channel, stored from `first` to `last`, upwards or downwards. The channels are
// red, green and blue of each end point in turn, counted from 1; a 0 ends the list.
typedef struct PxBc6hField {
    uint8_t channel, last, first;
} PxBc6hField;

typedef struct PxBc6hMode {
    uint8_t subsets; // 0 for a reserved mode, which is black
    uint8_t precision;
    uint8_t delta_bits[3]; // if not 0, the other end points are differences from the first
    PxBc6hField fields[23];
} PxBc6hMode;

// By the number that a block starts with.
extern const PxBc6hMode px_bc6h_modes[32];

// The width of that number.
PX_INLINE int px_bc6h_mode_bits(int first_byte) {
    return first_byte & 2 ? 5 : 2;
}

#endif
