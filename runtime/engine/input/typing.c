#include "blitz/commands/typing.h"

#include "blitz/encoding.h"
#include "blitz/host.h"
#include "blitz/program.h"
#include "blitz/typing.h"
#include "blitz/window.h"
#include "canvas/rect.h"
#include "devices/key_script.h"
#include "devices/keyboard.h"
#include "window/show.h"

#include <string.h>

static BBString *private_clipboard; // for a program without a window

// A later byte of a character may look like a first one, so this counts from the start.
static int32_t start_of_last_character(const char *bytes, int32_t length) {
    int32_t start = 0;
    for (int32_t next = 0; next < length;) {
        start = next;
        next += bb_character_at(bytes + next, length - next).length;
    }
    return start;
}

BBString *bb_TextInput(BBString *text) {
    keyboard_expect_text();
    key_script_listen();
    show_listen();
    Queue *typed = bb_is_tss ? &bb_keyboard.typed_again : &bb_keyboard.typed;
    if (!queue_count(typed)) {
        return bb_string_retain(text);
    }
    BBString *edited = bb_string_allocate((int64_t)text->length + queue_count(typed));
    int32_t length = text->length;
    memcpy(edited->bytes, text->bytes, length);
    for (BBInt key; (key = queue_take(typed));) {
        if (key == BB_KEY_BACKSPACE) {
            length = start_of_last_character(edited->bytes, length);
        } else if (key == KEY_CLEAR) {
            length = 0;
        } else if (key >= ' ') {
            edited->bytes[length++] = (char)key;
        }
    }
    edited->length = length;
    edited->bytes[length] = 0;
    return edited;
}

BBString *bb_TextComposition(void) {
    show_listen();
    return bb_string_retain(keyboard_composition());
}

void bb_TextInputArea(BBInt x, BBInt y, BBInt width, BBInt height) {
    if (width < 0 || height < 0) {
        BB_FAIL("the size must not be negative, but is %d x %d", width, height);
    }
    if (show_open_window()) {
        keyboard_place_input_method(rect_at(x, y, width, height));
    }
}

BBString *bb_GetClipboardContents(void) {
    if (show_listen()) {
        return BB_HOOK(typing, read_clipboard)();
    }
    return bb_string_retain(private_clipboard ? private_clipboard : &bb_string_empty);
}

void bb_SetClipboardContents(BBString *contents) {
    if (show_listen()) {
        BB_HOOK(typing, write_clipboard)(contents);
    } else {
        bb_string_release(private_clipboard);
        private_clipboard = bb_string_retain(contents);
    }
}
