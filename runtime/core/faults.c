#include "faults.h"

#include "blitz/profile.h"
#include "blitz/program.h"
#include "blitz/values.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

// The exit hooks run on this stack, and they may run Python.
static char handler_stack[4 << 20];
static uintptr_t stack_top, stack_size;

static bool is_within(uintptr_t address, uintptr_t centre, uintptr_t distance) {
    return address - (centre - distance) < 2 * distance;
}

// Returns what a fault means if generated code explains it, and then the runtime is still sound.
static const char *explain(uintptr_t address) {
    // Fields are reached through a pointer that is NULL when there is no object. An executable
    // that is position-independent has nothing in its first gigabytes.
    if (is_within(address, 0, 1U << 28)) {
        return "Memory access violation: an object does not exist (it is Null, or was deleted)";
    }
    if (is_within(address, (uintptr_t)BB_ARRAY_UNSET, 1U << 30)) {
        return "Memory access violation: an array is used before its Dim has run";
    }
    return is_within(address, stack_top - stack_size, 1U << 20) ? "Stack overflow" : NULL;
}

static void on_fault(int number, siginfo_t *information, void *context) {
    (void)context;
    static volatile sig_atomic_t faulted;
    bool is_first = !faulted;
    faulted = true;
    const char *message = number == SIGSEGV && information->si_code != SI_KERNEL
                              ? explain((uintptr_t)information->si_addr)
                              : NULL;
    if (message && is_first && gettid() == getpid()) {
        bb_fail("%s", message);
    }
    if (is_first) {
        bb_report_error(number == SIGFPE ? "Integer divide by zero" : "Memory access violation");
    }
    fflush(stdout);
    _exit(1);
}

// wgpu aborts if the driver fails while it submits, waits or presents. Any other abort takes its
// course when this returns.
static void on_abort(int number) {
    (void)number;
    if (bb_profile_detour == BB_PROFILE_CARD) {
        bb_display_lost = true;
        bb_fail("the graphics device or the display was lost");
    }
}

void bb_faults_catch(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    stack_top = (uintptr_t)__builtin_frame_address(0);
    stack_size = limit.rlim_cur;

    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    sigaction(SIGFPE, &action, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = SA_RESETHAND}, NULL);
}
