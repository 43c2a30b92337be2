// Where Unicode lets a text be broken into lines.
#ifndef BLITZ_LINE_BREAKS_H
#define BLITZ_LINE_BREAKS_H

#include "blitz/base.h"

// What holds for a character, as bits.
typedef enum BBBreakFlag {
    BB_STARTS_CLUSTER = 1, // it is not an accent or the like, which stays with the one before
    BB_MAY_START_LINE = 2,
    BB_STARTS_PARAGRAPH = 4,
    BB_IS_BLANK = 8, // it is left out at the end of a line
} BBBreakFlag;

// Fills in the flags of `count` code points.
BB_PYTHON void bb_find_line_breaks(const uint32_t *characters, int32_t count, uint8_t *flags);

#endif
