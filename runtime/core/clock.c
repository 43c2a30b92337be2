#include "blitz/clock.h"

#include "blitz/profile.h"

void bb_sleep_until(int64_t time) {
    BBProfileLayer outer = bb_profile_detour;
    bb_profile_detour = BB_PROFILE_SLEEP;
    bb_thread_sleep_until(time);
    bb_profile_detour = outer;
}
