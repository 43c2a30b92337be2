// The buttons of one device: which are held, how often each was pressed, and in what order.
#ifndef ENGINE_DEVICES_BUTTONS_H
#define ENGINE_DEVICES_BUTTONS_H

#include "blitz/base.h"

enum {
    BUTTON_COUNT = 256,
    QUEUE_LENGTH = 32,
    LONG_QUEUE_LENGTH = 1024, // for text, which an input method gives a sentence at a time
};

// Drops what does not fit.
typedef struct Queue {
    uint8_t items[LONG_QUEUE_LENGTH];
    uint32_t added, taken;
} Queue;

typedef struct Buttons {
    bool held[BUTTON_COUNT];
    int32_t hits[BUTTON_COUNT];
    Queue presses;
} Buttons;

static inline int32_t queue_count(const Queue *queue) {
    return (int32_t)(queue->added - queue->taken);
}

void queue_add(Queue *queue, uint8_t item);
// Adds all of them, or none if the queue would then be longer than `most`.
void queue_add_all(Queue *queue, const uint8_t *items, int32_t count, int32_t most);
// Returns 0 if the queue is empty.
BBInt queue_take(Queue *queue);

void buttons_set(Buttons *buttons, uint8_t button, bool down);
// For a new mode: forgets what is held too.
void buttons_reset(Buttons *buttons);

#endif
