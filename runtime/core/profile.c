#include "blitz/profile.h"

#include "blitz/clock.h"
#include "blitz/memory.h"
#include "blitz/platform/threads.h"
#include "blitz/program.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SAMPLE_NANOSECONDS = 250000,
    ZONES_SHOWN = 12,
};

bool bb_profiling;
BBProfileZone *volatile bb_profile_zone;
volatile BBProfileLayer bb_profile_override;

static BBLock lock; // guards all of the following
static BBProfileZone layers[BB_PROFILE_LAYER_COUNT] = {
    {.name = "your functions"},
    {.name = "the engine"},
    {.name = "the Python host"},
    {.name = "waiting for the GPU or the display"},
    {.name = "asleep in Delay, a timer or the like"},
};
static BB_LIST(BBProfileZone *) sampled;
static int64_t last_sample, loading_time, flips;

static void keep_sampling(void) {
    while (!bb_is_ending) {
        bb_thread_sleep_until(bb_now() + SAMPLE_NANOSECONDS);
        BBProfileZone *zone = bb_profile_zone;
        BBProfileLayer override = bb_profile_override;
        bb_lock(&lock);
        int64_t elapsed = bb_now() - last_sample;
        last_sample += elapsed;
        if (!zone->is_listed) {
            zone->is_listed = true;
            *BB_LIST_ADD(sampled) = zone;
        }
        zone->recent += elapsed;
        layers[override ? override : zone->layer].recent += elapsed;
        bb_unlock(&lock);
    }
}

// Returns the time since the last call.
static int64_t close_period(bool counts) {
    int64_t time = 0;
    for (int32_t i = 0; i < BB_PROFILE_LAYER_COUNT + sampled.count; i++) {
        bool is_layer = i < BB_PROFILE_LAYER_COUNT;
        BBProfileZone *zone = is_layer ? &layers[i] : sampled.items[i - BB_PROFILE_LAYER_COUNT];
        time += is_layer ? zone->recent : 0;
        zone->counted += counts ? zone->recent : 0;
        zone->recent = 0;
    }
    return time;
}

// What comes before the first Flip is loading, and would blur the picture of a frame.
void bb_profile_end_frame(void) {
    bb_lock(&lock);
    if (flips++ == 0) {
        loading_time = close_period(false);
    } else {
        close_period(true);
    }
    bb_unlock(&lock);
}

static int slowest_first(const void *first, const void *second) {
    int64_t a = (*(BBProfileZone *const *)first)->counted;
    int64_t b = (*(BBProfileZone *const *)second)->counted;
    return (a < b) - (a > b);
}

// "%f" would write the decimal sign of a locale that a library has set.
static const char *in_milliseconds(int64_t nanoseconds) {
    static char text[32];
    long long microseconds = (nanoseconds + 500) / 1000;
    snprintf(text, sizeof text, "%lld.%03lld", microseconds / 1000, microseconds % 1000);
    return text;
}

static void print_share(const BBProfileZone *zone, int64_t frames, int64_t total) {
    fprintf(stderr, "%10s ms %4.0f%%  %s\n", in_milliseconds(zone->counted / frames),
            total ? 100.0 * zone->counted / total : 0, zone->name);
}

static void report(void) {
    bb_lock(&lock);
    close_period(flips < 2);
    int64_t frames = flips < 2 ? 1 : flips - 1, total = 0;
    for (int layer = 0; layer < BB_PROFILE_LAYER_COUNT; layer++) {
        total += layers[layer].counted;
    }
    fputs("profile: ", stderr);
    if (flips) {
        fprintf(stderr, "%.0f ms until the first Flip, then ", loading_time / 1e6);
    }
    if (flips < 2) {
        fprintf(stderr, "%.0f ms until the end\n", total / 1e6);
    } else {
        fprintf(stderr, "%lld frames of %s ms\n", (long long)frames,
                in_milliseconds(total / frames));
    }
    for (int layer = 0; layer < BB_PROFILE_LAYER_COUNT; layer++) {
        print_share(&layers[layer], frames, total);
    }
    fputs("by command, and by function without what it calls:\n", stderr);
    if (sampled.count) {
        qsort(sampled.items, sampled.count, sizeof *sampled.items, slowest_first);
    }
    for (int32_t i = 0; i < sampled.count && i < ZONES_SHOWN && sampled.items[i]->counted; i++) {
        print_share(sampled.items[i], frames, total);
    }
    bb_unlock(&lock);
}

void bb_profile_start(BBProfileZone *main_program) {
    bb_profile_zone = main_program;
    last_sample = bb_now();
    if (!bb_thread_start(keep_sampling)) {
        bb_fail("the profiler's thread did not start");
    }
    bb_profiling = true;
    bb_at_exit(report);
}
