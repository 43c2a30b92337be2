#include "devices/keyboard.h"

#include "blitz/commands/input.h"
#include "devices/key_script.h"
#include "input/listening.h"
#include "window/show.h"

BBInt bb_KeyDown(BBInt key) {
    key_script_listen();
    return buttons_held(&bb_keyboard.keys, key, __func__);
}

BBInt bb_KeyHit(BBInt key) {
    key_script_listen();
    return buttons_take_hits(&bb_keyboard.keys, key, __func__);
}

BBInt bb_GetKey(void) {
    key_script_listen();
    show_listen();
    return queue_take(&bb_keyboard.typed);
}

BBInt bb_WaitKey(void) {
    key_script_listen();
    return queue_await(&bb_keyboard.typed);
}

void bb_FlushKeys(void) {
    key_script_listen();
    buttons_flush(&bb_keyboard.keys);
    bb_keyboard.typed = bb_keyboard.typed_again = (Queue){0};
}

void bb_EnableDirectInput(BBInt enable) {
    (void)enable;
}

BBInt bb_DirectInputEnabled(void) {
    return 0;
}
