#include "devices/mouse.h"

#include "blitz/commands/input.h"
#include "blitz/window.h"
#include "devices/key_script.h"
#include "input/listening.h"
#include "window/show.h"

static void take_events(void) {
    key_script_listen();
    show_listen();
}

BBInt bb_MouseDown(BBInt button) {
    key_script_listen();
    return buttons_held(mouse_buttons(), button, __func__);
}

BBInt bb_MouseHit(BBInt button) {
    key_script_listen();
    return buttons_take_hits(mouse_buttons(), button, __func__);
}

BBInt bb_GetMouse(void) {
    take_events();
    return queue_take(&mouse_buttons()->presses);
}

BBInt bb_WaitMouse(void) {
    key_script_listen();
    return queue_await(&mouse_buttons()->presses);
}

BBInt bb_MouseWait(void) {
    return bb_WaitMouse();
}

void bb_FlushMouse(void) {
    key_script_listen();
    buttons_flush(mouse_buttons());
}

BBInt bb_MouseX(void) {
    take_events();
    return mouse_position(MOUSE_X);
}

BBInt bb_MouseY(void) {
    take_events();
    return mouse_position(MOUSE_Y);
}

BBInt bb_MouseZ(void) {
    take_events();
    return mouse_position(MOUSE_WHEEL);
}

BBInt bb_MouseXSpeed(void) {
    take_events();
    return mouse_take_speed(MOUSE_X, bb_has_window());
}

BBInt bb_MouseYSpeed(void) {
    take_events();
    return mouse_take_speed(MOUSE_Y, bb_has_window());
}

BBInt bb_MouseZSpeed(void) {
    take_events();
    return mouse_take_speed(MOUSE_WHEEL, bb_has_window());
}

void bb_MoveMouse(BBInt x, BBInt y) {
    mouse_move(x, y, show_open_window());
}

static void hide_pointer(bool hidden) {
    mouse_hide_pointer(hidden);
    if (bb_has_window()) {
        mouse_apply_pointer();
    }
}

void bb_ShowPointer(void) {
    hide_pointer(false);
}

void bb_HidePointer(void) {
    hide_pointer(true);
}
