#include "devices/buttons.h"

#include "blitz/settings.h"

#include <string.h>

void queue_add(Queue *queue, uint8_t item) {
    if (queue->added - queue->taken < QUEUE_LENGTH) {
        queue->items[queue->added++ % QUEUE_LENGTH] = item;
    }
}

BBInt queue_take(Queue *queue) {
    return queue->taken == queue->added ? 0 : queue->items[queue->taken++ % QUEUE_LENGTH];
}

void buttons_set(Buttons *buttons, uint8_t button, bool down) {
    if (down && !buttons->held[button]) {
        buttons->hits[button]++;
        queue_add(&buttons->presses, button);
    }
    buttons->held[button] = down;
}

void buttons_reset(Buttons *buttons) {
    Buttons before = *buttons;
    *buttons = (Buttons){0};
    if (bb_settings.keys) { // a script holds its buttons for as long as it says
        memcpy(buttons->held, before.held, sizeof before.held);
    }
}
