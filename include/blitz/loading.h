// Asynchronous loading as C sees it: a handle is pending until the host has finished its load.
// handles.h has the one place that waits for it.
#ifndef BLITZ_LOADING_H
#define BLITZ_LOADING_H

#include "blitz/base.h"

// For the host: makes a new handle pending.
void bb_loading_begin(BBHandle handle);
// For a command that is about to change the texture filters: waits until every model that is
// loading has chosen its textures' flags.
void bb_loading_choose_textures(void);
// For a command whose result depends on every load.
void bb_loading_settle(void);

// Waits for a load, and stops the program if it has failed.
BB_PYTHON void bb_finish_load(BBHandle handle);
// Does the same if that needs no waiting. Returns whether the load is finished.
BB_PYTHON bool bb_poll_load(BBHandle handle);
BB_PYTHON void bb_cancel_load(BBHandle handle);
// Spends a frame's share of time on loads that need no waiting. Returns whether any are left.
BB_PYTHON bool bb_advance_loads(void);
BB_PYTHON void bb_choose_textures(void);
BB_PYTHON void bb_settle_loads(void);

#endif
