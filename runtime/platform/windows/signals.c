// Faults arrive as exceptions, and requests to end on a thread that the console starts.
#include "blitz/platform/signals.h"

#include "aborts.h"
#include "blitz/platform/threads.h"
#include "console.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <windows.h>

enum {
    KILLED = 9, // SIGKILL
};

// Calls that are active, and the end of the stack that they are on.
typedef struct Calls {
    const CONTEXT *innermost;
    DWORD64 stack_top;
} Calls;

static struct {
    void (*report_fault)(const BBFault *);
    BBDiversion (*on_request)(int);
    BBDiversion (*on_tick)(void);
    volatile BBDiversion trap;
    BBFault fault;
    DWORD program_thread;
    char *code;
    size_t code_size;
    atomic_int tick_milliseconds; // 0 while there are no ticks
    _Atomic ULONGLONG deadline;   // 0 while there is none
    atomic_bool lingers;
} state;

static _Thread_local Calls broken_off;
static _Thread_local BBDiversion pending;
static _Thread_local void *spare_fiber;

static DWORD64 stack_top(void) {
    return (DWORD64)((NT_TIB *)NtCurrentTeb())->StackBase;
}

static void WINAPI run_pending(void *unused) {
    (void)unused;
    pending();
}

// A fiber is a spare stack for the same thread, which keeps its Python state.
static void prepare_fiber(void) {
    ConvertThreadToFiber(NULL);
    spare_fiber = CreateFiberEx(0, BB_SPARE_STACK_SIZE, 0, run_pending, NULL);
}

static BB_NORETURN void divert(const CONTEXT *context, BBDiversion diversion) {
    if (!spare_fiber || pending) {
        prepare_fiber();
    }
    broken_off = (Calls){context, stack_top()};
    pending = diversion;
    if (spare_fiber) {
        SwitchToFiber(spare_fiber);
    }
    bb_exit_at_once(1);
}

// The compiler puts Blitz functions in a section of their own, which takes whole pages.
static void find_blitz_code(void) {
    char *image = (char *)GetModuleHandleW(NULL);
    IMAGE_NT_HEADERS *headers = (void *)(image + ((IMAGE_DOS_HEADER *)image)->e_lfanew);
    const IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(headers);
    for (int index = 0; index < headers->FileHeader.NumberOfSections; index++) {
        if (strncmp((const char *)sections[index].Name, "bbcode", IMAGE_SIZEOF_SHORT_NAME) == 0) {
            state.code = image + sections[index].VirtualAddress;
            state.code_size = sections[index].Misc.VirtualSize;
        }
    }
}

static bool is_blitz_code(uintptr_t address) {
    return address - (uintptr_t)state.code < state.code_size;
}

static BBFaultKind kind_of(DWORD exception) {
    switch (exception) {
    case EXCEPTION_STACK_OVERFLOW:
        return BB_FAULT_STACK_OVERFLOW;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
        return BB_FAULT_DIVISION;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION:
        return BB_FAULT_INSTRUCTION;
    default:
        return BB_FAULT_MEMORY;
    }
}

static void report_fault(void) {
    state.report_fault(&state.fault);
}

static BB_NORETURN void take_fault(BBFaultKind kind, uintptr_t address, const CONTEXT *context) {
    static atomic_flag has_faulted;
    if (atomic_flag_test_and_set(&has_faulted)) {
        bb_exit_at_once(1);
    }
    state.fault = (BBFault){kind, address, is_blitz_code(context->Rip),
                            GetCurrentThreadId() == state.program_thread};
    divert(context, report_fault);
}

// Only after every library has had its turn: drivers cause faults that they handle themselves.
static LONG WINAPI on_unhandled(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    bool has_address = record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION;
    take_fault(kind_of(record->ExceptionCode),
               has_address ? record->ExceptionInformation[1] : UINTPTR_MAX,
               exception->ContextRecord);
}

static void on_abort(int number) {
    (void)number;
    stop_if_worker();
    CONTEXT context;
    RtlCaptureContext(&context);
    take_fault(BB_FAULT_ABORT, UINTPTR_MAX, &context);
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    CONTEXT *context = exception->ContextRecord;
    if (is_blitz_code((uintptr_t)record->ExceptionAddress)) {
        if (record->ExceptionCode == EXCEPTION_BREAKPOINT) { // Stop, with no debugger
            context->Rip = (DWORD64)record->ExceptionAddress + 1;
            return EXCEPTION_CONTINUE_EXECUTION;
        }
        if (state.trap) {
            divert(context, state.trap);
        }
        return on_unhandled(exception);
    }
    if (is_panic(record)) {
        stop_if_worker();
        take_fault(BB_FAULT_ABORT, UINTPTR_MAX, context);
    }
    bool has_overflowed = record->ExceptionCode == EXCEPTION_STACK_OVERFLOW;
    return has_overflowed ? on_unhandled(exception) : EXCEPTION_CONTINUE_SEARCH;
}

static void keep_stack_for_handler(void) {
    SetThreadStackGuarantee(&(ULONG){BB_HANDLER_STACK_SIZE});
    // Wine heeds that only if the guard page is above it. On Windows this is not committed yet, and
    // the call does nothing.
    ULONG_PTR bottom, top;
    GetCurrentThreadStackLimits(&bottom, &top);
    VirtualProtect((char *)bottom + 2 * BB_HANDLER_STACK_SIZE, 1, PAGE_READWRITE | PAGE_GUARD,
                   &(DWORD){0});
}

void bb_catch_faults(void (*report)(const BBFault *fault)) {
    state.report_fault = report;
    state.program_thread = GetCurrentThreadId();
    find_blitz_code();
    prepare_fiber(); // a stack that has overflowed has no room for that
    keep_stack_for_handler();
    AddVectoredExceptionHandler(false, on_exception);
    SetUnhandledExceptionFilter(on_unhandled);
    signal(SIGABRT, on_abort);
}

static void run_if_any(BBDiversion diversion) {
    if (diversion) {
        diversion();
    }
}

static BOOL WINAPI on_console_event(DWORD event) {
    bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    int number = is_key ? SIGINT : SIGTERM;
    if (state.lingers) {
        bb_die_of(number);
    }
    run_if_any(state.on_request(number));
    if (!is_key) {
        Sleep(INFINITE); // Windows ends the process as soon as this returns
    }
    return true;
}

void bb_catch_end_requests(BBDiversion (*request)(int signal), BBDiversion (*tick)(void)) {
    state.on_request = request;
    state.on_tick = tick;
    signal(SIGINT, SIG_IGN); // or Python would find it free, and its handler would go before ours
    SetConsoleCtrlHandler(on_console_event, true);
}

static void keep_ticking(void) {
    for (Sleep(state.tick_milliseconds); state.tick_milliseconds; Sleep(state.tick_milliseconds)) {
        CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL);
        run_if_any(state.on_tick());
    }
}

void bb_start_ticks(int32_t milliseconds) {
    state.tick_milliseconds = milliseconds;
    bb_thread_start(keep_ticking);
}

static void protect_blitz_code(DWORD protection) {
    VirtualProtect(state.code, state.code_size, protection, &(DWORD){0});
}

void bb_trap_blitz_code(BBDiversion diversion) {
    state.trap = diversion;
    protect_blitz_code(PAGE_READONLY);
}

void bb_stop_ticks(void) {
    state.tick_milliseconds = 0;
    if (state.trap) {
        protect_blitz_code(PAGE_EXECUTE_READ);
    }
}

static void await_deadline(void) {
    for (ULONGLONG deadline; (deadline = state.deadline); Sleep(100)) {
        if (GetTickCount64() >= deadline) {
            bb_die_of(KILLED);
        }
    }
}

void bb_kill_after(int32_t seconds) {
    state.tick_milliseconds = 0;
    state.deadline = GetTickCount64() + 1000 * seconds;
    bb_thread_start(await_deadline);
}

void bb_die_of(int number) {
    bb_exit_at_once(number == SIGINT ? (int)STATUS_CONTROL_C_EXIT : 128 + number);
}

void bb_linger(void) {
    state.tick_milliseconds = 0;
    state.deadline = 0;
    state.lingers = true;
}

void bb_exit_at_once(int status) {
    console_restore();
    TerminateProcess(GetCurrentProcess(), status);
    __builtin_unreachable();
}

// on_exception always steps over them.
void bb_survive_breakpoints(void) {
}

void bb_break_into_debugger(void) {
    if (IsDebuggerPresent()) {
        DebugBreak();
    }
}

static void return_from_call(CONTEXT *context) {
    DWORD64 image;
    RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(context->Rip, &image, NULL);
    if (function) {
        RtlVirtualUnwind(UNW_FLAG_NHANDLER, image, context->Rip, function, context, &(void *){NULL},
                         &(DWORD64){0}, NULL);
    } else { // one that keeps nothing on the stack
        context->Rip = *(DWORD64 *)context->Rsp;
        context->Rsp += sizeof context->Rip;
    }
}

static bool visit_each(Calls calls, bool (*visit)(uintptr_t, void *), void *context) {
    CONTEXT call = *calls.innermost;
    // Outer calls are at the address after them.
    for (int is_outer = 0; call.Rsp < calls.stack_top; is_outer = 1) {
        if (visit(call.Rip - is_outer, context)) {
            return true;
        }
        return_from_call(&call);
    }
    return false;
}

void bb_visit_calls(bool (*visit)(uintptr_t address, void *context), void *context) {
    CONTEXT here;
    RtlCaptureContext(&here);
    if (!visit_each((Calls){&here, stack_top()}, visit, context) && broken_off.innermost) {
        visit_each(broken_off, visit, context);
    }
}
