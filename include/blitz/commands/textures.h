// Textures
#ifndef BLITZ_COMMANDS_TEXTURES_H
#define BLITZ_COMMANDS_TEXTURES_H

#include "blitz/string.h"

/// Makes an opaque black texture of exactly that size.
BB_PYTHON BBTextureHandle bb_CreateTexture(BBInt width, BBInt height, BBInt flags BB_DEFAULT(0),
                                           BBInt frames BB_DEFAULT(1));
/// Loads a picture file as a texture; 0 if it cannot be read.
BB_PYTHON BBTextureHandle bb_LoadTexture(BBString *file, BBInt flags BB_DEFAULT(1));
/// Loads cells of a sheet as frames or, with a size of 0, the frames of an animated file.
BB_PYTHON BBTextureHandle bb_LoadAnimTexture(BBString *file, BBInt flags, BBInt width, BBInt height,
                                             BBInt first, BBInt count);
/// Loads a texture to cut tiles from, which lie `gutter` pixels apart; 0 if it cannot be read.
BB_EXTENSION BB_PYTHON BBTextureHandle bb_LoadAtlas(BBString *file, BBInt flags BB_DEFAULT(1),
                                                    BBInt gutter BB_DEFAULT(0));
/// Makes a texture that shows a rectangle of an atlas; 0 unless it lies wholly inside.
BB_EXTENSION BB_PYTHON BBTextureHandle bb_AtlasTexture(BBTextureHandle atlas, BBInt x, BBInt y,
                                                       BBInt width, BBInt height);
/// Makes a white brush with a picture file as its texture; 0 if it cannot be read.
BB_PYTHON BBBrushHandle bb_LoadBrush(BBString *file, BBInt texture_flags BB_DEFAULT(1),
                                     BBFloat u_scale BB_DEFAULT(1), BBFloat v_scale BB_DEFAULT(1));
/// Makes a sprite of a picture file, which adds its light unless it has flag 2 or 4; 0 on failure.
BB_PYTHON BBEntityHandle bb_LoadSprite(BBString *file, BBInt texture_flags BB_DEFAULT(1),
                                       BBEntityHandle parent BB_DEFAULT(0));
/// Gives a new handle to a layer's texture, which has no size and no name if the layer is empty.
BB_ENGINE BBTextureHandle bb_GetBrushTexture(BBBrushHandle brush, BBInt index BB_DEFAULT(0));
/// Frees the handle. Entities and brushes that show the texture keep it.
BB_ENGINE void bb_FreeTexture(BBTextureHandle texture);
/// Gives the width in pixels of one frame, cube face or tile.
BB_ENGINE BBInt bb_TextureWidth(BBTextureHandle texture);
/// Gives the height in pixels of one frame, cube face or tile.
BB_ENGINE BBInt bb_TextureHeight(BBTextureHandle texture);
/// Gives the number of frames.
BB_EXTENSION BB_ENGINE BBInt bb_TextureFrames(BBTextureHandle texture);
/// Gives the milliseconds that an animated file shows a frame for; otherwise 0.
BB_EXTENSION BB_PYTHON BBInt bb_TextureFrameDelay(BBTextureHandle texture, BBInt frame);
/// Gives the absolute path of the file that a texture was loaded from, or "".
BB_PYTHON BBString *bb_TextureName(BBTextureHandle texture);
/// Gives the buffer of a frame, or of the chosen face of a cube map; 0 if there is no such frame.
BB_ENGINE BBBufferHandle bb_TextureBuffer(BBTextureHandle texture, BBInt frame BB_DEFAULT(0));

/// Sets how the texture joins the layers below: 0 not, 1 alpha, 2 multiply, 3 add, 4 Dot3, 5 twice.
/// With 6 it is a bump map, which shifts the next layer.
BB_ENGINE void bb_TextureBlend(BBTextureHandle texture, BBInt blend);
/// Sets how far a bump map's red (x = 0) or green (1) shifts the next layer's u (y = 0) or v (1).
BB_EXTENSION BB_ENGINE void bb_TextureBumpEnvMat(BBTextureHandle texture, BBInt x, BBInt y,
                                                 BBFloat envmat);
/// Has no effect, as in the forks of Blitz3D that have it.
BB_EXTENSION BB_ENGINE void bb_TextureBumpEnvScale(BBTextureHandle texture, BBFloat envmat);
/// Has no effect, as in the forks of Blitz3D that have it.
BB_EXTENSION BB_ENGINE void bb_TextureBumpEnvOffset(BBTextureHandle texture, BBFloat envoffset);
/// Shifts the mip level of every texture: positive blurs sooner.
BB_EXTENSION BB_ENGINE void bb_TextureLodBias(BBFloat bias);
/// Keeps textures sharp at a slant, with up to `level` samples: 1 to 16.
BB_EXTENSION BB_ENGINE void bb_TextureAnisotropic(BBInt level);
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

/// Counts the live textures, with freed ones that an entity or brush still shows.
BB_PYTHON BBInt bb_ActiveTextures(void);
/// Gives the bytes of video memory, up to 2 GB; 0 without a graphics mode.
BB_PYTHON BBInt bb_TotalVidMem(void);
/// Gives the bytes of video memory that are left for textures, up to 2 GB.
BB_PYTHON BBInt bb_AvailVidMem(void);
/// Gives the bytes of video memory without a cap, as a float.
BB_EXTENSION BB_PYTHON BBFloat bb_TotalVidMem64(void);
/// Gives the bytes of video memory that are left for textures without a cap, as a float.
BB_EXTENSION BB_PYTHON BBFloat bb_AvailVidMem64(void);

#endif
