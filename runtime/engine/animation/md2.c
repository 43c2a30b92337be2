// MD2 entities. Frames stay packed, and an entity unpacks two when it is drawn in a new pose.
#include "blitz/commands/md2.h"
#include "animation/player.h"
#include "animation/posed.h"
#include "blitz/animation.h"
#include "maths3d.h"
#include "scene/drawing.h"

// What copies of an entity share.
typedef struct Model {
    int32_t references;
    BBMesh *mesh;
    BBVertexKeys keys;
    BBBox box; // around every frame
} Model;

typedef struct Md2 {
    BBEntity entity;
    Model *model;

    Player player;
    int32_t mode, first, last;
    float time, speed;

    // What is shown lies `amount` of the way from one frame to another. While a transition lasts,
    // it starts from `blend_start` instead.
    int32_t from, to;
    float amount, blend_speed;
    BBVertex *blend_start;
    Posed *posed;
} Md2;

static const BBEntityClass md2_class;

#define MD2(handle) ((Md2 *)bb_entity_of_class(handle, &md2_class, __func__))

static const BBSurface *surface_of(const Model *model) {
    return model->mesh->surfaces.items[0];
}

static inline BBVec3 unpack(const BBVertexKeys *keys, const BBPacking *packing,
                            BBPackedPoint point) {
    float place[3];
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = point.coordinates[axis] * packing->scale[axis] + packing->offset[axis];
    }
    return vec3(place[keys->axes[0]], place[keys->axes[1]], place[keys->axes[2]]);
}

// `vertices` may be the start of the transition.
static void pose_vertices(const Md2 *md2, BBVertex *vertices) {
    const BBVertexKeys keys = md2->model->keys;
    const BBPackedPoint *from = keys.frames + (size_t)md2->from * keys.point_count;
    const BBPackedPoint *to = keys.frames + (size_t)md2->to * keys.point_count;
    const BBPacking packings[2] = {keys.packings[md2->from], keys.packings[md2->to]};
    const BBVertex *start = md2->blend_start;
    for (int32_t index = 0; index < surface_of(md2->model)->vertices.count; index++) {
        BBPackedPoint a = from[keys.points[index]], b = to[keys.points[index]];
        BBVec3 position = start ? start[index].position : unpack(&keys, &packings[0], a);
        BBVec3 normal = start ? start[index].normal : keys.normals[a.normal];
        vertices[index].position = vec3_lerp(position, unpack(&keys, &packings[1], b), md2->amount);
        vertices[index].normal = vec3_lerp(normal, keys.normals[b.normal], md2->amount);
    }
}

static void show(Md2 *md2, int32_t from, int32_t to, float amount) {
    md2->from = from;
    md2->to = to;
    md2->amount = amount;
    md2->posed->stale = true;
}

static void end_transition(Md2 *md2) {
    if (md2->blend_start) {
        bb_free(md2->blend_start);
        md2->blend_start = NULL;
        show(md2, md2->to, md2->to, 0);
    }
}

static void begin_transition(Md2 *md2, float frames) {
    BBVertex *start = md2->blend_start;
    start = start ? start : bb_allocate(surface_of(md2->model)->vertices.count, sizeof *start);
    pose_vertices(md2, start);
    md2->blend_start = start;
    md2->blend_speed = 1 / frames;
    show(md2, md2->time, md2->time, 0);
}

// Returns whether there is more to play.
static bool move_time(Md2 *md2, float elapsed) {
    float time = md2->time + md2->speed * elapsed;
    bool inside = time >= md2->first && time < md2->last;
    if (!inside && md2->mode == PLAY_LOOP) {
        time = md2->first + player_wrap(time - md2->first, md2->last - md2->first);
    } else if (!inside && md2->mode == PLAY_TO_AND_FRO) {
        float end = time < md2->first ? md2->first : md2->last;
        time = end - (time - end);
        md2->speed = -md2->speed;
    }
    md2->time = clamp(time, md2->first, md2->last);
    int32_t frame = md2->time, next = frame < md2->last ? frame + 1 : frame;
    // A loop takes its last frame to be its first.
    show(md2, frame, md2->mode == PLAY_LOOP && next == md2->last ? md2->first : next,
         md2->time - frame);
    return inside || md2->mode == PLAY_LOOP || md2->mode == PLAY_TO_AND_FRO;
}

static bool advance(BBEntity *entity, float elapsed) {
    Md2 *md2 = (Md2 *)entity;
    if (md2->blend_start) {
        // As in Blitz3D, a transition counts calls of UpdateWorld, whatever their step.
        show(md2, md2->from, md2->to, md2->amount + md2->blend_speed);
        if (md2->amount < 1) {
            return true;
        }
        end_transition(md2);
    }
    return md2->mode != PLAY_STOP && move_time(md2, elapsed);
}

static int32_t clamp_frame(const Md2 *md2, int32_t frame) {
    int32_t count = md2->model->keys.frame_count;
    return frame < 0 ? 0 : frame < count ? frame : count - 1;
}

void bb_AnimateMD2(BBEntityHandle md2, BBInt mode, BBFloat speed, BBInt first_frame,
                   BBInt last_frame, BBFloat transition) {
    Md2 *self = MD2(md2);
    self->first = clamp_frame(self, first_frame < last_frame ? first_frame : last_frame);
    self->last = clamp_frame(self, first_frame < last_frame ? last_frame : first_frame);
    self->speed = speed;
    self->time = mode != PLAY_LOOP && speed < 0 ? self->last : self->first;
    bool still = speed == 0 || self->first == self->last;
    self->mode = still ? PLAY_STOP : mode;
    if (transition > 0) {
        begin_transition(self, transition);
    } else {
        end_transition(self);
        if (still) {
            show(self, self->time, self->time, 0);
        }
    }
    if (transition > 0 || self->mode != PLAY_STOP) {
        player_start(&self->player, &self->entity, advance);
    } else {
        player_stop(&self->player);
    }
}

BBFloat bb_MD2AnimTime(BBEntityHandle md2) {
    return MD2(md2)->time;
}

BBInt bb_MD2AnimLength(BBEntityHandle md2) {
    return MD2(md2)->model->keys.frame_count;
}

BBInt bb_MD2Animating(BBEntityHandle md2) {
    return player_is_playing(&MD2(md2)->player);
}

static void draw_md2(BBEntity *entity, BBDrawing *drawing) {
    Md2 *md2 = (Md2 *)entity;
    if (bb_drawing_meets(drawing, drawing->world, md2->model->box)) {
        if (posed_follow(md2->posed, surface_of(md2->model))) {
            pose_vertices(md2, md2->posed->surface.vertices.items);
        }
        bb_drawing_add(drawing, &md2->posed->surface, drawing->world);
    }
}

// The copy is at rest in frame 0.
static void copy_md2(BBEntity *copy) {
    Md2 *md2 = (Md2 *)copy;
    *md2 = (Md2){*copy, md2->model, .posed = posed_new()};
    md2->model->references++;
}

static void release_md2(BBEntity *entity) {
    Md2 *md2 = (Md2 *)entity;
    player_stop(&md2->player);
    bb_free(md2->blend_start);
    posed_free(md2->posed);
    Model *model = md2->model;
    if (--model->references == 0) {
        bb_mesh_release(model->mesh);
        bb_free((void *)model->keys.frames);
        bb_free((void *)model->keys.packings);
        bb_free((void *)model->keys.points);
        bb_free((void *)model->keys.normals);
        bb_free(model);
    }
}

static const BBEntityClass md2_class = {
    .name = "MD2",
    .description = "an MD2 model",
    .size = sizeof(Md2),
    .measurable = true,
    .copy = copy_md2,
    .release = release_md2,
    .draw = draw_md2,
};

BBEntity *bb_md2_new(BBEntity *parent, BBMesh *mesh, const BBVertexKeys *keys) {
    Model *model = bb_allocate(1, sizeof *model);
    *model = (Model){1, mesh, *keys, BOX_EMPTY};
    size_t frames = keys->frame_count, vertices = surface_of(model)->vertices.count;
    model->keys.frames =
        bb_duplicate(keys->frames, frames * keys->point_count, sizeof(BBPackedPoint));
    model->keys.packings = bb_duplicate(keys->packings, frames, sizeof(BBPacking));
    model->keys.points = bb_duplicate(keys->points, vertices, sizeof(uint32_t));
    model->keys.normals = bb_duplicate(keys->normals, UINT8_MAX + 1, sizeof(BBVec3));
    const BBPackedPoint corners[] = {{{0, 0, 0}, 0}, {{UINT8_MAX, UINT8_MAX, UINT8_MAX}, 0}};
    for (size_t frame = 0; frame < frames; frame++) {
        for (int corner = 0; corner < 2; corner++) {
            BBVec3 place = unpack(keys, &keys->packings[frame], corners[corner]);
            model->box = box_include(model->box, place);
        }
    }
    Md2 *md2 = (Md2 *)bb_entity_new(&md2_class, parent);
    md2->model = model;
    md2->posed = posed_new();
    return &md2->entity;
}
