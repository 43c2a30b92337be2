// The commands that colour and measure an entity together with all those below it.
#include "blitz/commands/models.h"
#include "maths3d.h"
#include "scene/drawing.h"
#include "scene/tween.h"

static void set_tint(BBEntity *entity, BBVec3 color, float alpha) {
    entity->tint = (BBTint){color, alpha};
    entity->tinted = alpha != 1 || !vec3_equal(color, vec3(1, 1, 1));
}

void bb_ModelColor(BBEntityHandle entity, BBFloat red, BBFloat green, BBFloat blue) {
    BBEntity *top = BB_ENTITY(entity);
    BBVec3 color = vec3_from_color(clamp(red, 0, 255), clamp(green, 0, 255), clamp(blue, 0, 255));
    BB_EACH_IN_TREE(part, top) {
        bb_entity_await(part);
        set_tint(part, color, part->tint.alpha);
    }
}

void bb_ModelAlpha(BBEntityHandle entity, BBFloat alpha) {
    BBEntity *top = BB_ENTITY(entity);
    BB_EACH_IN_TREE(part, top) {
        bb_entity_await(part);
        set_tint(part, part->tint.color, clamp(alpha, 0, 1));
    }
}

BBInt bb_GetModelColor(BBEntityHandle entity) {
    BBVec3 color = vec3_scale(BB_ENTITY(entity)->tint.color, 255);
    return (BBInt)(lroundf(color.x) << 16 | lroundf(color.y) << 8 | lroundf(color.z));
}

BBFloat bb_GetModelAlpha(BBEntityHandle entity) {
    return BB_ENTITY(entity)->tint.alpha;
}

// Drawing is what poses skins, morph targets and MD2 frames, so each part draws into the measure.
static void measure_part(BBEntity *part, BBMeasure *measure) {
    // A frustum of zeros holds everything.
    BBDrawing drawing = {.tween = 1, .world = bb_entity_world(part), .measure = measure};
    if (part->kind->measurable) {
        part->kind->draw(part, &drawing);
    } else if (bb_entity_is(part, &bb_mesh_class)) {
        const BBMesh *mesh = ((BBMeshEntity *)part)->mesh;
        for (int32_t index = 0; index < mesh->surfaces.count; index++) {
            bb_drawing_add(&drawing, mesh->surfaces.items[index], drawing.world);
        }
    }
}

// The top counts even if it is hidden, as a model that is only kept to be copied is.
static BBBox model_box(BBEntity *top, bool global) {
    BBTransform space = global ? TRANSFORM_IDENTITY : *bb_entity_world(top);
    BBMeasure measure = {space.origin, mat3_inverse(space.axes), BOX_EMPTY};
    bb_tween_begin(1);
    for (BBEntity *part = top; part;) {
        bool counts = part == top || !part->hidden;
        if (counts) {
            bb_entity_await(part);
            measure_part(part, &measure);
        }
        part = counts ? bb_entity_step(part, top) : bb_entity_skip(part, top);
    }
    bool has_size = !box_is_empty(measure.box) && isfinite(vec3_length(box_size(measure.box)));
    return has_size ? measure.box : (BBBox){0};
}

BBFloat bb_ModelWidth(BBEntityHandle entity, BBInt global) {
    return box_size(model_box(BB_ENTITY(entity), global)).x;
}

BBFloat bb_ModelHeight(BBEntityHandle entity, BBInt global) {
    return box_size(model_box(BB_ENTITY(entity), global)).y;
}

BBFloat bb_ModelDepth(BBEntityHandle entity, BBInt global) {
    return box_size(model_box(BB_ENTITY(entity), global)).z;
}

BBFloat bb_ModelMinX(BBEntityHandle entity, BBInt global) {
    return model_box(BB_ENTITY(entity), global).min.x;
}

BBFloat bb_ModelMinY(BBEntityHandle entity, BBInt global) {
    return model_box(BB_ENTITY(entity), global).min.y;
}

BBFloat bb_ModelMinZ(BBEntityHandle entity, BBInt global) {
    return model_box(BB_ENTITY(entity), global).min.z;
}
