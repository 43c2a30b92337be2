#include "blitz/clock.h"

#include "blitz/profile.h"

#include <time.h>

enum {
    SECOND = 1000000000
};

int64_t bb_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * (int64_t)SECOND + time.tv_nsec;
}

void bb_sleep_until(int64_t time) {
    BBProfileLayer outer = bb_profile_detour;
    bb_profile_detour = BB_PROFILE_SLEEP;
    struct timespec end = {.tv_sec = time / SECOND, .tv_nsec = time % SECOND};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL);
    bb_profile_detour = outer;
}
