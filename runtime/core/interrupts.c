#include "blitz/interrupts.h"

#include "blitz/platform/clock.h"
#include "blitz/platform/signals.h"
#include "blitz/program.h"
#include "saves.h"

#include <errno.h>
#include <stdatomic.h>

// In milliseconds after the first request.
enum {
    TICK = 25,
    // A program that has reached no safe point by then is trapped in its own code.
    GRACE = 250,
    // `timeout` and terminals send one signal by two routes. A later one is the user's insistence.
    INSISTENCE = 1000,
    // A save may take several files. After this none is begun, since it might not be finished.
    BETWEEN_FILES = 1500,
    SAVE_PATIENCE = 3000,
    // It is stuck in a library.
    PATIENCE = 5000,
};

static struct {
    _Atomic int64_t time;
    volatile int status;
    atomic_flag is_given_up;
} request;

volatile bool bb_interrupted;

static int64_t waited(void) {
    return (bb_now() - request.time) / BB_MILLISECOND;
}

static bool may_finish_save(void) {
    return waited() < SAVE_PATIENCE && saves_in_progress();
}

static void abandon(void) {
    bb_abandon(request.status);
}

static BBDiversion give_up(void) {
    return atomic_flag_test_and_set(&request.is_given_up) ? NULL : abandon;
}

static void stop(void) {
    bb_stop(request.status);
}

static BBDiversion on_tick(void) {
    if (bb_is_ending) {
        return NULL;
    }
    if (waited() >= GRACE && !may_finish_save()) {
        bb_trap_blitz_code(stop);
    }
    return waited() > PATIENCE ? give_up() : NULL;
}

// Returns whether it is the first.
static bool ask_to_end(int status) {
    if (!atomic_compare_exchange_strong(&request.time, &(int64_t){0}, bb_now())) {
        return false;
    }
    request.status = status;
    bb_interrupted = true;
    if (!bb_is_ending) {
        bb_start_ticks(TICK);
    }
    return true;
}

static BBDiversion on_signal(int number) {
    if (ask_to_end(-number) || waited() < INSISTENCE) {
        return NULL;
    }
    request.status = -number;
    BBDiversion diversion = bb_is_ending ? NULL : give_up();
    if (!diversion) {
        bb_die_of(number);
    }
    return diversion;
}

void bb_interrupts_catch(void) {
    bb_catch_end_requests(on_signal, on_tick);
}

void bb_interrupts_close_window(void) {
    ask_to_end(0);
    bb_interrupts_check();
}

void bb_interrupts_check(void) {
    if (bb_output_error == EPIPE && !bb_interrupted) {
        ask_to_end(-BB_BROKEN_PIPE);
    }
    if (bb_interrupted && !may_finish_save()) {
        bb_interrupts_obey();
    }
}

void bb_interrupts_check_before_file(void) {
    if (bb_interrupted && waited() >= BETWEEN_FILES) {
        bb_interrupts_check();
    }
}

void bb_interrupts_obey(void) {
    if (bb_interrupted && !bb_is_ending) {
        stop();
    }
}
