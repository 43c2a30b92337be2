#include "blitz/commands/input.h"
#include "blitz/host.h"
#include "input/buttons.h"
#include "input/devices.h"
#include "input/key_script.h"
#include "screen/show.h"
#include "screen/state.h"

typedef struct Axis {
    int32_t position;
    int32_t speed_origin;
} Axis;

static struct {
    Buttons buttons;
    Axis x, y, z;
    double wheel; // touchpads turn it by fractions of a notch
    bool hidden;
} mouse;

void mouse_reset(void) {
    buttons_reset(&mouse.buttons);
}

void bb_report_mouse_button(int32_t button, bool down) {
    buttons_set(&mouse.buttons, button, down);
}

void bb_report_mouse_position(int32_t x, int32_t y) {
    mouse.x.position = x;
    mouse.y.position = y;
}

void bb_report_mouse_wheel(float notches) {
    mouse.wheel += notches;
    mouse.z.position = (int32_t)mouse.wheel;
}

BBInt bb_MouseDown(BBInt button) {
    key_script_listen();
    return buttons_held(&mouse.buttons, button);
}

BBInt bb_MouseHit(BBInt button) {
    key_script_listen();
    return buttons_take_hits(&mouse.buttons, button);
}

BBInt bb_GetMouse(void) {
    key_script_listen();
    show_listen();
    return queue_take(&mouse.buttons.presses);
}

BBInt bb_WaitMouse(void) {
    key_script_listen();
    return queue_await(&mouse.buttons.presses);
}

BBInt bb_MouseWait(void) {
    return bb_WaitMouse();
}

void bb_FlushMouse(void) {
    key_script_listen();
    buttons_flush(&mouse.buttons);
}

static BBInt position(const Axis *axis) {
    key_script_listen();
    show_listen();
    return axis->position;
}

BBInt bb_MouseX(void) {
    return position(&mouse.x);
}

BBInt bb_MouseY(void) {
    return position(&mouse.y);
}

BBInt bb_MouseZ(void) {
    return position(&mouse.z);
}

static BBInt speed(Axis *axis) {
    BBInt change = position(axis) - axis->speed_origin;
    axis->speed_origin += change;
    return change;
}

BBInt bb_MouseXSpeed(void) {
    return speed(&mouse.x);
}

BBInt bb_MouseYSpeed(void) {
    return speed(&mouse.y);
}

BBInt bb_MouseZSpeed(void) {
    return speed(&mouse.z);
}

void bb_MoveMouse(BBInt x, BBInt y) {
    if (show_open_window()) {
        BB_HOOK(window, move_pointer)(x, y);
    }
    mouse.x = (Axis){x, x};
    mouse.y = (Axis){y, y};
}

void mouse_apply_pointer(void) {
    if (show_has_window()) {
        BB_HOOK(window,
                show_pointer)(!mouse.hidden && bb_screen.mode.style != BB_WINDOW_FULL_SCREEN);
    }
}

void bb_ShowPointer(void) {
    mouse.hidden = false;
    mouse_apply_pointer();
}

void bb_HidePointer(void) {
    mouse.hidden = true;
    mouse_apply_pointer();
}
