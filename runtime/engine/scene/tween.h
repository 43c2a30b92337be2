// Drawing entities part of the way from where CaptureWorld found them to where they are.
#ifndef SCENE_TWEEN_H
#define SCENE_TWEEN_H

#include "blitz/entity.h"
#include "maths3d.h"

typedef struct BBCapture {
    BBPose pose;
    float alpha;
    uint64_t render; // the one that `tweened` is for
    BBTransform tweened;
} BBCapture;

// Of the RenderWorld under way.
typedef struct BBTween {
    uint64_t render;
    float fraction;
} BBTween;

extern BBTween bb_tween;

void bb_tween_begin(float fraction);
// The entity has a capture, and its parent has had its turn.
void bb_tween_entity(BBEntity *entity);
// Where an entity is that may be hidden, and then only goes along with its tweened ancestors.
BBTransform bb_entity_carried(BBEntity *entity);

static inline bool bb_entity_is_tweened(const BBEntity *entity) {
    return bb_tween.fraction != 1 && entity->capture && entity->capture->render == bb_tween.render;
}

// Where any entity, such as a bone, is drawn.
static inline const BBTransform *bb_entity_tweened(BBEntity *entity) {
    return bb_entity_is_tweened(entity) ? &entity->capture->tweened : bb_entity_world(entity);
}

static inline float bb_entity_alpha(const BBEntity *entity) {
    return entity->tinted ? entity->brush.alpha * entity->tint.alpha : entity->brush.alpha;
}

static inline float bb_entity_tweened_alpha(const BBEntity *entity) {
    float alpha = bb_entity_alpha(entity);
    return bb_entity_is_tweened(entity) ? lerp(entity->capture->alpha, alpha, bb_tween.fraction)
                                        : alpha;
}

#endif
