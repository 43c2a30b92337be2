// Brushes: how a surface looks. A brush is a value, and holds a reference to each of its textures.
#ifndef BLITZ_BRUSH_H
#define BLITZ_BRUSH_H

#include "blitz/shading.h"

enum {
    BB_MAX_LAYERS = 8,
};

typedef enum BBBlend {
    BB_BLEND_AUTOMATIC,
    BB_BLEND_ALPHA,
    BB_BLEND_MULTIPLY,
    BB_BLEND_ADD,
} BBBlend;

enum {
    BB_FX_FULL_BRIGHT = 1,
    BB_FX_VERTEX_COLORS = 2,
    BB_FX_FLAT_SHADED = 4,
    BB_FX_NO_FOG = 8,
    BB_FX_TWO_SIDED = 16,
    BB_FX_VERTEX_ALPHA = 32,
    BB_FX_PUBLIC = 0xFFFF, // all that a program may set

    // Light is the vertex colour plus `baked_ambient`, and no light entity has a say.
    BB_FX_BAKED = 1 << 16,
    // With BAKED: layer 0 is a lightmap, which takes the vertex colour's place.
    BB_FX_LIGHTMAP = 1 << 17,
    // With BAKED: point and spot lights add to the vertex colour after all.
    BB_FX_LOCAL_LIGHTS = 1 << 18,
    // With VERTEX_COLORS: they multiply the brush's colour, and do not take its place.
    BB_FX_TINTED = 1 << 19,
};

// What an entity's brush puts in the place of its surfaces' own, and does not combine with it.
enum {
    BB_OVERRIDES_COLOR = 1,
    BB_OVERRIDES_ALPHA = 2,
    BB_OVERRIDES_SHININESS = 4,
    BB_OVERRIDES_FX = 8,
    BB_OVERRIDES_ALL = 15,
};

typedef struct BBLayer {
    BBTexture *texture; // or NULL
    int32_t frame;
} BBLayer;

typedef struct BBBrush {
    BBVec3 color; // 0 to 1, like alpha and shininess
    float alpha;
    float shininess;
    BBBlend blend;
    int32_t fx;
    BBVec3 baked_ambient;
    int32_t overrides;
    int32_t layer_count; // every layer from here on is empty
    BBShading *shading;  // or NULL
    BBLayer layers[BB_MAX_LAYERS];
} BBBrush;

// Returns a white, opaque brush without textures.
BBBrush bb_brush_plain(void);
void bb_brush_set_layer(BBBrush *brush, int32_t index, BBTexture *texture, int32_t frame);
// Returns the brush's shading, which no other brush shares, for changing.
BBShading *bb_brush_own_shading(BBBrush *brush);
void bb_brush_assign(BBBrush *target, const BBBrush *source);
// Lets go of the textures and the shading.
void bb_brush_clear(BBBrush *brush);
bool bb_brush_equal(const BBBrush *a, const BBBrush *b);

// Returns the handle of a new brush like `source`.
BBBrushHandle bb_brush_new_handle(const BBBrush *source);
// `handle` is live.
void bb_brush_free_handle(BBBrushHandle handle);
// All of them, as a change of mode does.
void bb_brush_free_handles(void);

#endif
