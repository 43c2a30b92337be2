// Lets the renderer try a driver whose failure would otherwise end the program.
#include "aborts.h"

#include "blitz/platform/threads.h"

#define CPP_EXCEPTION 0xE06D7363

enum {
    THROWING_MODULE = 3
};

static void (*current_work)(void);
static HANDLE over;
static _Thread_local bool is_worker;

bool is_panic(const EXCEPTION_RECORD *record) {
    if (record->ExceptionCode != CPP_EXCEPTION || record->NumberParameters <= THROWING_MODULE) {
        return false;
    }
    HMODULE module = (HMODULE)record->ExceptionInformation[THROWING_MODULE];
    return module && GetProcAddress(module, "wgpuCreateInstance");
}

// The thread cannot go on or be unwound, so it stays here.
void stop_if_worker(void) {
    if (is_worker) {
        SetEvent(over);
        Sleep(INFINITE);
    }
}

static void run(void) {
    is_worker = true;
    current_work();
    SetEvent(over);
}

// A driver may send messages to the window, and wait for its thread to take them. user32.dll is
// looked up and not linked, so that console programs start without it.
static void await_worker(void) {
    HMODULE user = GetModuleHandleW(L"user32.dll");
    if (!user) {
        WaitForSingleObject(over, INFINITE);
        return;
    }
    typeof(MsgWaitForMultipleObjects) *wait =
        (void *)GetProcAddress(user, "MsgWaitForMultipleObjects");
    typeof(PeekMessageW) *peek = (void *)GetProcAddress(user, "PeekMessageW");
    while (wait(1, &over, false, INFINITE, QS_SENDMESSAGE) == WAIT_OBJECT_0 + 1) {
        peek(&(MSG){0}, NULL, 0, 0, PM_NOREMOVE | PM_QS_SENDMESSAGE);
    }
}

void bb_run_until_abort(void (*work)(void)) {
    current_work = work;
    over = over ? over : CreateEventW(NULL, false, false, NULL);
    if (bb_thread_start(run)) {
        await_worker();
    } else {
        work();
    }
}
