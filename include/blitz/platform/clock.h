// The monotonic clock, in nanoseconds.
#ifndef BLITZ_PLATFORM_CLOCK_H
#define BLITZ_PLATFORM_CLOCK_H

#include "blitz/base.h"

enum {
    BB_MICROSECOND = 1000,
    BB_MILLISECOND = 1000 * BB_MICROSECOND,
    BB_SECOND = 1000 * BB_MILLISECOND,
};

int64_t bb_now(void);
// Cheaper to read than bb_now, but it has a start of its own, and moves in steps of milliseconds.
int64_t bb_coarse_now(void);
// A signal may end it early.
void bb_thread_sleep_until(int64_t time);

#endif
