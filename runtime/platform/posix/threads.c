#include "blitz/platform/threads.h"

#include <pthread.h>

_Static_assert(sizeof(BBLock) >= sizeof(pthread_mutex_t), "a lock has too little room");
_Static_assert(sizeof(BBOnce) >= sizeof(pthread_once_t), "a once has too little room");

void bb_lock(BBLock *lock) {
    pthread_mutex_lock((pthread_mutex_t *)lock);
}

void bb_unlock(BBLock *lock) {
    pthread_mutex_unlock((pthread_mutex_t *)lock);
}

void bb_once(BBOnce *once, void (*function)(void)) {
    pthread_once((pthread_once_t *)once, function);
}

static void *run(void *function) {
    ((void (*)(void))function)();
    return NULL;
}

bool bb_thread_start(void (*function)(void)) {
    pthread_t thread;
    return pthread_create(&thread, NULL, run, function) == 0 && pthread_detach(thread) == 0;
}
