// The screen: its buffers, the one being drawn on, and what happens at Flip and at a new mode.
//
// As in Blitz3D, only a mode that begins as a full screen has two canvases. In the others the front
// and the back buffer are two handles of one canvas. Until a program sets a mode, the screen is
// 400 x 300.
#ifndef BLITZ_SCREEN_H
#define BLITZ_SCREEN_H

#include "blitz/canvas.h"

BBCanvas *bb_back_buffer(void);
BBCanvas *bb_front_buffer(void);
// The one that SetBuffer chose, to draw on.
BBCanvas *bb_current_buffer(void);
// Returns the canvas behind a buffer handle, where 0 stands for the current buffer.
BBCanvas *bb_buffer_require(BBBufferHandle buffer, const char *command);

// Whether a mode set by Graphics or Graphics3D is in force.
bool bb_screen_has_mode(void);
// Whether the mode was set by Graphics3D.
bool bb_screen_is_3d(void);

// Adding a hook again has no effect. Hooks run in the order in which they were added.
// Runs at Graphics, Graphics3D and EndGraphics, while the old screen still exists.
void bb_on_mode_change(void (*hook)(void));
// Runs at ResizeGraphics, when the mode has the new size and the buffers still have the old one.
void bb_on_resize(void (*hook)(void));
// Runs at each Flip, once the picture is shown.
void bb_on_flip(void (*hook)(void));

// Has each Flip call the host's movie player.
void bb_play_movie_at_flips(void);
BB_PYTHON void bb_advance_movie(void);

#endif
