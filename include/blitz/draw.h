// The draw list: takes surfaces one by one, and hands the renderer a few sorted batches.
//
// A pass is bb_draw_begin, any number of lights, any number of surfaces, and bb_draw_end.
#ifndef BLITZ_DRAW_H
#define BLITZ_DRAW_H

#include "blitz/canvas.h"
#include "blitz/mesh.h"

typedef enum BBFog {
    BB_FOG_NONE,
    BB_FOG_LINEAR,
    BB_FOG_EXPONENTIAL,
    BB_FOG_EXPONENTIAL_SQUARED,
} BBFog;

// How every texture is filtered, on top of its own flags or sampler.
typedef struct BBFiltering {
    float lod_bias;
    int32_t anisotropy;
} BBFiltering;

typedef struct BBView {
    BBCanvas *target;
    BBRect viewport;    // may reach beyond the target
    BBTransform camera; // from the camera's space to the world's
    bool mirrored;      // `camera` includes a reflection, so faces wind the other way
    bool orthographic;
    float near, far;
    float half_width, half_height; // of what is seen one unit away; at any distance if orthographic
    bool clear_color, clear_depth;
    BBVec3 background; // 0 to 1, like every colour here
    BBVec3 ambient;
    BBFog fog;
    BBVec3 fog_color;
    float fog_near, fog_far, fog_density;
    bool wireframe, antialias;
    BBFiltering filtering;
} BBView;

typedef enum BBLightKind {
    BB_LIGHT_NONE, // ends a list
    BB_LIGHT_DIRECTIONAL,
    BB_LIGHT_POINT,
    BB_LIGHT_SPOT,
} BBLightKind;

// In world space, laid out as the shader reads it.
typedef struct BBLightSource {
    BBVec3 position;
    float range;
    BBVec3 direction; // of unit length
    BBLightKind kind;
    BBVec3 color;
    float cos_inner, cos_outer; // of half of each cone's angle
    float padding[3];
} BBLightSource;

void bb_draw_begin(const BBView *view);
void bb_draw_light(const BBLightSource *light);
// `brush` is the final one, and is not kept. `surface` and the textures must stay as they are
// until the pass ends. Higher orders come first; only order 0 uses the depth buffer, and there
// whatever blends comes last, far to near by the origin of `world`.
void bb_draw_surface(BBSurface *surface, const BBTransform *world, const BBBrush *brush,
                     int32_t order);
// Has the renderer get ready for a brush that this pass may not draw.
void bb_draw_prewarm(const BBBrush *brush, int32_t order);
// Draws the pass, and returns its number of triangles.
int32_t bb_draw_end(void);

#endif
