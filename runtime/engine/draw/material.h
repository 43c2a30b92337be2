// The distinct materials of one pass.
#ifndef DRAW_MATERIAL_H
#define DRAW_MATERIAL_H

#include "blitz/batches.h"

void materials_begin(const BBView *view);
// Follows materials_begin once the lights are known.
void materials_set_lights(const BBLight *lights, int32_t count);
// The highest of the entity's, its brush's and the surface's.
BBLighting lighting_asked_for(const BBBrush *brush, const BBDrawOptions *options);
// Returns the number of the material that draws this brush. They count up from 0. What may differ
// within a batch goes into `instance`.
int32_t materials_add(const BBBrush *brush, const BBDrawOptions *options, BBInstance *instance);
// The same for drawing it into shadow maps; -1 if it casts no shadow.
int32_t materials_add_caster(const BBBrush *brush, const BBDrawOptions *options);
bool materials_need_lamps(void);
bool material_writes_depth(int32_t material);
bool material_blends(int32_t material);
bool material_adds(int32_t material);
void materials_describe(BBPass *pass);

#endif
