#include "blitz/platform/clock.h"

#include <time.h>

static int64_t read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * (int64_t)BB_SECOND + time.tv_nsec;
}

int64_t bb_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

int64_t bb_coarse_now(void) {
    return read_clock(CLOCK_MONOTONIC_COARSE);
}

void bb_thread_sleep_until(int64_t time) {
    struct timespec end = {.tv_sec = time / BB_SECOND, .tv_nsec = time % BB_SECOND};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
}
