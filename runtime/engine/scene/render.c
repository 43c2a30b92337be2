// RenderWorld: walks the tree once, then gives the draw list a pass for each camera and mirror.
#include "blitz/commands/entities.h"
#include "blitz/commands/world.h"
#include "blitz/program.h"
#include "blitz/screen.h"
#include "maths3d.h"
#include "scene/camera.h"
#include "scene/drawing.h"
#include "scene/light.h"
#include "scene/prewarm.h"
#include "scene/surface.h"
#include "scene/tween.h"
#include "scene/world.h"

typedef BB_LIST(BBEntity *) Entities;

static const BBEntityClass mirror_class = {"Mirror", "a mirror", .size = sizeof(BBEntity)};

// The RenderWorld under way.
static struct {
    Entities models, cameras, mirrors, lights;
} render;

// Higher orders come first. Among equal ones, a camera that fills a texture comes before those that
// may show it, and the rest stay in the tree's order.
static bool comes_before(const BBEntity *camera, const BBEntity *other) {
    return camera->order != other->order
               ? camera->order > other->order
               : bb_camera_fills_texture(camera) > bb_camera_fills_texture(other);
}

static void add_camera(BBEntity *camera) {
    BBEntity **place = BB_LIST_ADD(render.cameras);
    for (; place > render.cameras.items && comes_before(camera, place[-1]); place--) {
        *place = place[-1];
    }
    *place = camera;
}

static void gather(void) {
    render.models.count = render.cameras.count = render.mirrors.count = render.lights.count = 0;
    BB_EACH_SHOWN(entity) {
        bb_entity_await(entity);
        if (bb_tween.fraction != 1 && entity->capture) {
            bb_tween_entity(entity);
        }
        if (entity->kind->draw) {
            *BB_LIST_ADD(render.models) = entity;
        } else if (entity->kind == &bb_light_class) {
            *BB_LIST_ADD(render.lights) = entity;
        } else if (entity->kind == &mirror_class) {
            *BB_LIST_ADD(render.mirrors) = entity;
        } else if (entity->kind == &bb_camera_class && bb_camera_is_on(entity)) {
            add_camera(entity);
        }
    }
}

static float alpha_in(const BBDrawing *drawing, const BBEntity *entity) {
    float alpha = bb_entity_tweened_alpha(entity);
    if (entity->fades) {
        float distance = vec3_distance(drawing->view->camera.origin, drawing->world->origin);
        if (distance >= entity->fade_far) {
            return 0;
        }
        if (distance >= entity->fade_near) {
            alpha *= (entity->fade_far - distance) / (entity->fade_far - entity->fade_near);
        }
    }
    return alpha;
}

static float reach_of(const BBBrush *brush) {
    const BBShader *shader = brush->shading ? brush->shading->shader : NULL;
    return shader && shader->moves_vertices ? shader->reach : 0;
}

// How far those of an entity and of its surfaces may move a vertex.
static float reach_of_shaders(const BBEntity *entity) {
    float reach = reach_of(&entity->brush);
    if (bb_entity_is(entity, &bb_mesh_class)) {
        EACH_SURFACE(surface, ((const BBMeshEntity *)entity)->mesh) {
            reach = fmaxf(reach, reach_of(&surface->brush));
        }
    }
    return reach;
}

static void draw_model(BBEntity *entity, BBDrawing *drawing) {
    drawing->world = bb_entity_tweened(entity);
    float alpha = alpha_in(drawing, entity);
    if (!(alpha > 0) && !entity->kind->never_fades) {
        return;
    }
    BBBrush faded;
    drawing->brush = &entity->brush;
    drawing->tint = entity->tinted ? &entity->tint : NULL;
    if (alpha != entity->brush.alpha || entity->tinted) {
        faded = entity->brush;
        faded.color = vec3_multiply(faded.color, entity->tint.color);
        faded.alpha = alpha;
        drawing->brush = &faded;
    }
    drawing->options = bb_options_of(entity);
    if (bb_shader_count) {
        drawing->reach = fminf(reach_of_shaders(entity), drawing->view->far);
    }
    entity->kind->draw(entity, drawing);
}

// Only a camera's first pass clears.
static void draw_pass(BBView *view) {
    bb_draw_begin(view);
    for (int32_t index = 0; index < render.lights.count; index++) {
        BBLight light = bb_light_as_seen(render.lights.items[index]);
        bb_draw_light(&light);
    }
    BBDrawing drawing = {.view = view, .frustum = bb_frustum_of(view), .tween = bb_tween.fraction};
    drawing.has_shadows = bb_draw_plan_shadows();
    bb_prewarm_now();
    for (int32_t index = 0; index < render.models.count; index++) {
        draw_model(render.models.items[index], &drawing);
    }
    bb_world_open()->triangles_rendered += bb_draw_end();
    view->clear_color = view->clear_depth = false;
    view->continues = true;
}

static BBTransform reflect(const BBTransform *camera, const BBTransform *mirror) {
    BBTransform to_mirror = transform_inverse(mirror), flipped = *mirror;
    flipped.axes.j = vec3_negate(flipped.axes.j);
    BBTransform reflection = transform_multiply(&flipped, &to_mirror);
    return transform_multiply(&reflection, camera);
}

// Blitz3D always renders to the back buffer, and old programs leave other buffers current. Only a
// texture with the render-target flag, which Blitz3D lacks, takes its place.
static BBCanvas *target(void) {
    BBCanvas *current = bb_current_buffer();
    return current->kind == BB_CANVAS_TEXTURE && current->drawable ? current : bb_back_buffer();
}

static void draw_camera(BBEntity *camera, const BBTransform *place) {
    const BBWorld *world = bb_world_open();
    BBView view = bb_camera_view(camera);
    view.target = view.target ? view.target : target();
    view.ambient = world->ambient;
    view.wireframe = world->wireframe;
    view.antialias = world->antialias;
    view.filtering = world->filtering;
    view.mirrored = true;
    for (int32_t index = 0; index < render.mirrors.count; index++) {
        view.camera = reflect(place, bb_entity_tweened(render.mirrors.items[index]));
        draw_pass(&view);
    }
    view.mirrored = false;
    view.camera = *place;
    draw_pass(&view);
}

static void begin_render(float tween, const char *command) {
    if (bb_debug && !bb_screen_is_3d()) {
        bb_fail_in(command, "there is no 3D mode; call Graphics3D first");
    }
    bb_tween_begin(isfinite(tween) ? tween : 1);
    bb_world_open()->triangles_rendered = 0;
    gather();
}

void bb_RenderWorld(BBFloat tween) {
    begin_render(tween, __func__);
    for (int32_t index = 0; index < render.cameras.count; index++) {
        BBEntity *camera = render.cameras.items[index];
        draw_camera(camera, bb_entity_tweened(camera));
    }
}

void bb_RenderCamera(BBEntityHandle handle, BBFloat tween) {
    BBEntity *camera = BB_CAMERA(handle);
    begin_render(tween, __func__);
    if (bb_camera_is_on(camera)) {
        BBTransform place = bb_entity_carried(camera);
        draw_camera(camera, &place);
    }
}

BBEntityHandle bb_CreateMirror(BBEntityHandle parent) {
    return bb_entity_new(&mirror_class, BB_ENTITY_OR_NONE(parent))->handle;
}
