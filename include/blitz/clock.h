// The program's own sleep.
#ifndef BLITZ_CLOCK_H
#define BLITZ_CLOCK_H

#include "blitz/platform/clock.h"

// bb_thread_sleep_until, which the profiler counts as sleep.
void bb_sleep_until(int64_t time);

#endif
