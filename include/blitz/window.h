// Between the engine and the host's window: pictures go out, and keys, mouse and joysticks come in.
#ifndef BLITZ_WINDOW_H
#define BLITZ_WINDOW_H

#include "blitz/canvas.h"

enum {
    BB_GAMMA_LEVELS = 256,
    BB_JOYSTICK_PORTS = 16,
    BB_JOYSTICK_BUTTONS = 32,
};

typedef enum BBWindowStyle {
    BB_WINDOW_FIXED,
    BB_WINDOW_RESIZABLE,
    BB_WINDOW_FULL_SCREEN,
    BB_WINDOW_BORDERLESS,
} BBWindowStyle;

typedef struct BBWindowMode {
    int32_t width, height;
    BBWindowStyle style;
    bool suspends; // the program pauses while another window has the focus
} BBWindowMode;

// What GetKey gives for keys that stand for no character.
typedef enum BBEditingKey {
    BB_KEY_HOME = 1,
    BB_KEY_END,
    BB_KEY_INSERT,
    BB_KEY_DELETE,
    BB_KEY_PAGE_UP,
    BB_KEY_PAGE_DOWN,
    BB_KEY_BACKSPACE = 8,
    BB_KEY_TAB,
    BB_KEY_RETURN = 13,
    BB_KEY_ESCAPE = 27,
    BB_KEY_UP,
    BB_KEY_DOWN,
    BB_KEY_RIGHT,
    BB_KEY_LEFT,
} BBEditingKey;

// What JoyType gives.
typedef enum BBJoystickType {
    BB_JOYSTICK_NONE,
    BB_JOYSTICK_GAMEPAD,
    BB_JOYSTICK_OTHER,
} BBJoystickType;

typedef struct BBJoystickState {
    BBJoystickType type;
    float axes[8];     // X, Y, Z, U, V, pitch, yaw and roll, from -1 to 1
    int32_t hat;       // degrees clockwise from up; -1 at rest
    uint32_t buttons;  // bit 0 is button 1
    float triggers[2]; // of a gamepad: left and right, from 0 to 1
    int32_t id;        // from 1, and new each time a device is plugged in
} BBJoystickState;

// Whether the environment names a display and the program may use it. This does not load SDL.
bool bb_expects_display(void);
bool bb_has_window(void);
// Opens the window or fits it to a new mode. False if there is no display to open.
BB_PYTHON bool bb_open_window(const BBWindowMode *mode);
// The mode has another size or style, and the window stays where the user has put it.
BB_PYTHON void bb_adjust_window(const BBWindowMode *mode);
BB_PYTHON void bb_retitle_window(void);
BB_PYTHON BBInt bb_window_handle(void);
// `gamma` is NULL, or the R, G and B to show for each of BB_GAMMA_LEVELS.
BB_PYTHON void bb_present_canvas(BBCanvas *canvas, bool vsync, const uint8_t *gamma);
BB_PYTHON void bb_save_screenshot(BBCanvas *canvas, const uint8_t *gamma);
// Reports what has happened through the functions below.
BB_PYTHON void bb_poll_window(bool with_joysticks);
// False where the desktop does not allow it, or while another window has the focus.
BB_PYTHON bool bb_move_pointer(int32_t x, int32_t y);
// Keeps the pointer hidden and in the window, whenever that has the focus.
BB_PYTHON void bb_capture_pointer(bool wanted);
BB_PYTHON void bb_show_pointer(bool visible);
// Writes a log of bb_reported_error, and shows it in a dialog. Usable after the exit hooks.
BB_PYTHON void bb_tell_player_of_error(void);

// The window has lost its picture.
void bb_report_exposure(void);
// In pixels.
void bb_report_window_size(int32_t width, int32_t height);
void bb_report_focus(bool has_focus);
// The close button was pressed. The program ends after this poll, unless it answers that itself.
void bb_report_close_request(void);
// Of the monitor that the window is on.
void bb_report_refresh_rate(int32_t hertz);
// A key went down or up, or is `repeated` by being held.
void bb_report_key(int32_t scan_code, bool down, bool repeated);
// One byte of what the latest key has typed.
void bb_report_typing(int32_t byte);
void bb_report_mouse_button(int32_t button, bool down);
void bb_report_mouse_position(int32_t x, int32_t y);
// The same, with the mouse's own steps, which are neither scaled nor stopped by an edge.
void bb_report_mouse_motion(int32_t x, int32_t y, int32_t x_steps, int32_t y_steps);
void bb_report_mouse_wheel(float notches);
void bb_report_joystick(int32_t port, const BBJoystickState *state);

#endif
