// Lighting, shadows and materials
#ifndef BLITZ_COMMANDS_LIGHTING_H
#define BLITZ_COMMANDS_LIGHTING_H

#include "blitz/base.h"

/// Lights an entity and those below it: 0 at each vertex, 1 at each pixel, 2 physically.
BB_EXTENSION BB_PYTHON void bb_EntityLighting(BBEntityHandle entity, BBInt mode);
/// Gives the mode that EntityLighting has set.
BB_EXTENSION BB_PYTHON BBInt bb_GetEntityLighting(BBEntityHandle entity);
/// Sets the least mode of EntityLighting that the brush is drawn with.
BB_EXTENSION BB_PYTHON void bb_BrushLighting(BBBrushHandle brush, BBInt mode);
/// Sets a mask of 8 bits, 255 at first. A light reaches only what shares a bit with it.
BB_EXTENSION BB_PYTHON void bb_EntityLightChannel(BBEntityHandle entity, BBInt channel);
/// Gives the mask that EntityLightChannel has set.
BB_EXTENSION BB_PYTHON BBInt bb_GetEntityLightChannel(BBEntityHandle entity);
/// Sets the distance at which a point or spot light has faded out; 0 is never.
BB_EXTENSION BB_PYTHON void bb_LightReach(BBEntityHandle light, BBFloat distance);

/// Turns a light's shadows on or off. `size` is the side of the square that holds all its maps.
BB_EXTENSION BB_PYTHON void bb_LightShadows(BBEntityHandle light, BBInt enable,
                                            BBInt size BB_DEFAULT(2048));
/// Sets how far from the camera a directional light's shadows go: nearer is sharper. 0 is
/// automatic.
BB_EXTENSION BB_PYTHON void bb_LightShadowRange(BBEntityHandle light, BBFloat range);
/// Sets whether an entity and those below it cast and receive shadows, even if they are
/// full-bright.
BB_EXTENSION BB_PYTHON void bb_EntityShadows(BBEntityHandle entity, BBInt cast, BBInt receive);

/// Sets how rough and how metallic an entity and those below it are, each from 0 to 1.
BB_EXTENSION BB_PYTHON void bb_EntityMaterial(BBEntityHandle entity, BBFloat roughness,
                                              BBFloat metallic);
/// Sets how rough and how metallic a brush is, each from 0 to 1.
BB_EXTENSION BB_PYTHON void bb_BrushMaterial(BBBrushHandle brush, BBFloat roughness,
                                             BBFloat metallic);
/// Sets a texture whose green multiplies the roughness and whose blue the metallic; 0 is none.
BB_EXTENSION BB_PYTHON void bb_EntityMaterialMap(BBEntityHandle entity, BBTextureHandle texture);
/// Does for a brush what EntityMaterialMap does.
BB_EXTENSION BB_PYTHON void bb_BrushMaterialMap(BBBrushHandle brush, BBTextureHandle texture);
/// Sets a normal map, whose green points up, and lights the entity at each pixel; 0 is none.
BB_EXTENSION BB_PYTHON void bb_EntityNormalMap(BBEntityHandle entity, BBTextureHandle texture,
                                               BBFloat strength BB_DEFAULT(1));
/// Does for a brush what EntityNormalMap does.
BB_EXTENSION BB_PYTHON void bb_BrushNormalMap(BBBrushHandle brush, BBTextureHandle texture,
                                              BBFloat strength BB_DEFAULT(1));
/// Sets a texture whose red tells how much of the surrounding light gets to each point; 0 is none.
BB_EXTENSION BB_PYTHON void bb_EntityOcclusionMap(BBEntityHandle entity, BBTextureHandle texture,
                                                  BBFloat strength BB_DEFAULT(1));
/// Does for a brush what EntityOcclusionMap does.
BB_EXTENSION BB_PYTHON void bb_BrushOcclusionMap(BBBrushHandle brush, BBTextureHandle texture,
                                                 BBFloat strength BB_DEFAULT(1));
/// Makes a physically lit entity glow in a colour, times a texture if one is given.
BB_EXTENSION BB_PYTHON void bb_EntityEmission(BBEntityHandle entity, BBFloat red, BBFloat green,
                                              BBFloat blue, BBTextureHandle texture BB_DEFAULT(0));
/// Does for a brush what EntityEmission does.
BB_EXTENSION BB_PYTHON void bb_BrushEmission(BBBrushHandle brush, BBFloat red, BBFloat green,
                                             BBFloat blue, BBTextureHandle texture BB_DEFAULT(0));
/// Lights what is physically lit with a cube map or a panorama, in place of AmbientLight; 0 is
/// none.
BB_EXTENSION BB_PYTHON void bb_EnvironmentLight(BBTextureHandle texture,
                                                BBFloat strength BB_DEFAULT(1));

#endif
