#include "input/listening.h"

#include "blitz/program.h"
#include "window/show.h"

#include <string.h>

BBInt queue_await(Queue *queue) {
    show_listen();
    while (queue->taken == queue->added && show_wait()) {
    }
    return queue_take(queue);
}

static bool can_exist(BBInt button, const char *command) {
    if ((uint32_t)button >= BUTTON_COUNT) {
        bb_slip_in(command, "keys and buttons have numbers up to %d, so %d is never pressed",
                   BUTTON_COUNT - 1, button);
        return false;
    }
    return true;
}

BBInt buttons_held(const Buttons *buttons, BBInt button, const char *command) {
    show_listen();
    return can_exist(button, command) && buttons->held[button];
}

BBInt buttons_take_hits(Buttons *buttons, BBInt button, const char *command) {
    show_listen();
    if (!can_exist(button, command)) {
        return 0;
    }
    BBInt hits = buttons->hits[button];
    buttons->hits[button] = 0;
    return hits;
}

void buttons_flush(Buttons *buttons) {
    show_idle();
    memset(buttons->hits, 0, sizeof buttons->hits);
    buttons->presses = (Queue){0};
}
