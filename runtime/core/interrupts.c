// A program is left a moment to reach a Flip or a wait, so that a file which it is writing gets
// finished. After that a timer looks for an instant when it is outside every library.
#include "blitz/interrupts.h"

#include "blitz/clock.h"
#include "blitz/program.h"

#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

// In microseconds after the first signal.
enum {
    TICK = 1000,
    GRACE = 250000,
    // `timeout` and terminals send one signal by two routes. A later one is the user's insistence.
    INSISTENCE = 1000000,
    PATIENCE = 5000000,
};

extern const char __executable_start[], etext[]; // from the linker

volatile int bb_interrupt;
static volatile bool is_ending;
static volatile int64_t interrupted_at;

static int64_t now(void) {
    return bb_now() / 1000;
}

// Without SA_RESTART, so that a read of the terminal is broken off.
static void handle(int number, void (*handler)(int, siginfo_t *, void *)) {
    sigaction(number, &(struct sigaction){.sa_sigaction = handler, .sa_flags = SA_SIGINFO}, NULL);
}

// There it holds no lock of the C library's, of Python's or of a driver's.
static bool is_in_own_code(const ucontext_t *context) {
#ifdef __aarch64__
    const char *place = (const char *)context->uc_mcontext.pc;
#else
    const char *place = (const char *)context->uc_mcontext.gregs[REG_RIP];
#endif
    return gettid() == getpid() && place >= __executable_start && place < etext;
}

static void on_tick(int number, siginfo_t *information, void *context) {
    (void)number, (void)information;
    if (is_in_own_code(context)) {
        bb_interrupts_heed();
    } else if (bb_interrupt && now() - interrupted_at > PATIENCE) {
        fflush(NULL);
        bb_die_of(bb_interrupt);
    }
}

static void on_interrupt(int number, siginfo_t *information, void *context) {
    (void)information, (void)context;
    if (interrupted_at) {
        if (now() - interrupted_at > INSISTENCE) {
            bb_die_of(number);
        }
        return;
    }
    interrupted_at = now();
    if (!is_ending) {
        bb_interrupt = number;
        handle(SIGALRM, on_tick);
        setitimer(ITIMER_REAL, &(struct itimerval){{0, TICK}, {0, GRACE}}, NULL);
    }
}

// Unlike SIG_IGN, this is not handed down to what ExecFile starts.
static void let_write_fail(int number, siginfo_t *information, void *context) {
    (void)number, (void)information, (void)context;
}

void bb_interrupts_catch(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        struct sigaction inherited;
        sigaction(numbers[index], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) { // as under nohup
            handle(numbers[index], on_interrupt);
        }
    }
    handle(SIGPIPE, let_write_fail);
    handle(SIGXFSZ, let_write_fail);
}

void bb_interrupts_heed(void) {
    if (bb_interrupt && !is_ending) {
        bb_exit(-bb_interrupt);
    }
}

void bb_interrupts_stop(void) {
    is_ending = true;
    bb_interrupt = 0;
    if (interrupted_at) {
        setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    }
}

void bb_die_of(int signal_number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    signal(signal_number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(signal_number);
    _exit(128 + signal_number); // the first process of a container is spared by signals
}
