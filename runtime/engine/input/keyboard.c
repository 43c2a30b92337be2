#include "blitz/commands/input.h"
#include "blitz/settings.h"
#include "blitz/window.h"
#include "input/buttons.h"
#include "input/devices.h"
#include "input/key_script.h"
#include "screen/show.h"

#include <string.h>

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
    int64_t frame; // 0 until the keyboard is first used
} keyboard;

static void start(void) {
    if (!keyboard.frame) {
        key_script_play(++keyboard.frame);
    }
}

void keyboard_reset(void) {
    Buttons before = keyboard.keys;
    keyboard.keys = (Buttons){0};
    keyboard.typed = (Queue){0};
    if (bb_settings.keys) { // a script holds its keys for as long as it says
        memcpy(keyboard.keys.held, before.held, sizeof before.held);
    }
}

void keyboard_next_frame(void) {
    start();
    key_script_play(++keyboard.frame);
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
    start();
    return buttons_held(&keyboard.keys, key);
}

BBInt bb_KeyHit(BBInt key) {
    start();
    return buttons_take_hits(&keyboard.keys, key);
}

BBInt bb_GetKey(void) {
    start();
    show_listen();
    return queue_take(&keyboard.typed);
}

BBInt bb_WaitKey(void) {
    start();
    return queue_await(&keyboard.typed);
}

void bb_FlushKeys(void) {
    start();
    buttons_flush(&keyboard.keys);
    keyboard.typed = (Queue){0};
}

void bb_EnableDirectInput(BBInt enable) {
    (void)enable;
}

BBInt bb_DirectInputEnabled(void) {
    return 0;
}
