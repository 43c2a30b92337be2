#include "blitz/commands/system.h"

#include "blitz/clock.h"
#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/program.h"
#include "blitz/window_hooks.h"

#include <stdio.h>
#include <time.h>

// Times are nanoseconds.
enum {
    IDLE_INTERVAL = 10 * BB_MILLISECOND,
};

// MilliSecs starts between one and two times this (35 minutes) rather than at the machine's
// uptime: still a good seed, yet exact in a float for hours, and positive for 24 days.
enum {
    FIRST_MILLISECS = 1 << 21,
};

typedef struct Timer {
    int64_t period;
    int64_t last_tick; // the latest that WaitTimer has counted
} Timer;

static void wait_until(int64_t deadline) {
    do {
        bb_idle();
        int64_t wake = bb_now() + IDLE_INTERVAL;
        bb_sleep_until(wake < deadline ? wake : deadline);
    } while (bb_now() < deadline);
}

BBInt bb_MilliSecs(void) {
    static int64_t origin;
    int64_t uptime = bb_now() / BB_MILLISECOND;
    if (!origin) {
        origin = uptime - uptime % FIRST_MILLISECS - FIRST_MILLISECS - 1;
    }
    return (BBInt)(uptime - origin);
}

BBULong bb_Microseconds(void) {
    return (BBULong)bb_now() / BB_MICROSECOND;
}

void bb_Delay(BBInt millisecs) {
    wait_until(bb_now() + (millisecs > 0 ? (int64_t)millisecs * BB_MILLISECOND : 0));
}

BBTimerHandle bb_CreateTimer(BBInt hertz) {
    if (hertz < 1) {
        BB_FAIL("the rate must be 1 or more, but is %d", hertz);
    }
    Timer *timer = bb_allocate(1, sizeof *timer);
    timer->period = (hertz < 1000 ? 1000 / hertz : 1) * BB_MILLISECOND;
    timer->last_tick = bb_now();
    return bb_handle_new(BB_KIND_TIMER, timer);
}

BBInt bb_WaitTimer(BBTimerHandle handle) {
    Timer *timer = bb_resolve(handle, BB_KIND_TIMER, __func__);
    wait_until(timer->last_tick + timer->period);
    int64_t ticks = (bb_now() - timer->last_tick) / timer->period;
    timer->last_tick += ticks * timer->period;
    return (BBInt)ticks;
}

void bb_FreeTimer(BBTimerHandle handle) {
    Timer *timer = bb_handle_to_free(handle, BB_KIND_TIMER, __func__);
    if (timer) {
        bb_handle_free(handle);
        bb_free(timer);
    }
}

static struct tm local_time(void) {
    return *localtime(&(time_t){time(NULL)});
}

// strftime would name the month in the language of a locale that a library has set.
BBString *bb_CurrentDate(void) {
    static const char months[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    struct tm now = local_time();
    char text[32];
    snprintf(text, sizeof text, "%02d %.3s %d", now.tm_mday, months + 3 * now.tm_mon,
             1900 + now.tm_year);
    return bb_string_from_c(text);
}

BBString *bb_CurrentTime(void) {
    struct tm now = local_time();
    char text[32];
    strftime(text, sizeof text, "%H:%M:%S", &now);
    return bb_string_from_c(text);
}
