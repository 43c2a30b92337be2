// What the core's commands ask of a window, without depending on the engine.
#ifndef BLITZ_WINDOW_HOOKS_H
#define BLITZ_WINDOW_HOOKS_H

#include "blitz/string.h"

// Each is NULL until the engine sets it. String arguments are borrowed.
typedef struct BBWindowHooks {
    // Draws what Print or Write has sent to stdout, or what Input has read from stdin.
    void (*write)(BBString *text, bool end_line);
    void (*locate)(BBInt x, BBInt y);
    // Lets the user type a line after the prompt, which `write` has drawn, and ends that line.
    // While this is NULL, Input reads stdin.
    BBString *(*read_line)(void);
    // Shows the front buffer and takes the window's events. Called as a wait begins, and then
    // every few milliseconds.
    void (*idle)(void);
    // bb_app_title has changed.
    void (*retitle)(void);
    // What the functions of user32 know the window by, which need not be open yet.
    BBInt (*handle)(void);
} BBWindowHooks;

extern BBWindowHooks bb_window_hooks;

// For whatever waits, to call every few milliseconds: shows the output so far, on stdout and in
// the window.
void bb_idle(void);

// The arguments of the latest AppTitle; NULL before the first.
extern BBString *bb_app_title;
extern BBString *bb_close_prompt;

#endif
