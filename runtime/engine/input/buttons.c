#include "input/buttons.h"

#include "blitz/program.h"
#include "blitz/settings.h"
#include "screen/show.h"

#include <string.h>

void queue_add(Queue *queue, uint8_t item) {
    if (queue->added - queue->taken < QUEUE_LENGTH) {
        queue->items[queue->added++ % QUEUE_LENGTH] = item;
    }
}

BBInt queue_take(Queue *queue) {
    return queue->taken == queue->added ? 0 : queue->items[queue->taken++ % QUEUE_LENGTH];
}

BBInt queue_await(Queue *queue) {
    show_listen();
    while (queue->taken == queue->added && show_wait()) {
    }
    return queue_take(queue);
}

void buttons_set(Buttons *buttons, uint8_t button, bool down) {
    if (down && !buttons->held[button]) {
        buttons->hits[button]++;
        queue_add(&buttons->presses, button);
    }
    buttons->held[button] = down;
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

void buttons_reset(Buttons *buttons) {
    Buttons before = *buttons;
    *buttons = (Buttons){0};
    if (bb_settings.keys) { // a script holds its buttons for as long as it says
        memcpy(buttons->held, before.held, sizeof before.held);
    }
}
