#include "blitz/settings.h"

#include "blitz/encoding.h"
#include "blitz/paths.h"
#include "blitz/platform/files.h"
#include "blitz/platform/process.h"
#include "blitz/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIRECTPLAY_PORT = 47624, // which old games tell their players to open
};

BBSettings bb_settings;

// An empty variable counts as unset.
static const char *variable(const char *name) {
    const char *value = bb_variable(name);
    return value && *value ? value : NULL;
}

static bool read_switch(const char *name, const char *older_name) {
    const char *value = variable(name) ? variable(name) : variable(older_name);
    return value && strcmp(value, "0") != 0 && !bb_ascii_matches(value, "false", SIZE_MAX) &&
           !bb_ascii_matches(value, "no", SIZE_MAX) && !bb_ascii_matches(value, "off", SIZE_MAX);
}

static int32_t read_count(const char *name, int32_t unset, int32_t most) {
    const char *value = variable(name);
    if (!value) {
        return unset;
    }
    char *end;
    long long count = strtoll(value, &end, 10);
    if (*end || count < 0 || count > most) {
        bb_fail("%s must be a whole number from 0 to %d, not \"%s\"", name, most, value);
    }
    return (int32_t)count;
}

// A copy, which SetEnv cannot change.
static const char *read_text(const char *name) {
    return variable(name) ? strdup(variable(name)) : NULL;
}

// Absolute, so that ChangeDir does not move it.
static const char *read_path(const char *name) {
    const char *value = variable(name);
    if (!value) {
        return NULL;
    }
    char *folder = bb_folder_current();
    if (!folder && !bb_path_root_length(value)) {
        bb_fail("%s is relative to a folder that is gone", name);
    }
    const char *path = bb_path_from(folder, value);
    free(folder);
    return path;
}

void bb_settings_load(void) {
    int64_t budget_mb = read_count("BLITZLLVM_TEXTURE_BUDGET_MB", -1, INT32_MAX);
    int64_t upfront_mb = read_count("BLITZLLVM_TEXTURE_UPFRONT_MB", 64, INT32_MAX);
    bool headless = read_switch("BLITZLLVM_HEADLESS", "BLITZ_HEADLESS");
    bb_settings = (BBSettings){
        .headless = headless,
        .silent = headless,
        .async_load = read_switch("BLITZLLVM_ASYNC_LOAD", "BLITZ_ASYNC_LOAD"),
        .async_save = read_switch("BLITZLLVM_ASYNC_SAVE", "BLITZ_ASYNC_SAVE"),
        .frames = read_count("BLITZLLVM_FRAMES", 0, INT32_MAX),
        .gpu_skinning = read_count("BLITZLLVM_GPU_SKINNING", -1, 1),
        .net_port = read_count("BLITZLLVM_NET_PORT", DIRECTPLAY_PORT, UINT16_MAX),
        .texture_budget = budget_mb < 0 ? -1 : budget_mb << 20,
        .texture_upfront = upfront_mb << 20,
        .screenshot = read_path("BLITZLLVM_SCREENSHOT"),
        .driver = read_text("BLITZLLVM_DRIVER"),
        .keys = read_text("BLITZLLVM_KEYS"),
    };
}
