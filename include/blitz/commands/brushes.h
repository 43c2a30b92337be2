// Brushes
#ifndef BLITZ_COMMANDS_BRUSHES_H
#define BLITZ_COMMANDS_BRUSHES_H

#include "blitz/base.h"

/// Makes a brush of a colour from 0 to 255.
BB_ENGINE BBBrushHandle bb_CreateBrush(BBFloat red BB_DEFAULT(255), BBFloat green BB_DEFAULT(255),
                                       BBFloat blue BB_DEFAULT(255));
/// Frees a brush. What was painted with it stays so.
BB_ENGINE void bb_FreeBrush(BBBrushHandle brush);
/// Sets the colour, from 0 to 255.
BB_ENGINE void bb_BrushColor(BBBrushHandle brush, BBFloat red, BBFloat green, BBFloat blue);
/// Sets the opacity, from 0 to 1.
BB_ENGINE void bb_BrushAlpha(BBBrushHandle brush, BBFloat alpha);
/// Sets the strength of highlights, from 0 to 1.
BB_ENGINE void bb_BrushShininess(BBBrushHandle brush, BBFloat shininess);
/// Shows a frame of a texture as layer `index`, from 0 to 7. Texture 0 empties the layer.
BB_ENGINE void bb_BrushTexture(BBBrushHandle brush, BBTextureHandle texture,
                               BBInt frame BB_DEFAULT(0), BBInt index BB_DEFAULT(0));
/// Sets how the brush joins what is behind it: 1 alpha, 2 multiply, 3 add.
BB_ENGINE void bb_BrushBlend(BBBrushHandle brush, BBInt blend);
/// Sets the same effects as EntityFX.
BB_ENGINE void bb_BrushFX(BBBrushHandle brush, BBInt fx);
/// Gives a new brush like a surface's.
BB_ENGINE BBBrushHandle bb_GetSurfaceBrush(BBSurfaceHandle surface);
/// Gives a new brush like an entity's.
BB_ENGINE BBBrushHandle bb_GetEntityBrush(BBEntityHandle entity);

#endif
