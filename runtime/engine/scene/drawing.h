// What an entity's class needs in order to cull and draw it.
#ifndef SCENE_DRAWING_H
#define SCENE_DRAWING_H

#include "blitz/entity.h"
#include "draw/frustum.h"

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
    bool has_shadows;
    float tween;
    float reach;              // how far a shader may move the entity's vertices
    const BBTransform *world; // the entity's, tweened
    const BBBrush *brush;     // the entity's, tinted, and with its alpha tweened and faded
    const BBTint *tint;       // or NULL
    BBDrawOptions options;
    BBMeasure *measure; // if not NULL, it gets the surfaces, and there is no pass, view or brush
} BBDrawing;

// Whether what lies in `box`, which `world` takes to world space, is to be drawn: for the camera
// or for a shadow. Notes which, for the surfaces that follow.
bool bb_drawing_meets(BBDrawing *drawing, const BBTransform *world, BBBox box);
// For an entity that is in view, and casts no shadow.
BBDrawOptions bb_options_of(const BBEntity *entity);

// Combines a surface's brush with its entity's. The result only borrows their textures.
BBBrush bb_brush_under(const BBBrush *under, const BBBrush *over);
// Adds a surface to the pass, with its own brush under the entity's. A mesh adds its last surface
// first, as Blitz3D does: the first one lies on top wherever depth does not decide.
void bb_drawing_add(const BBDrawing *drawing, BBSurface *surface, const BBTransform *world);

#endif
