// The sampling profiler of a --profile build.
//
// The program says where it is by storing a zone before and after each call, and a thread of the
// profiler looks at that now and then. No signal interrupts the program or the drivers.
#ifndef BLITZ_PROFILE_H
#define BLITZ_PROFILE_H

#include "blitz/base.h"

typedef enum BBProfileLayer {
    BB_PROFILE_FUNCTIONS,
    BB_PROFILE_ENGINE,
    BB_PROFILE_HOST,
    BB_PROFILE_GPU,
    BB_PROFILE_SLEEP,
    BB_PROFILE_LAYER_COUNT,
} BBProfileLayer;

// A function or a command. The compiler defines one for each.
typedef struct BBProfileZone {
    const char *name;
    BBProfileLayer layer;
    bool is_listed;
    int64_t recent, counted; // nanoseconds: since the last Flip, and in the frames before
} BBProfileZone;

extern bool bb_profiling;
extern BBProfileZone *volatile bb_profile_zone;
// Set while a command is in the host, waits for the GPU or sleeps; otherwise 0.
extern volatile BBProfileLayer bb_profile_override;

// The report goes to stderr as the program ends.
void bb_profile_start(BBProfileZone *main_program);
void bb_profile_end_frame(void);

#endif
