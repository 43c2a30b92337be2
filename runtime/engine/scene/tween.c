#include "scene/tween.h"

#include "blitz/commands/world.h"

BBTween bb_tween;

void bb_tween_begin(float fraction) {
    bb_tween = (BBTween){bb_tween.render + 1, fraction};
}

void bb_tween_entity(BBEntity *entity) {
    BBCapture *capture = entity->capture;
    BBPose pose = pose_blend(&capture->pose, &entity->pose, bb_tween.fraction);
    BBTransform local = transform_from_pose(&pose);
    capture->tweened =
        entity->parent ? transform_multiply(bb_entity_tweened(entity->parent), &local) : local;
    capture->render = bb_tween.render;
}

BBTransform bb_entity_carried(BBEntity *entity) {
    BBEntity *carrier = entity;
    while (carrier && !bb_entity_is_tweened(carrier)) {
        carrier = carrier->parent;
    }
    if (!carrier || carrier == entity) {
        return *bb_entity_tweened(entity);
    }
    BBTransform to_carrier = transform_inverse(bb_entity_world(carrier));
    BBTransform local = transform_multiply(&to_carrier, bb_entity_world(entity));
    return transform_multiply(bb_entity_tweened(carrier), &local);
}

void bb_CaptureWorld(void) {
    BB_EACH_SHOWN(entity) {
        bb_entity_await(entity);
        if (!entity->capture) {
            entity->capture = bb_allocate(1, sizeof *entity->capture);
        }
        entity->capture->pose = entity->pose;
        entity->capture->alpha = bb_entity_alpha(entity);
        if (entity->kind->capture) {
            entity->kind->capture(entity);
        }
        for (int slot = 0; slot < BB_PART_COUNT; slot++) {
            BBPart *part = entity->parts[slot];
            if (part && part->kind->capture) {
                part->kind->capture(part);
            }
        }
    }
}
