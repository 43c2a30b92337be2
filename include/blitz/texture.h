// What C knows of a texture: how it is laid on a surface. Its pixels are the host's concern.
#ifndef BLITZ_TEXTURE_H
#define BLITZ_TEXTURE_H

#include "blitz/base.h"

enum {
    BB_TEXTURE_COLOR = 1,
    BB_TEXTURE_ALPHA = 2,
    BB_TEXTURE_MASKED = 4,
    BB_TEXTURE_MIPMAPS = 8,
    BB_TEXTURE_CLAMP_U = 16,
    BB_TEXTURE_CLAMP_V = 32,
    BB_TEXTURE_SPHERE_MAP = 64,
    BB_TEXTURE_CUBE_MAP = 128,
    BB_TEXTURE_VIDEO_MEMORY = 256,
    BB_TEXTURE_POINT_SAMPLING = 1024,
    BB_TEXTURE_SRGB = 2048,
    BB_TEXTURE_RENDER_TARGET = 4096,
    BB_TEXTURE_HDR = 8192,
    BB_TEXTURE_SECOND_UV_SET = 65536,
};

typedef enum BBTextureBlend {
    BB_TEXTURE_BLEND_NONE,
    BB_TEXTURE_BLEND_ALPHA,
    BB_TEXTURE_BLEND_MULTIPLY,
    BB_TEXTURE_BLEND_ADD,
    BB_TEXTURE_BLEND_DOT3,
    BB_TEXTURE_BLEND_MULTIPLY_2X,
} BBTextureBlend;

typedef struct BBTexture {
    int32_t references; // its handles and the brushes that show it
    int32_t id;         // names it to the host; never reused
    int32_t flags;
    int32_t frame_count;
    BBTextureBlend blend;
    int32_t cube_mode;
    // u' = row 0 . (u, v, 1) and v' = row 1 . (u, v, 1), an atlas tile's rectangle included.
    float uv_matrix[2][3];
} BBTexture;

// Both take NULL. Retaining returns its argument.
BBTexture *bb_texture_retain(BBTexture *texture);
void bb_texture_release(BBTexture *texture);

#endif
