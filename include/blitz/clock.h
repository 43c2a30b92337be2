// The monotonic clock, in nanoseconds.
#ifndef BLITZ_CLOCK_H
#define BLITZ_CLOCK_H

#include "blitz/base.h"

int64_t bb_now(void);
// For the program's own thread. A signal may end it early.
void bb_sleep_until(int64_t time);

#endif
