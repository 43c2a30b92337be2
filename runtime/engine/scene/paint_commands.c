// The commands that set the look of brushes and of entities.
#include "blitz/commands/brushes.h"
#include "blitz/commands/entities.h"
#include "maths3d.h"
#include "scene/arguments.h"
#include "scene/camera.h"

#define MODEL(handle) model(handle, __func__)

// Old programs paint whole trees, pivots and all, which only a debug build refuses.
static BBEntity *model(BBEntityHandle handle, const char *command) {
    BBEntity *entity = bb_resolve(handle, BB_KIND_ENTITY, command);
    if (bb_debug && !entity->kind->draw) {
        bb_fail_in(command, "the entity is %s, which is not drawn", entity->kind->description);
    }
    return entity;
}

// Returns the brush, for setting some of its parts.
static BBBrush *brush_to_set(BBEntity *entity, int32_t parts) {
    entity->brush.overrides |= bb_entities_override ? parts : 0;
    return &entity->brush;
}

static void set_texture(BBBrush *brush, BBTextureHandle handle, int32_t frame, int32_t index,
                        const char *command) {
    require_range("the layer", index, 0, BB_MAX_LAYERS - 1, command);
    BBTexture *texture = handle && bb_debug ? bb_resolve(handle, BB_KIND_TEXTURE, command)
                                            : bb_handle_find(handle, BB_KIND_TEXTURE);
    if (handle && !texture) {
        return;
    }
    bool has_frame = texture && frame >= 0 && frame < texture->frame_count;
    if (texture && texture->frame_count && !has_frame) {
        bb_slip_in(command, "the texture has frames 0 to %d, so frame %d leaves the layer empty",
                   texture->frame_count - 1, frame);
    }
    bb_brush_set_layer(brush, index, has_frame ? texture : NULL, frame);
}

static BBBlend known_blend(int32_t blend) {
    return blend >= BB_BLEND_ALPHA && blend <= BB_BLEND_ADD ? blend : BB_BLEND_AUTOMATIC;
}

BBBrushHandle bb_CreateBrush(BBFloat red, BBFloat green, BBFloat blue) {
    BBBrush brush = bb_brush_plain();
    brush.color = vec3_from_color(red, green, blue);
    return bb_brush_new_handle(&brush);
}

BBBrushHandle bb_GetSurfaceBrush(BBSurfaceHandle surface) {
    return bb_brush_new_handle(&SURFACE(surface)->brush);
}

BBBrushHandle bb_GetEntityBrush(BBEntityHandle entity) {
    return bb_brush_new_handle(&MODEL(entity)->brush);
}

void bb_FreeBrush(BBBrushHandle handle) {
    if (bb_handle_to_free(handle, BB_KIND_BRUSH, __func__)) {
        bb_brush_free_handle(handle);
    }
}

void bb_BrushColor(BBBrushHandle brush, BBFloat red, BBFloat green, BBFloat blue) {
    BRUSH(brush)->color = vec3_from_color(red, green, blue);
}

void bb_BrushAlpha(BBBrushHandle brush, BBFloat alpha) {
    BRUSH(brush)->alpha = alpha;
}

void bb_BrushShininess(BBBrushHandle brush, BBFloat shininess) {
    BRUSH(brush)->shininess = shininess;
}

void bb_BrushTexture(BBBrushHandle brush, BBTextureHandle texture, BBInt frame, BBInt index) {
    set_texture(BRUSH(brush), texture, frame, index, __func__);
}

void bb_BrushBlend(BBBrushHandle brush, BBInt blend) {
    BRUSH(brush)->blend = known_blend(blend);
}

void bb_BrushFX(BBBrushHandle brush, BBInt fx) {
    BRUSH(brush)->fx = fx & BB_FX_PUBLIC;
}

void bb_PaintEntity(BBEntityHandle entity, BBBrushHandle brush) {
    bb_brush_assign(&MODEL(entity)->brush, BRUSH(brush));
    brush_to_set(MODEL(entity), BB_OVERRIDES_ALL);
}

void bb_EntityColor(BBEntityHandle entity, BBFloat red, BBFloat green, BBFloat blue) {
    brush_to_set(MODEL(entity), BB_OVERRIDES_COLOR)->color = vec3_from_color(red, green, blue);
}

void bb_EntityAlpha(BBEntityHandle entity, BBFloat alpha) {
    brush_to_set(MODEL(entity), BB_OVERRIDES_ALPHA)->alpha = alpha;
}

void bb_EntityShininess(BBEntityHandle entity, BBFloat shininess) {
    brush_to_set(MODEL(entity), BB_OVERRIDES_SHININESS)->shininess = shininess;
}

void bb_EntityTexture(BBEntityHandle entity, BBTextureHandle texture, BBInt frame, BBInt index) {
    set_texture(&MODEL(entity)->brush, texture, frame, index, __func__);
}

void bb_EntityBlend(BBEntityHandle entity, BBInt blend) {
    MODEL(entity)->brush.blend = known_blend(blend);
}

void bb_EntityFX(BBEntityHandle entity, BBInt fx) {
    brush_to_set(MODEL(entity), BB_OVERRIDES_FX)->fx = fx & BB_FX_PUBLIC;
}

void bb_EntityAutoFade(BBEntityHandle handle, BBFloat near, BBFloat far) {
    BBEntity *entity = MODEL(handle);
    entity->fades = true;
    entity->fade_near = near;
    entity->fade_far = far;
}

void bb_EntityOrder(BBEntityHandle handle, BBInt order) {
    BBEntity *entity = BB_ENTITY(handle);
    if (entity->kind != &bb_camera_class && !entity->kind->draw) {
        BB_SLIP("the entity is %s, which is not drawn", entity->kind->description);
    }
    entity->order = order;
}
