// Gives the screen another size, under the same handles.
#ifndef ENGINE_SCREEN_RESIZE_H
#define ENGINE_SCREEN_RESIZE_H

#include "blitz/canvas.h"

// The screen's buffers exist.
void screen_resize(int32_t width, int32_t height);
// Keeps what fits of the picture and of a smaller viewport, and the origin. The rest is black.
void screen_resize_canvas(BBCanvas *canvas, int32_t width, int32_t height);

#endif
