// The distinct materials of one pass.
#ifndef DRAW_MATERIAL_H
#define DRAW_MATERIAL_H

#include "blitz/batches.h"

void materials_begin(const BBView *view);
// Returns the number of the material that draws this brush. They count up from 0.
int32_t materials_add(const BBBrush *brush, bool depth_test);
bool material_blends(int32_t material);
bool material_adds(int32_t material);
void materials_describe(BBPass *pass);

#endif
