// Turns quads into vertices and batches. include/blitz/quads.h has the renderer's side.
#ifndef ENGINE_CANVAS_QUAD_QUEUE_H
#define ENGINE_CANVAS_QUAD_QUEUE_H

#include "blitz/quads.h"
#include "canvas/quad.h"

// The queue has room, and is empty or this canvas's. The quad has a source, whose slot in the
// atlas holds the quad's area.
void quad_queue_add(BBCanvas *canvas, BBRect clip, const Quad *quad);

#endif
