// The window, and the displays that it may be on.
#ifndef BLITZ_COMMANDS_WINDOW_H
#define BLITZ_COMMANDS_WINDOW_H

#include "blitz/string.h"

/// Changes the window and frees nothing: 1 full screen, 2 window, 3 resizable, 4 borderless.
BB_EXTENSION BB_ENGINE void bb_SetWindowMode(BBInt mode);
/// The window's mode, from 1 to 4 as SetWindowMode takes it.
BB_EXTENSION BB_ENGINE BBInt bb_GetWindowMode(void);
/// Changes the screen's size and frees nothing. Cameras that filled the screen still do.
BB_EXTENSION BB_ENGINE void bb_ResizeGraphics(BBInt width, BBInt height);
/// The present width of the window's inside, in the display's pixels.
BB_EXTENSION BB_ENGINE BBInt bb_WindowWidth(void);
/// The present height of the window's inside, in the display's pixels.
BB_EXTENSION BB_ENGINE BBInt bb_WindowHeight(void);
/// Whether the window has the keyboard's focus; 1 in a headless run.
BB_EXTENSION BB_ENGINE BBInt bb_InFocus(void);
/// Shows a dialog and waits for the player. In a run without one, it is a note on stderr.
BB_EXTENSION BB_PYTHON void bb_MessageBox(BBString *title, BBString *text);
/// Makes a picture the window's icon. Gives 0 if the file cannot be read.
BB_EXTENSION BB_PYTHON BBInt bb_AppIcon(BBString *file);

/// The close button no longer ends the program, which asks CloseRequested.
BB_EXTENSION BB_ENGINE void bb_DisableClose(void);
/// The close button ends the program again.
BB_EXTENSION BB_ENGINE void bb_EnableClose(void);
/// How often the close button was pressed since this was last asked.
BB_EXTENSION BB_ENGINE BBInt bb_CloseRequested(void);

/// The number of displays, which is 1 in a headless run.
BB_EXTENSION BB_PYTHON BBInt bb_CountDisplays(void);
/// The number of the main display.
BB_EXTENSION BB_PYTHON BBInt bb_PrimaryDisplay(void);
/// The name of a display, counted from 1; "" if there is no such display.
BB_EXTENSION BB_PYTHON BBString *bb_DisplayName(BBInt display);
/// The width of a display in pixels; 0 if there is no such display.
BB_EXTENSION BB_PYTHON BBInt bb_DisplayWidth(BBInt display);
/// The height of a display in pixels; 0 if there is no such display.
BB_EXTENSION BB_PYTHON BBInt bb_DisplayHeight(BBInt display);
/// The refresh rate of a display in hertz; 0 if there is no such display.
BB_EXTENSION BB_PYTHON BBInt bb_DisplayRefreshRate(BBInt display);
/// How much the desktop enlarges things on a display, such as 1.5; 0 if there is no such display.
BB_EXTENSION BB_PYTHON BBFloat bb_DisplayScale(BBInt display);
/// Moves the window to a display, or has it open there. One that does not exist is ignored.
BB_EXTENSION BB_PYTHON void bb_SetWindowDisplay(BBInt display);
/// The display that the window is on, or will open on.
BB_EXTENSION BB_PYTHON BBInt bb_GetWindowDisplay(void);
/// The width of the window's display.
BB_EXTENSION BB_PYTHON BBInt bb_DesktopWidth(void);
/// The height of the window's display.
BB_EXTENSION BB_PYTHON BBInt bb_DesktopHeight(void);
/// The scale of the window's display.
BB_EXTENSION BB_PYTHON BBFloat bb_DPIScaleX(void);
/// The same as DPIScaleX.
BB_EXTENSION BB_PYTHON BBFloat bb_DPIScaleY(void);

#endif
