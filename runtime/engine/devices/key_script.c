#include "devices/key_script.h"

#include "blitz/host.h"
#include "blitz/key_script.h"
#include "blitz/settings.h"

// A program that asks this often without a Flip is waiting for a button to come up.
enum {
    PATIENCE = 100000
};

static struct {
    int64_t frame;     // 0 until the script starts
    int64_t questions; // in this frame
} script;

static void begin_frame(void) {
    script.questions = 0;
    BB_HOOK(key_script, begin_scripted_frame)(++script.frame);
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

void key_script_next_frame(void) {
    if (bb_settings.keys) {
        key_script_listen();
        end_frame();
        begin_frame();
    }
}
