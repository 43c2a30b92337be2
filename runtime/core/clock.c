#include "blitz/clock.h"

#include "blitz/profile.h"

void bb_sleep_until(int64_t time) {
    BBProfileLayer outer = bb_profile_override;
    bb_profile_override = BB_PROFILE_SLEEP;
    bb_thread_sleep_until(time);
    bb_profile_override = outer;
}
