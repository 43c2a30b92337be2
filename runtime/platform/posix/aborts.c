// Lets the renderer try a driver whose failure would otherwise end the program.
#include "blitz/platform/threads.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <unistd.h>

static void (*current_work)(void);
static sem_t over;
static _Thread_local bool is_worker;

// The thread cannot go on or be unwound, so it stays here. Any other abort takes its course.
static void on_abort(int number) {
    (void)number;
    if (!is_worker) {
        return;
    }
    sem_post(&over);
    while (true) {
        pause();
    }
}

static void *run(void *unused) {
    is_worker = true;
    current_work();
    sem_post(&over);
    return unused;
}

void bb_run_until_abort(void (*work)(void)) {
    current_work = work;
    sem_init(&over, 0, 0);
    struct sigaction usual;
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, &usual);
    pthread_t worker;
    if (pthread_create(&worker, NULL, run, NULL) == 0) {
        pthread_detach(worker);
        while (sem_wait(&over) != 0) { // interrupted by a signal
        }
    } else {
        work();
    }
    sigaction(SIGABRT, &usual, NULL);
}
