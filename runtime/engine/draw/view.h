// A camera's view, as shaders read it.
#ifndef DRAW_VIEW_H
#define DRAW_VIEW_H

#include "blitz/batches.h"

BBViewUniforms view_uniforms(const BBView *view);
// The part of the viewport that lies inside the target.
BBRect view_area(const BBView *view);

#endif
