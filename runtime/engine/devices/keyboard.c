#include "devices/keyboard.h"

#include "blitz/host.h"
#include "blitz/program.h"
#include "blitz/typing.h"
#include "blitz/window.h"

#include <string.h>

enum {
    LEFT_CTRL = 29,
    RIGHT_CTRL = 157,
};

static const uint8_t EDITING_KEYS[BUTTON_COUNT] = {
    [1] = BB_KEY_ESCAPE,      [14] = BB_KEY_BACKSPACE, [15] = BB_KEY_TAB,
    [28] = BB_KEY_RETURN,     [156] = BB_KEY_RETURN,   [199] = BB_KEY_HOME,
    [200] = BB_KEY_UP,        [201] = BB_KEY_PAGE_UP,  [203] = BB_KEY_LEFT,
    [205] = BB_KEY_RIGHT,     [207] = BB_KEY_END,      [208] = BB_KEY_DOWN,
    [209] = BB_KEY_PAGE_DOWN, [210] = BB_KEY_INSERT,   [211] = BB_KEY_DELETE,
};

Keyboard bb_keyboard;

void keyboard_reset(void) {
    buttons_reset(&bb_keyboard.keys);
    bb_keyboard.typed = bb_keyboard.typed_again = (Queue){0};
}

void keyboard_expect_text(void) {
    bb_keyboard.text_frames = 2;
}

void keyboard_next_frame(void) {
    bb_keyboard.text_frames -= bb_keyboard.text_frames > 0;
}

BBString *keyboard_composition(void) {
    return bb_keyboard.composition ? bb_keyboard.composition : &bb_string_empty;
}

void keyboard_place_input_method(BBRect area) {
    static BBRect placed;
    if (memcmp(&area, &placed, sizeof area)) {
        placed = area;
        BB_HOOK(typing, place_input_method)(&area);
    }
}

static bool clears_text(int32_t key) {
    const bool *held = bb_keyboard.keys.held;
    return key == BB_KEY_BACKSPACE && (held[LEFT_CTRL] || held[RIGHT_CTRL]) &&
           bb_keyboard.text_frames && !bb_keyboard.edits_line;
}

void bb_report_key(int32_t scan_code, bool down, bool repeated) {
    bb_keyboard.repeating = repeated;
    if (!repeated) {
        buttons_set(&bb_keyboard.keys, scan_code, down);
    }
    int32_t key = EDITING_KEYS[scan_code];
    if (down && key) {
        bb_report_typing(clears_text(key) ? KEY_CLEAR : key);
    }
}

void bb_report_typing(int32_t byte) {
    bb_report_text(&(char){(char)byte}, 1);
}

void bb_report_text(const char *bytes, int32_t length) {
    bool reads_text = bb_keyboard.edits_line || bb_keyboard.text_frames;
    if (reads_text || !bb_keyboard.repeating) {
        int32_t room = reads_text ? LONG_QUEUE_LENGTH : QUEUE_LENGTH;
        queue_add_all(&bb_keyboard.typed, (const uint8_t *)bytes, length, room);
        if (bb_is_tss) {
            queue_add_all(&bb_keyboard.typed_again, (const uint8_t *)bytes, length, room);
        }
    }
}

void bb_report_composition(const char *bytes, int32_t length) {
    bb_string_release(bb_keyboard.composition);
    bb_keyboard.composition = bb_string_new(bytes, length);
    bb_keyboard.composition_changed = true;
}
