#include "input/key_script.h"

#include "blitz/memory.h"
#include "blitz/program.h"
#include "blitz/settings.h"
#include "blitz/window.h"

#include <stdlib.h>

enum {
    LEFT_SHIFT = 42,
    RIGHT_SHIFT = 54,
    // A program that asks this often without a Flip is waiting for a button to come up.
    PATIENCE = 100000,
};

typedef enum Device {
    KEY,
    MOUSE_BUTTON,
    POINTER,
} Device;

typedef struct Stroke {
    Device device;
    int32_t code, x, y;
    int64_t first_frame, last_frame;
} Stroke;

// By scan code. Keys that type no visible character are left to the keyboard.
static const char PLAIN[] = "\0\0001234567890-=\0\0qwertyuiop[]\0\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 "
                            "\0\0\0\0\0\0\0\0\0\0\0\0\000789-456+1230.";
static const char SHIFTED[sizeof PLAIN] =
    "\0\0!@#$%^&*()_+\0\0QWERTYUIOP{}\0\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 ";

static BB_LIST(Stroke) strokes;
static int64_t frame;     // 0 until the script starts
static int64_t questions; // in this frame

static BB_NORETURN void refuse(void) {
    bb_fail("BLITZLLVM_KEYS must be like 28@5,200@20-80,x320y240@90,m1@91: scan codes from 1 to "
            "255, places for the pointer or mouse buttons from 1 to 8, each at a frame or a range "
            "of frames counted from 1; not \"%s\"",
            bb_settings.keys);
}

static bool skip(const char **text, char wanted) {
    while (**text == ' ') {
        ++*text;
    }
    return **text == wanted && ++*text;
}

static int64_t read_number(const char **text, int64_t least, int64_t most) {
    char *end;
    int64_t number = strtoll(*text, &end, 10);
    if (end == *text || number < least || number > most) {
        refuse();
    }
    *text = end;
    return number;
}

static void parse_action(const char **text, Stroke *stroke) {
    if (skip(text, 'm')) {
        stroke->device = MOUSE_BUTTON;
        stroke->code = (int32_t)read_number(text, 1, 8);
    } else if (skip(text, 'x')) {
        stroke->device = POINTER;
        stroke->x = (int32_t)read_number(text, 0, INT32_MAX);
        if (!skip(text, 'y')) {
            refuse();
        }
        stroke->y = (int32_t)read_number(text, 0, INT32_MAX);
    } else {
        stroke->code = (int32_t)read_number(text, 1, 255);
    }
}

static void parse(const char *text) {
    do {
        Stroke stroke = {.device = KEY};
        parse_action(&text, &stroke);
        if (!skip(&text, '@')) {
            refuse();
        }
        stroke.first_frame = stroke.last_frame = read_number(&text, 1, INT32_MAX);
        if (skip(&text, '-')) {
            stroke.last_frame = read_number(&text, stroke.first_frame, INT32_MAX);
        }
        *BB_LIST_ADD(strokes) = stroke;
    } while (skip(&text, ',') && *text);
    if (*text) {
        refuse();
    }
}

// Whether it is down in this frame, and stays so through frame `until`.
static bool is_held(Device device, int32_t code, int64_t until) {
    for (const Stroke *stroke = strokes.items; stroke < strokes.items + strokes.count; stroke++) {
        if (stroke->device == device && stroke->code == code && stroke->first_frame <= frame &&
            until <= stroke->last_frame) {
            return true;
        }
    }
    return false;
}

static void type(int32_t key) {
    const char *layout =
        is_held(KEY, LEFT_SHIFT, frame) || is_held(KEY, RIGHT_SHIFT, frame) ? SHIFTED : PLAIN;
    if (key < (int32_t)sizeof PLAIN && layout[key]) {
        bb_report_typing(layout[key]);
    }
}

static void report(const Stroke *stroke, bool down) {
    if (stroke->device == KEY) {
        bb_report_key(stroke->code, down, false);
        if (down) {
            type(stroke->code);
        }
    } else if (stroke->device == MOUSE_BUTTON) {
        bb_report_mouse_button(stroke->code, down);
    } else if (down) {
        bb_report_mouse_position(stroke->x, stroke->y);
    }
}

static void end_strokes(void) {
    for (const Stroke *stroke = strokes.items; stroke < strokes.items + strokes.count; stroke++) {
        if (stroke->last_frame == frame && !is_held(stroke->device, stroke->code, frame + 1)) {
            report(stroke, false);
        }
    }
}

static void begin_frame(void) {
    frame++;
    questions = 0;
    for (const Stroke *stroke = strokes.items; stroke < strokes.items + strokes.count; stroke++) {
        // Each stroke is a hit of its own, even during another of the same key.
        if (stroke->first_frame == frame) {
            report(stroke, false);
            report(stroke, true);
        }
    }
}

void key_script_listen(void) {
    if (!frame && bb_settings.keys) {
        parse(bb_settings.keys);
        begin_frame();
    }
    if (++questions == PATIENCE) {
        end_strokes();
    }
}

void key_script_next_frame(void) {
    key_script_listen();
    end_strokes();
    begin_frame();
}
