#include "scene/camera.h"

#include "blitz/commands/cameras.h"
#include "blitz/commands/display.h"
#include "blitz/program.h"
#include "blitz/screen.h"
#include "canvas/rect.h"
#include "maths3d.h"
#include "scene/drawing.h"

#include <string.h>

enum {
    PROJECTION_NONE,
    PROJECTION_PERSPECTIVE,
    PROJECTION_ORTHOGRAPHIC,
};

typedef struct Camera {
    BBEntity entity;
    BBView view; // the settings that go into a view as they are
    int32_t projection;
    float zoom;
    int32_t fog_mode;
    bool has_fog_density, has_viewport;
    BBBufferHandle buffer;   // or 0
    BBTextureHandle texture; // whose buffer that is, or 0
    BBEffects effects;
} Camera;

#define CAMERA(handle) ((Camera *)BB_CAMERA(handle))

static void release(BBEntity *entity) {
    BBEffects *effects = &((Camera *)entity)->effects;
    while (effects->shader_count) {
        bb_shader_release(effects->shaders[--effects->shader_count]);
    }
}

const BBEntityClass bb_camera_class = {
    .name = "Camera",
    .description = "a camera",
    .size = sizeof(Camera),
    .copies_as_pivot = true,
    .release = release,
};

static BBVec3 projected;

static float width_of(BBRect viewport) {
    return (int64_t)viewport.right - viewport.left;
}

static float height_of(BBRect viewport) {
    return (int64_t)viewport.bottom - viewport.top;
}

bool bb_camera_is_on(const BBEntity *entity) {
    const Camera *camera = (const Camera *)entity;
    return camera->projection != PROJECTION_NONE && !rect_is_empty(camera->view.viewport);
}

// NULL if it has none. A freed texture's buffer lives on while brushes show it, but does not count.
static BBCanvas *own_target(const Camera *camera) {
    if (!camera->buffer || (camera->texture && !bb_handle_peek(camera->texture, BB_KIND_TEXTURE))) {
        return NULL;
    }
    return bb_handle_peek(camera->buffer, BB_KIND_BUFFER);
}

bool bb_camera_fills_texture(const BBEntity *camera) {
    const BBCanvas *target = own_target((const Camera *)camera);
    return target && target->kind == BB_CANVAS_TEXTURE;
}

// Blitz3D shows no fog in modes 2 and 3, so they count only in a program that was written for them.
static BBFog fog_of(const Camera *camera) {
    switch (camera->fog_mode) {
    case BB_FOG_LINEAR:
        return BB_FOG_LINEAR;
    case BB_FOG_EXPONENTIAL:
        return bb_is_tss ? BB_FOG_EXPONENTIAL : BB_FOG_NONE;
    case BB_FOG_EXPONENTIAL_SQUARED:
        return bb_is_tss || camera->has_fog_density ? BB_FOG_EXPONENTIAL_SQUARED : BB_FOG_NONE;
    default:
        return BB_FOG_NONE;
    }
}

BBView bb_camera_view(BBEntity *entity) {
    const Camera *camera = (const Camera *)entity;
    BBView view = camera->view;
    view.target = own_target(camera);
    if (view.target && !camera->has_viewport) {
        view.viewport = canvas_bounds(view.target);
    }
    view.camera = *bb_entity_world(entity);
    view.fog = fog_of(camera);
    view.orthographic = camera->projection == PROJECTION_ORTHOGRAPHIC;
    // An orthographic camera sees as much at any distance as a perspective one at its near range.
    view.half_width = (view.orthographic ? view.near : 1) / camera->zoom;
    view.half_height = view.half_width * height_of(view.viewport) / width_of(view.viewport);
    return view;
}

void bb_view_ray(const BBView *view, float across, float up, BBVec3 *start, BBVec3 *end) {
    float x = across * view->half_width, y = up * view->half_height, far = view->far;
    *start = transform_point(&view->camera, view->orthographic ? vec3(x, y, 0) : vec3(0, 0, 0));
    *end = transform_point(&view->camera,
                           view->orthographic ? vec3(x, y, far) : vec3(x * far, y * far, far));
}

void bb_camera_ray(BBEntity *camera, float x, float y, BBVec3 *start, BBVec3 *end) {
    BBView view = bb_camera_view(camera);
    bb_view_ray(&view, 2 * x / width_of(view.viewport) - 1, 1 - 2 * y / height_of(view.viewport),
                start, end);
}

// A camera with any other viewport may be drawing a texture or an inset, whose size stays.
static void keep_filling_screen(void) {
    BBRect old_screen = canvas_bounds(bb_back_buffer());
    for (BBEntity *entity = bb_entity_first(); entity; entity = bb_entity_step(entity, NULL)) {
        Camera *camera = entity->kind == &bb_camera_class ? (Camera *)entity : NULL;
        if (camera && !memcmp(&camera->view.viewport, &old_screen, sizeof old_screen)) {
            camera->view.viewport = rect_at(0, 0, bb_GraphicsWidth(), bb_GraphicsHeight());
        }
    }
}

BBEntityHandle bb_CreateCamera(BBEntityHandle parent) {
    bb_on_resize(keep_filling_screen);
    Camera *camera = (Camera *)bb_entity_new(&bb_camera_class, BB_ENTITY_OR_NONE(parent));
    camera->view = (BBView){
        .viewport = bb_current_buffer()->viewport,
        .near = 1,
        .far = 1000,
        .clear_color = true,
        .clear_depth = true,
        .fog_near = 1,
        .fog_far = 1000,
        .fog_density = 1,
    };
    camera->projection = PROJECTION_PERSPECTIVE;
    camera->zoom = camera->effects.exposure = 1;
    return camera->entity.handle;
}

void bb_CameraZoom(BBEntityHandle camera, BBFloat zoom) {
    CAMERA(camera)->zoom = zoom;
}

void bb_CameraRange(BBEntityHandle camera, BBFloat near, BBFloat far) {
    BBView *view = &CAMERA(camera)->view;
    view->near = near;
    view->far = far;
}

void bb_CameraClsColor(BBEntityHandle camera, BBFloat red, BBFloat green, BBFloat blue) {
    CAMERA(camera)->view.background = vec3_from_color(red, green, blue);
}

void bb_CameraClsMode(BBEntityHandle camera, BBInt cls_color, BBInt cls_zbuffer) {
    BBView *view = &CAMERA(camera)->view;
    view->clear_color = cls_color;
    view->clear_depth = cls_zbuffer;
}

void bb_CameraProjMode(BBEntityHandle camera, BBInt mode) {
    CAMERA(camera)->projection = mode;
}

void bb_CameraViewport(BBEntityHandle camera, BBInt x, BBInt y, BBInt width, BBInt height) {
    CAMERA(camera)->view.viewport = rect_at(x, y, width, height);
    CAMERA(camera)->has_viewport = true;
}

static BBTextureHandle texture_with(const BBCanvas *canvas) {
    for (BBHandle handle = 0; (handle = bb_handle_next(handle, BB_KIND_TEXTURE));) {
        const BBTexture *texture = bb_handle_peek(handle, BB_KIND_TEXTURE);
        for (int32_t i = 0; i < texture->canvas_count; i++) {
            if (texture->canvases[i] == canvas) {
                return handle;
            }
        }
    }
    return 0;
}

void bb_SetCameraBuffer(BBEntityHandle handle, BBBufferHandle buffer) {
    Camera *camera = CAMERA(handle);
    const BBCanvas *canvas = buffer ? bb_buffer_require(buffer, __func__) : NULL;
    if (canvas && (canvas->kind == BB_CANVAS_IMAGE || !(canvas->drawable || bb_is_tss))) {
        BB_FAIL("a camera draws on the screen, or on a texture with flag 4096 (render target)");
    }
    camera->buffer = buffer;
    camera->texture = canvas ? texture_with(canvas) : 0;
}

BBBufferHandle bb_GetCameraBuffer(BBEntityHandle handle) {
    const Camera *camera = CAMERA(handle);
    return own_target(camera) ? camera->buffer : 0;
}

BBEffects *bb_effects_of(BBEntityHandle handle, const char *command) {
    Camera *camera = (Camera *)bb_entity_of_class(handle, &bb_camera_class, command);
    camera->view.effects = &camera->effects;
    return &camera->effects;
}

void bb_CameraFogColor(BBEntityHandle camera, BBFloat red, BBFloat green, BBFloat blue) {
    CAMERA(camera)->view.fog_color = vec3_from_color(red, green, blue);
}

void bb_CameraFogRange(BBEntityHandle camera, BBFloat near, BBFloat far) {
    BBView *view = &CAMERA(camera)->view;
    view->fog_near = near;
    view->fog_far = far;
}

void bb_CameraFogMode(BBEntityHandle camera, BBInt mode) {
    CAMERA(camera)->fog_mode = mode;
}

void bb_CameraFogDensity(BBEntityHandle handle, BBFloat density) {
    Camera *camera = CAMERA(handle);
    camera->view.fog_density = density;
    camera->has_fog_density = true;
}

BBFloat bb_GetCameraRangeNear(BBEntityHandle camera) {
    return CAMERA(camera)->view.near;
}

BBFloat bb_GetCameraRangeFar(BBEntityHandle camera) {
    return CAMERA(camera)->view.far;
}

BBFloat bb_GetCameraFogRangeNear(BBEntityHandle camera) {
    return CAMERA(camera)->view.fog_near;
}

BBFloat bb_GetCameraFogRangeFar(BBEntityHandle camera) {
    return CAMERA(camera)->view.fog_far;
}

void bb_CameraProject(BBEntityHandle camera, BBFloat x, BBFloat y, BBFloat z) {
    BBView view = bb_camera_view(BB_CAMERA(camera));
    BBTransform to_camera = transform_inverse(&view.camera);
    BBVec3 seen = transform_point(&to_camera, vec3(x, y, z));
    if (!view.orthographic && !(seen.z > 0 && seen.z <= view.far)) {
        projected = vec3(0, 0, 0);
        return;
    }
    float distance = view.orthographic ? 1 : seen.z;
    projected =
        vec3((1 + seen.x / distance / view.half_width) / 2 * width_of(view.viewport),
             (1 - seen.y / distance / view.half_height) / 2 * height_of(view.viewport), view.near);
}

BBFloat bb_ProjectedX(void) {
    return projected.x;
}

BBFloat bb_ProjectedY(void) {
    return projected.y;
}

BBFloat bb_ProjectedZ(void) {
    return projected.z;
}

BBInt bb_EntityInView(BBEntityHandle handle, BBEntityHandle camera) {
    BBEntity *entity = BB_ENTITY(handle);
    BBView view = bb_camera_view(BB_CAMERA(camera));
    BBFrustum frustum = bb_frustum_of(&view);
    BBBox box = bb_entity_is(entity, &bb_mesh_class) ? bb_mesh_box(((BBMeshEntity *)entity)->mesh)
                                                     : BOX_EMPTY;
    return bb_frustum_meets(&frustum, bb_entity_world(entity),
                            box_is_empty(box) ? (BBBox){0} : box);
}
