// What C knows of a texture: how it is laid on a surface. Its pixels are the host's concern.
#ifndef BLITZ_TEXTURE_H
#define BLITZ_TEXTURE_H

#include "blitz/canvas.h"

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
    BB_TEXTURE_BLEND_BUMP, // shifts the coordinates of the next layer
} BBTextureBlend;

enum {
    BB_CUBE_FACES = 6,
};

typedef struct BBTexture {
    int32_t references; // its handles, its tiles and the brushes that show it
    int32_t id;         // names it to the host; never reused
    int32_t flags;      // never both SPHERE_MAP and CUBE_MAP
    int32_t frame_count;
    BBTextureBlend blend;
    int32_t cube_mode;
    // u' = row 0 . (u, v, 1) and v' = row 1 . (u, v, 1), an atlas tile's rectangle included.
    float uv_matrix[2][3];
    float bump_matrix[2][2]; // the shift in u and v for a texel's full red, then for its green

    int32_t width, height; // of one frame, face or tile
    int32_t canvas_count;
    BBCanvas **canvases; // one for each frame or cube face; a tile has none
    int32_t cube_face;   // the one that TextureBuffer gives
    float scale[2], offset[2], degrees;
    struct BBTexture *atlas;            // whose pixels a tile shows; otherwise NULL
    float tile_corner[2], tile_size[2]; // in the atlas's coordinates
} BBTexture;

// Each returns a texture with one reference, which the caller owns. They are for the host, which
// keeps the pixels. A cube map has one frame; `inset` is in texels.
BBTexture *bb_texture_new(int32_t width, int32_t height, int32_t flags, int32_t frame_count);
BBTexture *bb_texture_new_tile(BBTexture *atlas, const BBRect *area, float inset);

// Both take NULL. Retaining returns its argument.
BBTexture *bb_texture_retain(BBTexture *texture);
void bb_texture_release(BBTexture *texture);

// Brings uv_matrix up to date with scale, offset and degrees.
void bb_texture_update_matrix(BBTexture *texture);

// Returns a new handle, which takes over the caller's reference.
BBTextureHandle bb_texture_into_handle(BBTexture *texture);
// For ClearWorld: frees every texture handle.
void bb_texture_free_handles(void);

// Returns the flags that the TextureFilter rules add to a file. Its name has forward slashes.
int32_t bb_texture_filter_flags(const char *name);

// Lets go of the pixels of a texture that has lost its last reference.
BB_PYTHON void bb_forget_texture(BBTexture *texture);

#endif
