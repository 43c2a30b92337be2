// Textures
#ifndef BLITZ_COMMANDS_TEXTURES_H
#define BLITZ_COMMANDS_TEXTURES_H

#include "blitz/string.h"

/// Frees the handle. Entities and brushes that show the texture keep it.
BB_ENGINE void bb_FreeTexture(BBTextureHandle texture);
/// Gives the width in pixels of one frame, cube face or tile.
BB_ENGINE BBInt bb_TextureWidth(BBTextureHandle texture);
/// Gives the height in pixels of one frame, cube face or tile.
BB_ENGINE BBInt bb_TextureHeight(BBTextureHandle texture);
/// Gives the number of frames.
BB_EXTENSION BB_ENGINE BBInt bb_TextureFrames(BBTextureHandle texture);
/// Gives the buffer of a frame, or of the chosen face of a cube map; 0 if there is no such frame.
BB_ENGINE BBBufferHandle bb_TextureBuffer(BBTextureHandle texture, BBInt frame BB_DEFAULT(0));

/// Sets how the texture joins the layers below: 0 not, 1 alpha, 2 multiply, 3 add, 4 Dot3, 5 twice.
BB_ENGINE void bb_TextureBlend(BBTextureHandle texture, BBInt blend);
/// Chooses the first (0) or second (1) set of texture coordinates.
BB_ENGINE void bb_TextureCoords(BBTextureHandle texture, BBInt coords);
/// Sets the size of the picture on a surface: 2 doubles it.
BB_ENGINE void bb_ScaleTexture(BBTextureHandle texture, BBFloat u_scale, BBFloat v_scale);
/// Sets the offset of the picture on a surface: 1 is one whole repeat.
BB_ENGINE void bb_PositionTexture(BBTextureHandle texture, BBFloat u_offset, BBFloat v_offset);
/// Sets the angle of the picture on a surface, in degrees about its top left corner.
BB_ENGINE void bb_RotateTexture(BBTextureHandle texture, BBFloat angle);
/// Chooses the face that TextureBuffer gives: 0 left, 1 forward, 2 right, 3 back, 4 up, 5 down.
BB_ENGINE void bb_SetCubeFace(BBTextureHandle texture, BBInt face);
/// Looks a cube map up by 1 reflection, 2 normal or 3 position; add 4 for the camera's space.
BB_ENGINE void bb_SetCubeMode(BBTextureHandle texture, BBInt mode);

/// Adds flags to every texture loaded from now on whose file name contains the text.
BB_ENGINE void bb_TextureFilter(BBString *match_text, BBInt texture_flags BB_DEFAULT(0));
/// Drops every TextureFilter rule, and the default one that adds flags 1 and 8.
BB_ENGINE void bb_ClearTextureFilters(void);

#endif
