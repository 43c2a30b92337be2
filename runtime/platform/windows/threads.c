#include "blitz/platform/threads.h"

#include <process.h>
#include <windows.h>

_Static_assert(sizeof(BBLock) >= sizeof(SRWLOCK), "a lock has too little room");
_Static_assert(sizeof(BBOnce) >= sizeof(INIT_ONCE), "a once has too little room");

void bb_lock(BBLock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void bb_unlock(BBLock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void bb_once(BBOnce *once, void (*function)(void)) {
    BOOL is_first;
    InitOnceBeginInitialize((INIT_ONCE *)once, 0, &is_first, NULL);
    if (is_first) {
        function();
        InitOnceComplete((INIT_ONCE *)once, 0, NULL);
    }
}

static void run(void *function) {
    ((void (*)(void))function)();
}

bool bb_thread_start(void (*function)(void)) {
    return _beginthread(run, 0, (void *)function) != (uintptr_t)-1;
}
