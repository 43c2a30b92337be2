#include "blitz/commands/input.h"
#include "blitz/window.h"
#include "input/buttons.h"
#include "input/devices.h"
#include "input/key_script.h"
#include "screen/show.h"

static const uint8_t EDITING_KEYS[BUTTON_COUNT] = {
    [1] = BB_KEY_ESCAPE,      [14] = BB_KEY_BACKSPACE, [15] = BB_KEY_TAB,
    [28] = BB_KEY_RETURN,     [156] = BB_KEY_RETURN,   [199] = BB_KEY_HOME,
    [200] = BB_KEY_UP,        [201] = BB_KEY_PAGE_UP,  [203] = BB_KEY_LEFT,
    [205] = BB_KEY_RIGHT,     [207] = BB_KEY_END,      [208] = BB_KEY_DOWN,
    [209] = BB_KEY_PAGE_DOWN, [210] = BB_KEY_INSERT,   [211] = BB_KEY_DELETE,
};

static struct {
    Buttons keys;
    Queue typed;
    bool repeating, repeats_allowed;
} keyboard;

void keyboard_reset(void) {
    buttons_reset(&keyboard.keys);
    keyboard.typed = (Queue){0};
}

void keyboard_allow_repeats(bool allowed) {
    keyboard.repeats_allowed = allowed;
}

void bb_report_key(int32_t scan_code, bool down, bool repeated) {
    keyboard.repeating = repeated;
    if (!repeated) {
        buttons_set(&keyboard.keys, scan_code, down);
    }
    if (down && EDITING_KEYS[scan_code]) {
        bb_report_typing(EDITING_KEYS[scan_code]);
    }
}

void bb_report_typing(int32_t byte) {
    if (!keyboard.repeating || keyboard.repeats_allowed) {
        queue_add(&keyboard.typed, byte);
    }
}

BBInt bb_KeyDown(BBInt key) {
    key_script_listen();
    return buttons_held(&keyboard.keys, key, __func__);
}

BBInt bb_KeyHit(BBInt key) {
    key_script_listen();
    return buttons_take_hits(&keyboard.keys, key, __func__);
}

BBInt bb_GetKey(void) {
    key_script_listen();
    show_listen();
    return queue_take(&keyboard.typed);
}

BBInt bb_WaitKey(void) {
    key_script_listen();
    return queue_await(&keyboard.typed);
}

void bb_FlushKeys(void) {
    key_script_listen();
    buttons_flush(&keyboard.keys);
    keyboard.typed = (Queue){0};
}

void bb_EnableDirectInput(BBInt enable) {
    (void)enable;
}

BBInt bb_DirectInputEnabled(void) {
    return 0;
}
