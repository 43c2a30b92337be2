#include "devices/close_button.h"

#include "blitz/commands/window.h"
#include "blitz/interrupts.h"
#include "blitz/window.h"

static struct {
    bool is_disabled;
    bool has_closed;
    int32_t hits;
} button;

void bb_report_close_request(void) {
    if (button.is_disabled) {
        button.hits++;
    } else {
        button.has_closed = true;
    }
}

void close_button_obey(void) {
    if (button.has_closed) {
        bb_interrupts_close_window();
    }
}

BBInt close_button_take_hits(void) {
    BBInt hits = button.hits;
    button.hits = 0;
    return hits;
}

void bb_DisableClose(void) {
    button.is_disabled = true;
}

void bb_EnableClose(void) {
    button.is_disabled = false;
}
