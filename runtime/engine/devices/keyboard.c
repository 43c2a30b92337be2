#include "devices/keyboard.h"

#include "blitz/window.h"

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
    bb_keyboard.typed = (Queue){0};
}

void bb_report_key(int32_t scan_code, bool down, bool repeated) {
    bb_keyboard.repeating = repeated;
    if (!repeated) {
        buttons_set(&bb_keyboard.keys, scan_code, down);
    }
    if (down && EDITING_KEYS[scan_code]) {
        bb_report_typing(EDITING_KEYS[scan_code]);
    }
}

void bb_report_typing(int32_t byte) {
    if (!bb_keyboard.repeating || bb_keyboard.repeats_allowed) {
        queue_add(&bb_keyboard.typed, byte);
    }
}
