// Checks on the arguments of the scene's commands.
#ifndef SCENE_ARGUMENTS_H
#define SCENE_ARGUMENTS_H

#include "blitz/entity.h"
#include "blitz/program.h"

#define BRUSH(handle) ((BBBrush *)bb_resolve(handle, BB_KIND_BRUSH, __func__))
#define SURFACE(handle) ((BBSurface *)bb_resolve(handle, BB_KIND_SURFACE, __func__))

#define REQUIRE_RANGE(what, value, low, high) require_range(what, value, low, high, __func__)

static inline void require_range(const char *what, int32_t value, int32_t low, int32_t high,
                                 const char *command) {
    if (value < low || value > high) {
        bb_fail_in(command, "%s must be from %d to %d, not %d", what, low, high, value);
    }
}

#define EXPECT_RANGE(what, value, low, high) expect_range(what, value, low, high, __func__)

// For a range that Blitz3D survives leaving.
static inline void expect_range(const char *what, int32_t value, int32_t low, int32_t high,
                                const char *command) {
    if (value < low || value > high) {
        bb_slip_in(command, "%s should be from %d to %d, not %d", what, low, high, value);
    }
}

#endif
