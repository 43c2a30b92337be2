// Getting the front buffer before the user's eyes: into the window, or into the screenshot.
#ifndef ENGINE_WINDOW_SHOW_H
#define ENGINE_WINDOW_SHOW_H

#include "blitz/base.h"

// Sets the first mode, unless the program has set one.
void show_require_screen(void);
// The program has set a mode, which shows black.
void show_new_mode(void);
// Gives the window the current mode. False when the program runs headless.
bool show_open_window(void);
// The mode has another size or style, which an open window takes on.
void show_adjust_window(void);
// Takes the window's events and shows a changed front buffer, each if it is due. Ends the program
// if the close button has asked for that.
void show_idle(void);
// The same, for a command that needs a window to hear from. False when there is none.
bool show_listen(void);
// Joysticks are left out until this is called, since looking for them takes time.
void show_listen_to_joysticks(void);
// As show_idle, in the midst of drawing on the front buffer: only if the program has long not
// polled.
void show_progress(void);
// To a program that animates on the front buffer, Cls is what ends a frame.
void show_before_cls(void);
// Passes a few milliseconds of waiting for the user. False at once if there is no window.
bool show_wait(void);
// In a window, what is drawn on the back buffer from now on is not meant to be seen yet.
void show_settle_front(void);

#endif
