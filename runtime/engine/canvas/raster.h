// Draws quads with the processor, as wgsl/quad.wgsl does on the GPU.
#ifndef ENGINE_CANVAS_RASTER_H
#define ENGINE_CANVAS_RASTER_H

#include "canvas/quad.h"

// Draws what lies within `clip`, which lies inside the canvas and is not empty. The quad's source
// is not the canvas's own pixels.
void raster_quad(BBCanvas *canvas, BBRect clip, const Quad *quad);

#endif
