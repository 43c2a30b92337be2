#include "blitz/platform/clock.h"

#include <windows.h>

enum {
    TIMER_UNIT = 100, // nanoseconds
};

int64_t bb_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * BB_SECOND +
           count.QuadPart % rate.QuadPart * BB_SECOND / rate.QuadPart;
}

int64_t bb_coarse_now(void) {
    return (int64_t)GetTickCount64() * BB_MILLISECOND;
}

// Sleep wakes only every 16 ms. So does the plain timer, which is all that Windows had before 2018.
static HANDLE create_timer(void) {
    HANDLE precise =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    return precise ? precise : CreateWaitableTimerW(NULL, FALSE, NULL);
}

void bb_thread_sleep_until(int64_t time) {
    static _Thread_local HANDLE timer;
    int64_t rest = time - bb_now();
    if (rest > 0) {
        timer = timer ? timer : create_timer();
        LARGE_INTEGER from_now = {.QuadPart = -(rest + TIMER_UNIT - 1) / TIMER_UNIT};
        SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE);
        WaitForSingleObject(timer, INFINITE);
    }
}
