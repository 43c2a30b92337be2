// The draw list: takes surfaces one by one, and hands the renderer a few sorted batches.
//
// A pass is bb_draw_begin, any number of lights, bb_draw_plan_shadows, any number of surfaces, and
// bb_draw_end.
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
    const BBEffects *effects; // or NULL
    bool continues;           // a pass for a mirror has begun the picture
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
    float per_reach;            // 1 / the distance at which it ends, or 0
    int32_t channels;
    int32_t shadow_map; // the first of its own, or -1; the draw list fills this in
} BBLightSource;

typedef struct BBLight {
    BBLightSource source;
    int32_t shadow_size; // a power of two: the side of the square that holds all its maps; or 0
    float shadow_range;  // how far from the camera a sun's shadows go; 0 leaves that open
} BBLight;

// Returns the settings behind a handle, for changing, or stops the program.
BBLight *bb_light_of(BBEntityHandle handle, const char *command);

// A box in the world.
typedef struct BBBounds {
    BBVec3 centre, extent;
} BBBounds;

// What an entity has to say about the drawing of its surfaces, besides its brush.
typedef struct BBDrawOptions {
    int32_t order;
    BBLightResponse response;
    BBShading *shading; // or NULL; what it sets takes the place of the surface's
    bool is_seen;       // by the camera
    bool may_cast;      // its shadow may fall into the view, and `bounds` is set
    BBBounds bounds;
} BBDrawOptions;

void bb_draw_begin(const BBView *view);
void bb_draw_light(const BBLight *light);
// Follows the last light. Returns whether any casts shadows.
bool bb_draw_plan_shadows(void);
// Whether something within the bounds could cast a shadow into the view.
bool bb_draw_needs_caster(const BBBounds *bounds);
// Counts a skinned surface's vertices, and tells whether they are to be left to the GPU.
bool bb_draw_takes_skin(int32_t vertex_count);
// `brush` is the final one, and is not kept. `surface` and the textures must stay as they are
// until the pass ends. Higher orders come first; only order 0 uses the depth buffer, and there
// whatever blends comes last, far to near by the origin of `world`.
void bb_draw_surface(BBSurface *surface, const BBTransform *world, const BBBrush *brush,
                     const BBDrawOptions *options);
// Has the renderer get ready for a brush that this pass may not draw.
void bb_draw_prewarm(const BBBrush *brush, const BBDrawOptions *options);
// Draws the pass, and returns its number of triangles.
int32_t bb_draw_end(void);

#endif
