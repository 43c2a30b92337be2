#include "screen/hooks.h"

#include "blitz/host.h"
#include "blitz/memory.h"
#include "blitz/screen.h"

typedef void (*Hook)(void);
typedef BB_LIST(Hook) Hooks;

static Hooks mode_change_hooks, resize_hooks, flip_hooks;

static void add_hook(Hooks *hooks, Hook hook) {
    for (int32_t i = 0; i < hooks->count; i++) {
        if (hooks->items[i] == hook) {
            return;
        }
    }
    *BB_LIST_ADD(*hooks) = hook;
}

static void run_hooks(const Hooks *hooks) {
    for (int32_t i = 0; i < hooks->count; i++) {
        hooks->items[i]();
    }
}

void bb_on_mode_change(void (*hook)(void)) {
    add_hook(&mode_change_hooks, hook);
}

void bb_on_resize(void (*hook)(void)) {
    add_hook(&resize_hooks, hook);
}

void bb_on_flip(void (*hook)(void)) {
    add_hook(&flip_hooks, hook);
}

static void advance_movie(void) {
    BB_HOOK(movies, advance_movie)();
}

void bb_play_movie_at_flips(void) {
    bb_on_flip(advance_movie);
}

void screen_run_resize_hooks(void) {
    run_hooks(&resize_hooks);
}

void screen_run_flip_hooks(void) {
    run_hooks(&flip_hooks);
}

void screen_run_mode_change_hooks(void) {
    run_hooks(&mode_change_hooks);
}
