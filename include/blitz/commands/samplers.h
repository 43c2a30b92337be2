// Samplers
#ifndef BLITZ_COMMANDS_SAMPLERS_H
#define BLITZ_COMMANDS_SAMPLERS_H

#include "blitz/base.h"

/// Makes a sampler that filters linearly and repeats.
BB_EXTENSION BB_PYTHON BBSamplerHandle bb_CreateSampler(void);
/// Frees a sampler, and returns its textures to their flags.
BB_EXTENSION BB_PYTHON void bb_FreeSampler(BBSamplerHandle sampler);
/// Lets a sampler override a texture's flags 16, 32 and 1024; 0 gives them their say again.
BB_EXTENSION BB_PYTHON void bb_SetTextureSampler(BBTextureHandle texture, BBSamplerHandle sampler);

/// Sets how a picture that is drawn smaller is filtered: 0 nearest, 1 linear.
BB_EXTENSION BB_PYTHON void bb_SetSamplerFilterMin(BBSamplerHandle sampler, BBInt filter);
/// Gives how a picture that is drawn smaller is filtered: 0 nearest, 1 linear.
BB_EXTENSION BB_PYTHON BBInt bb_GetSamplerFilterMin(BBSamplerHandle sampler);
/// Sets how a picture that is drawn larger is filtered: 0 nearest, 1 linear.
BB_EXTENSION BB_PYTHON void bb_SetSamplerFilterMag(BBSamplerHandle sampler, BBInt filter);
/// Gives how a picture that is drawn larger is filtered: 0 nearest, 1 linear.
BB_EXTENSION BB_PYTHON BBInt bb_GetSamplerFilterMag(BBSamplerHandle sampler);
/// Sets how mip levels are joined: 0 nearest, 1 linear.
BB_EXTENSION BB_PYTHON void bb_SetSamplerFilterMip(BBSamplerHandle sampler, BBInt filter);
/// Gives how mip levels are joined: 0 nearest, 1 linear.
BB_EXTENSION BB_PYTHON BBInt bb_GetSamplerFilterMip(BBSamplerHandle sampler);
/// Sets what lies beyond the picture along U: 0 repeat, 1 mirror, 2 clamp, 3 border.
BB_EXTENSION BB_PYTHON void bb_SetSamplerAddressModeU(BBSamplerHandle sampler, BBInt mode);
/// Gives what lies beyond the picture along U: 0 repeat, 1 mirror, 2 clamp, 3 border.
BB_EXTENSION BB_PYTHON BBInt bb_GetSamplerAddressModeU(BBSamplerHandle sampler);
/// Sets what lies beyond the picture along V: 0 repeat, 1 mirror, 2 clamp, 3 border.
BB_EXTENSION BB_PYTHON void bb_SetSamplerAddressModeV(BBSamplerHandle sampler, BBInt mode);
/// Gives what lies beyond the picture along V: 0 repeat, 1 mirror, 2 clamp, 3 border.
BB_EXTENSION BB_PYTHON BBInt bb_GetSamplerAddressModeV(BBSamplerHandle sampler);
/// Sets what lies beyond the picture along W: 0 repeat, 1 mirror, 2 clamp, 3 border.
BB_EXTENSION BB_PYTHON void bb_SetSamplerAddressModeW(BBSamplerHandle sampler, BBInt mode);
/// Gives what lies beyond the picture along W: 0 repeat, 1 mirror, 2 clamp, 3 border.
BB_EXTENSION BB_PYTHON BBInt bb_GetSamplerAddressModeW(BBSamplerHandle sampler);
/// Sets the anisotropy, from 1 (off) to 16.
BB_EXTENSION BB_PYTHON void bb_SetSamplerAnisotropy(BBSamplerHandle sampler, BBFloat anisotropy);
/// Gives the anisotropy, from 1 (off) to 16.
BB_EXTENSION BB_PYTHON BBFloat bb_GetSamplerAnisotropy(BBSamplerHandle sampler);
/// Sets the number of levels that is added to the mip level, from -16 to 16.
BB_EXTENSION BB_PYTHON void bb_SetSamplerLodBias(BBSamplerHandle sampler, BBFloat levels);
/// Gives the number of levels that is added to the mip level, from -16 to 16.
BB_EXTENSION BB_PYTHON BBFloat bb_GetSamplerLodBias(BBSamplerHandle sampler);
/// Sets the first mip level to be used.
BB_EXTENSION BB_PYTHON void bb_SetSamplerLodMin(BBSamplerHandle sampler, BBFloat level);
/// Gives the first mip level to be used.
BB_EXTENSION BB_PYTHON BBFloat bb_GetSamplerLodMin(BBSamplerHandle sampler);
/// Sets the last mip level to be used.
BB_EXTENSION BB_PYTHON void bb_SetSamplerLodMax(BBSamplerHandle sampler, BBFloat level);
/// Gives the last mip level to be used.
BB_EXTENSION BB_PYTHON BBFloat bb_GetSamplerLodMax(BBSamplerHandle sampler);
/// Sets the colour of address mode 3, each part from 0 to 1.
BB_EXTENSION BB_PYTHON void bb_SetSamplerBorderColor(BBSamplerHandle sampler, BBFloat red,
                                                     BBFloat green, BBFloat blue, BBFloat alpha);
/// Gives the border's red, from 0 to 1.
BB_EXTENSION BB_PYTHON BBFloat bb_GetSamplerBorderColorR(BBSamplerHandle sampler);
/// Gives the border's green, from 0 to 1.
BB_EXTENSION BB_PYTHON BBFloat bb_GetSamplerBorderColorG(BBSamplerHandle sampler);
/// Gives the border's blue, from 0 to 1.
BB_EXTENSION BB_PYTHON BBFloat bb_GetSamplerBorderColorB(BBSamplerHandle sampler);
/// Gives the border's alpha, from 0 to 1.
BB_EXTENSION BB_PYTHON BBFloat bb_GetSamplerBorderColorA(BBSamplerHandle sampler);

#endif
