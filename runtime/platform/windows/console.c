#include "console.h"

#include "wide.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

enum {
    OUTPUT_BUFFER_SIZE = 1 << 14,
    LONGEST_TYPED_LINE = 4096,
    END_OF_FILE_KEY = 26,      // Ctrl+Z
    CTRL_C_MILLISECONDS = 100, // the read is broken off before the handler's thread has started
};

static UINT earlier_code_page;

static bool is_open(FILE *stream) {
    int descriptor = _fileno(stream);
    return descriptor >= 0 && GetFileType((HANDLE)_get_osfhandle(descriptor)) != FILE_TYPE_UNKNOWN;
}

// A graphical program has no console, and no streams unless they are redirected. It joins the
// console that it was started from, if any, to write there and to hear of Ctrl-C.
void console_open(void) {
    bool has_output = is_open(stdout), has_errors = is_open(stderr);
    if (!is_open(stdin)) {
        freopen("NUL", "r", stdin);
    }
    bool is_attached = AttachConsole(ATTACH_PARENT_PROCESS);
    if (!has_output) {
        freopen(is_attached ? "CONOUT$" : "NUL", "w+", stdout);
    }
    if (!has_errors) {
        freopen(is_attached ? "CONOUT$" : "NUL", "w+", stderr);
    }
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stdout, NULL, _IOFBF, OUTPUT_BUFFER_SIZE);
    setvbuf(stderr, NULL, _IONBF, 0);
    if (bb_file_is_terminal(stdout) || bb_file_is_terminal(stderr)) {
        earlier_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
    }
}

void console_restore(void) {
    if (earlier_code_page) {
        SetConsoleOutputCP(earlier_code_page);
    }
}

// Read as bytes, a console loses all that is not in its code page.
static char *read_typed_line(void) {
    wchar_t typed[LONGEST_TYPED_LINE + 1];
    DWORD length = 0;
    SetLastError(ERROR_SUCCESS);
    ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), typed, LONGEST_TYPED_LINE, &length, NULL);
    if (!length && GetLastError() == ERROR_OPERATION_ABORTED) {
        Sleep(CTRL_C_MILLISECONDS);
    }
    typed[length && typed[0] == END_OF_FILE_KEY ? 0 : length] = L'\0';
    return narrow(typed);
}

int bb_read_input_byte(void) {
    static char *line, *rest;
    static int is_typed = -1;
    if (is_typed < 0) {
        is_typed = bb_file_is_terminal(stdin);
    }
    if (!is_typed) {
        return bb_file_read_byte(stdin);
    }
    if (!rest || !*rest) {
        free(line);
        rest = line = read_typed_line();
    }
    return *rest ? (uint8_t)*rest++ : EOF;
}
