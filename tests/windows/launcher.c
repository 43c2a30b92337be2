// Starts program.exe as Explorer would, with no console and no standard handles, and prints all 32
// bits of its exit status. Wine itself passes on only the lowest eight.
#include <stdio.h>
#include <windows.h>

int main(void) {
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(L"program.exe", NULL, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                        &startup, &process)) {
        return 1;
    }
    DWORD status;
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, &status);
    printf("%lX", status);
    return 0;
}
