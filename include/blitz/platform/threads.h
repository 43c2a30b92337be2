// Threads and locks.
#ifndef BLITZ_PLATFORM_THREADS_H
#define BLITZ_PLATFORM_THREADS_H

#include "blitz/base.h"

#ifndef BB_CFFI

// Each has room for the system's own, and is ready when it is all zeros.
typedef struct BBLock {
    uint64_t room[8];
} BBLock;
typedef struct BBOnce {
    uint64_t room[2];
} BBOnce;

void bb_lock(BBLock *lock);
void bb_unlock(BBLock *lock);
// Returns once `function` has run, on this thread or on the first that got here.
void bb_once(BBOnce *once, void (*function)(void));
// Nobody waits for the thread to end.
bool bb_thread_start(void (*function)(void));

#endif

// Runs `work` on a thread of its own, and returns when that has either finished or called abort,
// which stops only that thread. wgpu aborts when a driver fails.
void bb_run_until_abort(void (*work)(void));

#endif
