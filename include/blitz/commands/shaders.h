// Shaders
#ifndef BLITZ_COMMANDS_SHADERS_H
#define BLITZ_COMMANDS_SHADERS_H

#include "blitz/base.h"

/// Loads a WGSL file. Gives 0, and writes the line and the cause to stderr, if it is wrong.
BB_EXTENSION BB_PYTHON BBShaderHandle bb_LoadShader(BBString *file);
/// Loads a shader's file again and keeps its parameters. Gives False, and keeps the old code, if
/// the file is wrong.
BB_EXTENSION BB_PYTHON BBInt bb_ReloadShader(BBShaderHandle shader);
/// Frees a shader's handle. Entities, brushes and cameras that use the shader keep it.
BB_EXTENSION BB_PYTHON void bb_FreeShader(BBShaderHandle shader);
/// Draws an entity and those below it with a shader's `surface` and `vertex`; 0 is none.
BB_EXTENSION BB_PYTHON void bb_EntityShader(BBEntityHandle entity, BBShaderHandle shader);
/// Does for a brush what EntityShader does.
BB_EXTENSION BB_PYTHON void bb_BrushShader(BBBrushHandle brush, BBShaderHandle shader);
/// Adds a shader's `post` to the end of the chain that a camera's picture goes through; 0 empties
/// the chain.
BB_EXTENSION BB_PYTHON void bb_CameraShader(BBEntityHandle camera, BBShaderHandle shader);
/// Takes a shader out of a camera's chain.
BB_EXTENSION BB_PYTHON void bb_RemoveCameraShader(BBEntityHandle camera, BBShaderHandle shader);
/// Tells how far at most a shader moves a vertex, so that what is out of view can be left out.
BB_EXTENSION BB_PYTHON void bb_ShaderReach(BBShaderHandle shader, BBFloat distance);

/// Sets a number in a shader's Params.
BB_EXTENSION BB_PYTHON void bb_SetShaderFloat(BBShaderHandle shader, BBString *name, BBFloat value);
/// Sets a vector in a shader's Params.
BB_EXTENSION BB_PYTHON void bb_SetShaderVector(BBShaderHandle shader, BBString *name, BBFloat x,
                                               BBFloat y, BBFloat z BB_DEFAULT(0),
                                               BBFloat w BB_DEFAULT(0));
/// Sets a texture in a shader's Params; 0 is plain white.
BB_EXTENSION BB_PYTHON void bb_SetShaderTexture(BBShaderHandle shader, BBString *name,
                                                BBTextureHandle texture, BBInt frame BB_DEFAULT(0));
/// Gives a number in a shader's Params, or one of a vector's, counted from 0.
BB_EXTENSION BB_PYTHON BBFloat bb_GetShaderFloat(BBShaderHandle shader, BBString *name,
                                                 BBInt component BB_DEFAULT(0));

#endif
