#include "devices/buttons.h"

#include "blitz/settings.h"

#include <string.h>

void queue_add(Queue *queue, uint8_t item) {
    queue_add_all(queue, &item, 1, QUEUE_LENGTH);
}

void queue_add_all(Queue *queue, const uint8_t *items, int32_t count, int32_t most) {
    if (count <= most - queue_count(queue)) {
        for (int32_t i = 0; i < count; i++) {
            queue->items[queue->added++ % LONG_QUEUE_LENGTH] = items[i];
        }
    }
}

BBInt queue_take(Queue *queue) {
    return queue_count(queue) ? queue->items[queue->taken++ % LONG_QUEUE_LENGTH] : 0;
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
