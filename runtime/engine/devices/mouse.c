// A program that keeps putting the pointer back in one place is doing mouse-look. The window then
// captures the real pointer, and the program's own follows the mouse's steps, one pixel for each.
// With RawInput it is captured for as long as the program reads the speeds.
#include "devices/mouse.h"

#include "blitz/arithmetic.h"
#include "blitz/clock.h"
#include "blitz/commands/input.h"
#include "blitz/host.h"
#include "screen/state.h"

#include <stdlib.h>

// Times are in nanoseconds.
enum {
    // Mouse-look is over after both this many frames and this long without a MoveMouse,
    LAPSE_FRAMES = 3,
    LAPSE = 250 * BB_MILLISECOND,
    // or after this long in any case.
    LONG_LAPSE = 2000 * BB_MILLISECOND,
    // What counts as a frame in a program that does not Flip.
    SHORT_FRAME = 10 * BB_MILLISECOND,
};

typedef enum Tracking {
    ABSOLUTE,  // the program's pointer is where the real one is
    ADRIFT,    // MoveMouse could not take the real one along, so steps count for the moment
    REJOINING, // and after that, its next motion brings the program's pointer back
    LOOKING,
} Tracking;

typedef struct Moment {
    int64_t frame, time;
} Moment;

typedef struct Axis {
    int32_t position;
    int32_t speed_origin;
    int32_t target; // of the latest MoveMouse
    int32_t unseen; // steps that the position does not hold yet
    Moment updated;
    int32_t raw_steps; // since the speed was read
} Axis;

static struct {
    Buttons buttons;
    Axis x, y, z;
    double wheel; // touchpads turn it by fractions of a notch
    bool hidden;
    Tracking tracking;
    int64_t frame;
    Moment moved;                // by MoveMouse
    bool was_asked, speed_asked; // since then
    bool is_raw;
    bool holds_raw; // the pointer is captured for the raw speeds
    Moment raw_asked;
} mouse;

static Moment this_moment(void) {
    return (Moment){mouse.frame, bb_now()};
}

static bool is_hidden(void) {
    return mouse.hidden || bb_screen.hides_pointer;
}

static bool has_lapsed(Moment since) {
    int64_t time = bb_now() - since.time;
    return time > (mouse.frame - since.frame >= LAPSE_FRAMES ? LAPSE : LONG_LAPSE);
}

// Without making a speed of it.
static void jump(Axis *axis, int32_t position) {
    axis->speed_origin += position - axis->position;
    axis->position = position;
    axis->unseen = 0;
}

static void return_to_screen(void) {
    jump(&mouse.x, MAX(MIN(mouse.x.position, bb_screen.mode.width - 1), 0));
    jump(&mouse.y, MAX(MIN(mouse.y.position, bb_screen.mode.height - 1), 0));
}

static bool move_real_pointer(void) {
    return BB_HOOK(window, move_pointer)(mouse.x.position, mouse.y.position);
}

static void capture(bool looks) {
    BB_HOOK(window, capture_pointer)(looks || mouse.holds_raw);
}

static void hold_raw(bool holds) {
    if (holds != mouse.holds_raw) {
        mouse.holds_raw = holds;
        mouse.x.raw_steps = mouse.y.raw_steps = 0;
        capture(mouse.tracking == LOOKING);
    }
}

static void stop_looking(void) {
    if (mouse.tracking == LOOKING) {
        return_to_screen();
        capture(false);
        mouse.tracking = move_real_pointer() ? ABSOLUTE : REJOINING;
    } else if (mouse.tracking == ADRIFT) {
        return_to_screen();
        mouse.tracking = REJOINING;
    }
}

void mouse_end_look(void) {
    hold_raw(false);
    stop_looking();
}

void mouse_review_look(void) {
    if (has_lapsed(mouse.raw_asked)) {
        hold_raw(false);
    }
    if (has_lapsed(mouse.moved)) {
        stop_looking();
    }
}

void mouse_next_frame(void) {
    mouse.frame++;
}

void mouse_reset(void) {
    mouse_end_look();
    buttons_reset(&mouse.buttons);
}

Buttons *mouse_buttons(void) {
    return &mouse.buttons;
}

void bb_report_mouse_button(int32_t button, bool down) {
    buttons_set(&mouse.buttons, button, down);
}

static void count_raw_steps(int32_t x_steps, int32_t y_steps) {
    mouse.x.raw_steps += x_steps;
    mouse.y.raw_steps += y_steps;
}

void bb_report_mouse_position(int32_t x, int32_t y) {
    count_raw_steps(x - mouse.x.position, y - mouse.y.position);
    mouse.x.position = x;
    mouse.y.position = y;
}

void bb_report_mouse_motion(int32_t x, int32_t y, int32_t x_steps, int32_t y_steps) {
    count_raw_steps(x_steps, y_steps);
    if (mouse.tracking == LOOKING || mouse.tracking == ADRIFT) {
        mouse.x.unseen += x_steps;
        mouse.y.unseen += y_steps;
        return;
    }
    if (mouse.tracking == REJOINING) {
        jump(&mouse.x, x - x_steps);
        jump(&mouse.y, y - y_steps);
        mouse.tracking = ABSOLUTE;
    }
    mouse.x.position = x;
    mouse.y.position = y;
}

void bb_report_mouse_wheel(float notches) {
    mouse.wheel += notches;
    mouse.z.position = (int32_t)mouse.wheel;
}

// Steps are taken in once a frame. Any that came between the program's reading and its MoveMouse
// would be lost.
static void take_steps(Axis *axis) {
    Moment now = this_moment();
    if (now.frame != axis->updated.frame || now.time - axis->updated.time > SHORT_FRAME) {
        axis->position += axis->unseen;
        axis->unseen = 0;
        axis->updated = now;
    }
}

static Axis *axis_of(MouseAxis which) {
    return which == MOUSE_X ? &mouse.x : which == MOUSE_Y ? &mouse.y : &mouse.z;
}

BBInt mouse_position(MouseAxis which) {
    Axis *axis = axis_of(which);
    if (mouse.tracking == LOOKING || mouse.tracking == ADRIFT) {
        take_steps(axis);
    }
    mouse.was_asked = true;
    return axis->position;
}

static BBInt take_raw_steps(Axis *axis) {
    hold_raw(true);
    mouse.raw_asked = this_moment();
    BBInt steps = axis->raw_steps;
    axis->raw_steps = 0;
    return steps;
}

BBInt mouse_take_speed(MouseAxis which, bool has_window) {
    mouse.speed_asked |= which != MOUSE_WHEEL;
    Axis *axis = axis_of(which);
    BBInt change = mouse_position(which) - axis->speed_origin;
    axis->speed_origin += change;
    return mouse.is_raw && has_window && which != MOUSE_WHEEL ? take_raw_steps(axis) : change;
}

void bb_RawInput(BBInt enable) {
    mouse.is_raw = enable;
    if (!enable) {
        hold_raw(false);
    }
}

BBInt bb_RawInputEnabled(void) {
    return mouse.is_raw;
}

static bool is_mouse_look(BBInt x, BBInt y) {
    if (x != mouse.x.target || y != mouse.y.target || has_lapsed(mouse.moved)) {
        return false;
    }
    // Other programs steer a pointer that the user sees, or keep it within bounds.
    bool is_centre = labs((long)x - bb_screen.mode.width / 2) <= 1 &&
                     labs((long)y - bb_screen.mode.height / 2) <= 1;
    bool is_in_loop = mouse.was_asked || mouse.frame != mouse.moved.frame;
    return mouse.tracking == LOOKING ||
           (is_in_loop && (mouse.speed_asked || is_centre || is_hidden()));
}

static void put(Axis *axis, BBInt position, bool keeps_steps) {
    axis->position = axis->speed_origin = axis->target = position;
    // Steps must not pile up while the program ignores them, as in a cut scene.
    if (!keeps_steps || axis->updated.frame < mouse.moved.frame) {
        axis->unseen = 0;
    }
}

void mouse_move(BBInt x, BBInt y, bool has_window) {
    bool looks = has_window && is_mouse_look(x, y);
    if (looks != (mouse.tracking == LOOKING)) {
        capture(looks);
    }
    put(&mouse.x, x, looks);
    put(&mouse.y, y, looks);
    if (has_window) {
        mouse.tracking = looks ? LOOKING : move_real_pointer() ? ABSOLUTE : ADRIFT;
    }
    mouse.moved = this_moment();
    mouse.was_asked = mouse.speed_asked = false;
}

void mouse_hide_pointer(bool hidden) {
    mouse.hidden = hidden;
}

void mouse_apply_pointer(void) {
    BB_HOOK(window, show_pointer)(!is_hidden());
}
