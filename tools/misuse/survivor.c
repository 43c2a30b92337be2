// A userlib that lets one process make thousands of calls that would each end it.
#include "blitz/handles.h"
#include "blitz/program.h"
#include "blitz/values.h"

#include <dlfcn.h>
#include <net/if.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    MEMORY_CAP = 1536 << 20,
    CPU_SECONDS_PER_STEP = 20,
};

// The hook never returns: the program starts again on top of the call that failed, as a longjmp
// must not cross Python's frames.
static void carry_on(void) {
    bb_at_exit(carry_on);
    bb_main();
}

// A new network namespace has its loopback switched off.
static void switch_loopback_on(void) {
    struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    int control = socket(AF_INET, SOCK_DGRAM, 0);
    ioctl(control, SIOCSIFFLAGS, &request);
    close(control);
}

// Call it once the host has started, so that this exit hook comes first.
void Prepare(void) {
    switch_loopback_on();
    freopen("/dev/null", "r", stdin); // Input must not take the orders
    // AddressSanitizer reserves terabytes, and has a cap among its own options.
    if (!dlsym(NULL, "__asan_init")) {
        setrlimit(RLIMIT_DATA, &(struct rlimit){MEMORY_CAP, MEMORY_CAP});
    }
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    bb_at_exit(carry_on);
}

// Ends what a step has written to stderr, and gives the next one its time.
void Answer(void) {
    fputc('\0', stderr);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = CPU_SECONDS_PER_STEP}, NULL);
}

BBHandle NextHandle(BBHandle previous, BBKind kind) {
    return bb_handle_next(previous, kind);
}
