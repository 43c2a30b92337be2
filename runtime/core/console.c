#include "blitz/commands/console.h"

#include "blitz/encoding.h"
#include "blitz/interrupts.h"
#include "blitz/program.h"
#include "blitz/window_hooks.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

BBWindowHooks bb_window_hooks;

void bb_idle(void) {
    bb_output_flush();
    bb_interrupts_heed();
    if (bb_window_hooks.idle) {
        bb_window_hooks.idle();
    }
}

static void write_bytes(const BBString *text, bool end_line) {
    if (fwrite_unlocked(text->bytes, 1, text->length, stdout) < (size_t)text->length ||
        (end_line && putc_unlocked('\n', stdout) == EOF)) {
        bb_output_failed();
        bb_interrupts_heed();
    }
}

// A terminal shows UTF-8. A file or a pipe gets the program's own bytes.
static void write_stdout(const BBString *text, bool end_line) {
    static int is_terminal = -1;
    if (is_terminal < 0) {
        is_terminal = isatty(STDOUT_FILENO);
    }
    // A program that declares no encoding may be writing UTF-8 a byte at a time.
    if (!is_terminal || bb_is_ascii(text->bytes, text->length) ||
        (text->length == 1 && !end_line && !bb_encoding_is_declared())) {
        write_bytes(text, end_line);
        return;
    }
    BBString *shown = bb_string_to_system(text->bytes, text->length);
    write_bytes(shown, end_line);
    bb_string_release(shown);
}

static void draw(BBString *text, bool end_line) {
    if (bb_window_hooks.write) {
        bb_window_hooks.write(text, end_line);
    }
}

static BBString *read_stdin(void) {
    char *bytes = NULL;
    size_t capacity = 0;
    ssize_t length = getline(&bytes, &capacity, stdin);
    bb_interrupts_heed();
    while (length > 0 && (bytes[length - 1] == '\n' || bytes[length - 1] == '\r')) {
        length--;
    }
    length = length > 0 ? length : 0;
    bool is_converted =
        !bb_is_ascii(bytes, length) && isatty(STDIN_FILENO) && bb_encoding_is_declared();
    BBString *line =
        is_converted ? bb_string_from_system(bytes, length) : bb_string_new(bytes, (int32_t)length);
    free(bytes);
    return line;
}

void bb_Write(BBString *string) {
    write_stdout(string, false);
    draw(string, false);
}

void bb_Print(BBString *string) {
    write_stdout(string, true);
    draw(string, true);
}

BBString *bb_Input(BBString *prompt) {
    bb_Write(prompt);
    bb_output_flush();
    bb_interrupts_heed();
    BBString *line;
    if (bb_window_hooks.read_line) {
        line = bb_window_hooks.read_line();
        write_stdout(line, true);
    } else {
        line = read_stdin();
        draw(line, true);
    }
    return line;
}

void bb_Locate(BBInt x, BBInt y) {
    if (bb_window_hooks.locate) {
        bb_window_hooks.locate(x, y);
    }
}
