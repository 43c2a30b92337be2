#include "blitz/commands/console.h"

#include "blitz/encoding.h"
#include "blitz/interrupts.h"
#include "blitz/memory.h"
#include "blitz/platform/files.h"
#include "blitz/program.h"
#include "blitz/window_hooks.h"

BBWindowHooks bb_window_hooks;

void bb_idle(void) {
    bb_output_flush();
    bb_interrupts_check();
    if (bb_window_hooks.idle) {
        bb_window_hooks.idle();
    }
}

static void write_bytes(const BBString *text, bool end_line) {
    if (bb_file_write(text->bytes, text->length, stdout) < (size_t)text->length ||
        (end_line && bb_file_write_byte('\n', stdout) == EOF)) {
        bb_output_failed();
        bb_interrupts_check();
    }
}

// A terminal shows UTF-8. A file or a pipe gets the program's own bytes.
static void write_stdout(const BBString *text, bool end_line) {
    static int is_terminal = -1;
    if (is_terminal < 0) {
        is_terminal = bb_file_is_terminal(stdout);
    }
    // A program that declares no encoding may be writing UTF-8 a byte at a time.
    if (!is_terminal || bb_is_ascii(text->bytes, text->length) ||
        (text->length == 1 && !end_line && !bb_encoding_is_declared())) {
        write_bytes(text, end_line);
    } else {
        BBString *shown = bb_string_to_system(text->bytes, text->length);
        write_bytes(shown, end_line);
        bb_string_release(shown);
    }
    if (is_terminal && end_line) { // not every C library buffers by lines
        bb_output_flush();
    }
}

static void draw(BBString *text, bool end_line) {
    if (bb_window_hooks.write) {
        bb_window_hooks.write(text, end_line);
    }
}

static BBString *read_stdin(void) {
    static BB_LIST(char) line;
    line.count = 0;
    for (int byte = 0; byte != '\n' && (byte = bb_read_input_byte()) != EOF;) {
        *BB_LIST_ADD(line) = (char)byte;
    }
    bb_interrupts_obey();
    const char *bytes = line.items;
    int32_t length = line.count;
    while (length > 0 && (bytes[length - 1] == '\n' || bytes[length - 1] == '\r')) {
        length--;
    }
    bool is_converted =
        !bb_is_ascii(bytes, length) && bb_file_is_terminal(stdin) && bb_encoding_is_declared();
    return is_converted ? bb_string_from_system(bytes, length) : bb_string_new(bytes, length);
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
    bb_interrupts_obey();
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
