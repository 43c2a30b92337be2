#include "blitz/platform/signals.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

typedef void (*Handler)(int number, siginfo_t *information, void *context);

// The compiler puts Blitz functions in this section. Our part is linked last, and makes it whole
// pages, so that it can be protected alone.
#ifdef __aarch64__
__asm__(".pushsection bbcode, \"ax\"; .balign 65536; .popsection");
#else
__asm__(".pushsection bbcode, \"ax\"; .balign 4096; .popsection");
#endif
extern char __start_bbcode[], __stop_bbcode[];

enum {
    SPARE_STACK_COUNT = 3, // for the trap, for a fault, and for giving up
    STACK_GUARD_SIZE = 1 << 20,
};

static struct {
    void (*report_fault)(const BBFault *);
    BBDiversion (*on_request)(int);
    BBDiversion (*on_tick)(void);
    volatile BBDiversion trap;
    BBFault fault;
    uintptr_t stack_end;
} state;

static void handle(int number, Handler handler) {
    // Without SA_RESTART, so that a read of the terminal is broken off.
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaddset(&action.sa_mask, SIGALRM);
    sigaction(number, &action, NULL);
}

// Unlike SIG_IGN, this is not handed down to what ExecFile starts.
static void do_nothing(int number, siginfo_t *information, void *context) {
    (void)number, (void)information, (void)context;
}

static uintptr_t program_counter(const ucontext_t *context) {
#ifdef __aarch64__
    return context->uc_mcontext.pc;
#else
    return context->uc_mcontext.gregs[REG_RIP];
#endif
}

// The spare stack begins with a copy of the kernel's signal frame, and the diversion seems to
// return into that as a handler would. So unwinders and debuggers still find the broken-off calls.
static void divert(ucontext_t *context, BBDiversion diversion, void *handler_return) {
    static struct SpareStack {
        char room[BB_SPARE_STACK_SIZE];
#ifdef __aarch64__
        _Alignas(16) siginfo_t information;
#else
        _Alignas(16) void *padding; // a function starts 8 bytes off the alignment
        void *return_address;
#endif
        ucontext_t context;
    } stacks[SPARE_STACK_COUNT];
    static atomic_int used;
    if (!diversion) {
        return;
    }
    int index = used++;
    if (index >= SPARE_STACK_COUNT) {
        _exit(1);
    }
    struct SpareStack *stack = &stacks[index];
    stack->context.uc_mcontext = context->uc_mcontext;
#ifdef __aarch64__
    context->uc_mcontext.regs[30] = (uintptr_t)handler_return;
    context->uc_mcontext.sp = (uintptr_t)&stack->information;
    context->uc_mcontext.pc = (uintptr_t)diversion;
#else
    enum {
        DIRECTION_FLAG = 1 << 10
    };
    stack->return_address = handler_return;
    context->uc_mcontext.gregs[REG_RSP] = (greg_t)&stack->return_address;
    context->uc_mcontext.gregs[REG_RIP] = (greg_t)diversion;
    context->uc_mcontext.gregs[REG_EFL] &= ~DIRECTION_FLAG;
#endif
}

static bool is_blitz_code(uintptr_t address) {
    return address >= (uintptr_t)__start_bbcode && address < (uintptr_t)__stop_bbcode;
}

static BBFault describe(int number, const siginfo_t *information, const ucontext_t *context) {
    BBFault fault = {
        .address =
            information->si_code == SI_KERNEL ? UINTPTR_MAX : (uintptr_t)information->si_addr,
        .is_in_blitz_code = is_blitz_code(program_counter(context)),
        .is_on_program_thread = syscall(SYS_gettid) == getpid(),
    };
    bool is_at_stack_end =
        fault.address - (state.stack_end - STACK_GUARD_SIZE) < 2 * STACK_GUARD_SIZE;
    fault.kind = number == SIGABRT  ? BB_FAULT_ABORT
                 : number == SIGFPE ? BB_FAULT_DIVISION
                 : number == SIGILL ? BB_FAULT_INSTRUCTION
                 : is_at_stack_end  ? BB_FAULT_STACK_OVERFLOW
                                    : BB_FAULT_MEMORY;
    return fault;
}

static void report_fault(void) {
    state.report_fault(&state.fault);
}

static void on_fault(int number, siginfo_t *information, void *context) {
    static atomic_flag has_faulted;
    if (number == SIGSEGV && state.trap && is_blitz_code((uintptr_t)information->si_addr)) {
        divert(context, state.trap, __builtin_return_address(0));
    } else if (atomic_flag_test_and_set(&has_faulted)) {
        _exit(1);
    } else {
        state.fault = describe(number, information, context);
        divert(context, report_fault, __builtin_return_address(0));
    }
}

void bb_catch_faults(void (*report)(const BBFault *fault)) {
    static char handler_stack[BB_HANDLER_STACK_SIZE];
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    state.stack_end = (uintptr_t)__builtin_frame_address(0) - stack.rlim_cur;
    state.report_fault = report;
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t index = 0; index < sizeof faults / sizeof *faults; index++) {
        handle(faults[index], on_fault);
    }
}

static void on_request(int number, siginfo_t *information, void *context) {
    (void)information;
    divert(context, state.on_request(number), __builtin_return_address(0));
}

static void on_tick(int number, siginfo_t *information, void *context) {
    (void)number, (void)information;
    divert(context, state.on_tick(), __builtin_return_address(0));
}

static void handle_requests(Handler handler) {
    static const int requests[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t index = 0; index < sizeof requests / sizeof *requests; index++) {
        struct sigaction inherited;
        sigaction(requests[index], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) { // as under nohup
            handle(requests[index], handler);
        }
    }
}

void bb_catch_end_requests(BBDiversion (*request)(int signal), BBDiversion (*tick)(void)) {
    state.on_request = request;
    state.on_tick = tick;
    handle_requests(on_request);
    // The write fails instead.
    handle(SIGPIPE, do_nothing);
    handle(SIGXFSZ, do_nothing);
}

static void set_timer(int32_t milliseconds) {
    struct timeval period = {milliseconds / 1000, milliseconds % 1000 * 1000};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
}

void bb_start_ticks(int32_t milliseconds) {
    handle(SIGALRM, on_tick);
    set_timer(milliseconds);
}

static void protect_blitz_code(int protection) {
    mprotect(__start_bbcode, __stop_bbcode - __start_bbcode, protection);
}

void bb_trap_blitz_code(BBDiversion diversion) {
    state.trap = diversion;
    protect_blitz_code(PROT_READ);
}

void bb_stop_ticks(void) {
    set_timer(0);
    if (state.trap) {
        protect_blitz_code(PROT_READ | PROT_EXEC);
    }
}

void bb_kill_after(int32_t seconds) {
    set_timer(1000 * seconds);
    signal(SIGALRM, SIG_DFL);
}

void bb_die_of(int number) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(128 + number); // the first process of a container is spared by signals
}

static void die(int number, siginfo_t *information, void *context) {
    (void)information, (void)context;
    bb_die_of(number);
}

static void die_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void bb_linger(void) {
    set_timer(0);
    handle_requests(die);
    pthread_atfork(NULL, NULL, die_with_parent); // SDL forks for its dialog
}

void bb_exit_at_once(int status) {
    _exit(status);
}

void bb_survive_breakpoints(void) {
    handle(SIGTRAP, do_nothing);
}

void bb_break_into_debugger(void) {
    bb_survive_breakpoints();
    raise(SIGTRAP);
}

typedef struct Visitor {
    bool (*visit)(uintptr_t, void *);
    void *context;
} Visitor;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *argument) {
    const Visitor *visitor = argument;
    int was_broken_off; // or else the address is the one after a call
    uintptr_t address = _Unwind_GetIPInfo(frame, &was_broken_off);
    bool is_done = visitor->visit(address - !was_broken_off, visitor->context);
    return is_done ? _URC_END_OF_STACK : _URC_NO_REASON;
}

void bb_visit_calls(bool (*visit)(uintptr_t address, void *context), void *context) {
    _Unwind_Backtrace(visit_frame, &(Visitor){visit, context});
}
