// What an entity's class needs in order to cull and draw it.
#ifndef SCENE_DRAWING_H
#define SCENE_DRAWING_H

#include "blitz/draw.h"
#include "blitz/entity.h"

// The space that a camera sees: where normal . p + offset >= 0 for all six planes. The normals
// have any length. Padded to eight planes, a component to an array, for the vectoriser.
typedef struct BBFrustum {
    float normal_x[8], normal_y[8], normal_z[8], offset[8];
} BBFrustum;

// A box that grows around surfaces.
typedef struct BBMeasure {
    BBVec3 origin; // of the box's space, in the world
    BBMat3 from_world;
    BBBox box;
} BBMeasure;

// One entity in one pass.
typedef struct BBDrawing {
    const BBView *view;
    BBFrustum frustum; // in world space
    float tween;
    const BBTransform *world; // the entity's, tweened
    const BBBrush *brush;     // the entity's, tinted, and with its alpha tweened and faded
    const BBTint *tint;       // or NULL
    int32_t order;
    BBMeasure *measure; // if not NULL, it gets the surfaces, and there is no pass, view or brush
} BBDrawing;

BBFrustum bb_frustum_of(const BBView *view);
// Whether any of `box`, which `world` takes to world space, may lie inside. An empty box does not.
bool bb_frustum_meets(const BBFrustum *frustum, const BBTransform *world, BBBox box);

// Combines a surface's brush with its entity's. The result only borrows their textures.
BBBrush bb_brush_under(const BBBrush *under, const BBBrush *over);
// Adds a surface to the pass, with its own brush under the entity's. A mesh adds its last surface
// first, as Blitz3D does: the first one lies on top wherever depth does not decide.
void bb_drawing_add(const BBDrawing *drawing, BBSurface *surface, const BBTransform *world);

#endif
