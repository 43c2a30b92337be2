#pragma once

#include <stdbool.h>
#include <windows.h>

// Whether it is a panic of wgpu. That ends in an abort which no handler gets to see, but it begins
// as an exception.
bool is_panic(const EXCEPTION_RECORD *record);

// Does not return on the thread of bb_run_until_abort.
void stop_if_worker(void);
