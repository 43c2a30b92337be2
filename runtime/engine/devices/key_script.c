#include "devices/key_script.h"

#include "blitz/host.h"
#include "blitz/key_script.h"
#include "blitz/settings.h"
#include "devices/close_button.h"

// A program that asks this often without a Flip is waiting for a button to come up.
enum {
    PATIENCE = 100000
};

static struct {
    int64_t frame;     // 0 until the script starts
    int64_t questions; // in this frame
    bool was_read, has_gamepads;
} script;

static void begin_frame(void) {
    script.questions = 0;
    BB_HOOK(key_script, begin_scripted_frame)(++script.frame);
    close_button_obey();
}

static void end_frame(void) {
    BB_HOOK(key_script, end_scripted_frame)(script.frame);
}

void key_script_listen(void) {
    if (!bb_settings.keys) {
        return;
    }
    if (!script.frame) {
        begin_frame();
    }
    if (++script.questions == PATIENCE) {
        end_frame();
    }
}

bool key_script_has_gamepads(void) {
    if (bb_settings.keys && !script.was_read) {
        script.was_read = true;
        script.has_gamepads = BB_HOOK(key_script, script_has_gamepads)();
    }
    return script.has_gamepads;
}

void key_script_next_frame(void) {
    if (bb_settings.keys) {
        key_script_listen();
        end_frame();
        begin_frame();
    }
}
