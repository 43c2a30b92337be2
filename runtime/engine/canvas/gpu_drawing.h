// Gives the screen's quads to the GPU, in their order with all that the processor draws.
#ifndef ENGINE_CANVAS_GPU_DRAWING_H
#define ENGINE_CANVAS_GPU_DRAWING_H

#include "canvas/quad.h"

// Draws what lies within the viewport, which is all within `box`. False if the processor must.
bool gpu_draw_quad(BBCanvas *canvas, BBRect box, const Quad *quad);
// Fills the viewport, if more quads are likely to follow. False if the processor must.
bool gpu_clear(BBCanvas *canvas, BBPixel color);
// Starts the GPU on what is queued.
void gpu_end_frame(BBCanvas *canvas);

#endif
