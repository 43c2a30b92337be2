#include "input/key_script.h"

#include "blitz/memory.h"
#include "blitz/program.h"
#include "blitz/settings.h"
#include "blitz/window.h"

#include <stdlib.h>

enum {
    LEFT_SHIFT = 42,
    RIGHT_SHIFT = 54,
};

typedef struct Stroke {
    int32_t key;
    int64_t first_frame, last_frame;
} Stroke;

// By scan code. Keys that type no visible character are left to the keyboard.
static const char PLAIN[] = "\0\0001234567890-=\0\0qwertyuiop[]\0\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 "
                            "\0\0\0\0\0\0\0\0\0\0\0\0\000789-456+1230.";
static const char SHIFTED[sizeof PLAIN] =
    "\0\0!@#$%^&*()_+\0\0QWERTYUIOP{}\0\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 ";

static BB_LIST(Stroke) strokes;

static BB_NORETURN void refuse(void) {
    bb_fail("BLITZLLVM_KEYS must be like 28@5,200@20-80: scan codes from 1 to 255, each at a frame "
            "or a range of frames counted from 1; not \"%s\"",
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
    if (number < least || number > most) {
        refuse();
    }
    *text = end;
    return number;
}

static void parse(const char *text) {
    do {
        Stroke *stroke = BB_LIST_ADD(strokes);
        stroke->key = (int32_t)read_number(&text, 1, 255);
        if (!skip(&text, '@')) {
            refuse();
        }
        stroke->first_frame = stroke->last_frame = read_number(&text, 1, INT32_MAX);
        if (skip(&text, '-')) {
            stroke->last_frame = read_number(&text, stroke->first_frame, INT32_MAX);
        }
    } while (skip(&text, ',') && *text);
    if (*text) {
        refuse();
    }
}

static bool is_held(int32_t key, int64_t frame) {
    for (const Stroke *stroke = strokes.items; stroke < strokes.items + strokes.count; stroke++) {
        if (stroke->key == key && stroke->first_frame <= frame && frame <= stroke->last_frame) {
            return true;
        }
    }
    return false;
}

static void press(int32_t key, int64_t frame) {
    bb_report_key(key, true, false);
    const char *layout =
        is_held(LEFT_SHIFT, frame) || is_held(RIGHT_SHIFT, frame) ? SHIFTED : PLAIN;
    if (key < (int32_t)sizeof PLAIN && layout[key]) {
        bb_report_typing(layout[key]);
    }
}

void key_script_play(int64_t frame) {
    if (frame == 1 && bb_settings.keys) {
        parse(bb_settings.keys);
    }
    for (const Stroke *stroke = strokes.items; stroke < strokes.items + strokes.count; stroke++) {
        // Each stroke is a hit of its own, even straight after another of the same key.
        if (stroke->first_frame == frame) {
            bb_report_key(stroke->key, false, false);
            press(stroke->key, frame);
        } else if (stroke->last_frame == frame - 1 && !is_held(stroke->key, frame)) {
            bb_report_key(stroke->key, false, false);
        }
    }
}
