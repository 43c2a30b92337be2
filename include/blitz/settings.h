// The BLITZLLVM_ variables, read once before the program's first statement.
#ifndef BLITZ_SETTINGS_H
#define BLITZ_SETTINGS_H

#include "blitz/base.h"

typedef struct BBSettings {
    bool headless; // asked for by the variable, or for want of a display
    bool silent;   // no sound device is to be opened
    bool async_load;
    bool async_save;
    int32_t frames;          // 0: no limit
    int32_t gpu_skinning;    // 0: never; 1: always; -1: where it is faster
    int32_t net_port;        // of network games
    int64_t texture_budget;  // bytes; -1: the GPU's own
    int64_t texture_upfront; // bytes of textures, beyond which decoding may wait
    const char *screenshot;  // an absolute path, or NULL
    const char *driver;      // a part of the name of the graphics driver to use, or NULL
    const char *keys;        // or NULL
} BBSettings;

extern BBSettings bb_settings;

// Stops the program if a variable makes no sense.
void bb_settings_load(void);
// Keeps the arguments for CommandLine. Like bb_settings_load, it is called by main.
void bb_set_command_line(int argc, char **argv);

#endif
