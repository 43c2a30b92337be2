// 3D sound: channels that follow entities, as the listener hears them.
#include "audio/mixer.h"
#include "blitz/commands/audio.h"
#include "blitz/entity.h"
#include "blitz/memory.h"
#include "blitz/program.h"
#include "blitz/screen.h"
#include "maths3d.h"

// In metres for each UpdateWorld, which Blitz3D passes off as metres a second.
static const float SPEED_OF_SOUND = 340;

// Where an entity was last seen. It stays there once the entity is hidden or freed.
typedef struct Track {
    BBEntityHandle entity;
    BBVec3 position, velocity;
    BBVec3 previous; // at the latest UpdateWorld
} Track;

typedef struct Emitter {
    Track track;
    BBChannelHandle channel;
} Emitter;

static const BBEntityClass listener_class = {
    .name = "Listener",
    .description = "a listener",
    .size = sizeof(BBEntity),
    .copies_as_pivot = true,
};

static struct {
    Track track;
    BBVec3 right;
    float rolloff, doppler, units_per_metre;
} listener = {.right = {1, 0, 0}, .rolloff = 1, .doppler = 1, .units_per_metre = 1};

static BB_LIST(Emitter) emitters;

static Track start_track(BBEntity *entity) {
    BBVec3 position = bb_entity_world(entity)->origin;
    return (Track){.entity = entity->handle, .position = position, .previous = position};
}

// Returns the entity if it is there to be followed. `elapsed` is 0 outside UpdateWorld.
static BBEntity *follow(Track *track, float elapsed) {
    BBEntity *entity = bb_handle_peek(track->entity, BB_KIND_ENTITY);
    if (entity && bb_entity_is_shown(entity)) {
        track->position = bb_entity_world(entity)->origin;
    } else {
        entity = NULL;
    }
    if (elapsed > 0) {
        track->velocity = vec3_scale(vec3_subtract(track->position, track->previous), 1 / elapsed);
        track->previous = track->position;
    }
    return entity;
}

static void follow_listener(float elapsed) {
    BBEntity *entity = follow(&listener.track, elapsed);
    if (entity) {
        BBMat3 axes = bb_entity_world(entity)->axes;
        listener.right = vec3_normalize(vec3_cross(axes.j, axes.k));
    }
}

// As a share of the speed of sound, kept well below it.
static float speed_along(const Track *track, BBVec3 direction) {
    float speed = vec3_dot(track->velocity, direction) * listener.doppler;
    float share = speed / (SPEED_OF_SOUND * listener.units_per_metre);
    return isnan(share) ? 0 : clamp(share, -0.9f, 0.9f);
}

static Placement placement_of(const Track *source) {
    BBVec3 offset = vec3_subtract(source->position, listener.track.position);
    BBVec3 away = vec3_normalize(offset);
    float beyond_one_unit = fmaxf(vec3_length(offset) - 1, 0);
    return (Placement){
        .gain = clamp(1 / (1 + listener.rolloff * beyond_one_unit), 0, 1),
        .pan = clamp(vec3_dot(away, listener.right), -1, 1),
        .doppler = (1 + speed_along(&listener.track, away)) / (1 + speed_along(source, away)),
    };
}

static void forget_ended(void) {
    int32_t kept = 0;
    for (int32_t i = 0; i < emitters.count; i++) {
        if (mixer_is_playing(emitters.items[i].channel)) {
            emitters.items[kept++] = emitters.items[i];
        }
    }
    emitters.count = kept;
}

static void update(float elapsed) {
    follow_listener(elapsed);
    forget_ended();
    for (Emitter *each = emitters.items; each < emitters.items + emitters.count; each++) {
        follow(&each->track, elapsed);
        Placement placement = placement_of(&each->track);
        mixer_lock_channel(each->channel)->placement = placement;
        mixer_unlock();
    }
}

static void update_at_flip(void) {
    update(0);
}

static void join_the_frame(void) {
    bb_world_set_step(BB_STEP_SOUND, update);
    bb_on_flip(update_at_flip);
}

static bool has_listener(void) {
    return bb_handle_peek(listener.track.entity, BB_KIND_ENTITY);
}

BBEntityHandle bb_CreateListener(BBEntityHandle parent, BBFloat rolloff_factor,
                                 BBFloat doppler_scale, BBFloat distance_scale) {
    if (has_listener()) {
        BB_SLIP("there is a listener already, and this one takes its place");
    }
    listener.track = start_track(bb_entity_new(&listener_class, BB_ENTITY_OR_NONE(parent)));
    listener.rolloff = fmaxf(rolloff_factor, 0);
    listener.doppler = fmaxf(doppler_scale, 0);
    listener.units_per_metre = distance_scale > 0 ? distance_scale : 1;
    join_the_frame();
    return listener.track.entity;
}

BBChannelHandle bb_EmitSound(BBSoundHandle sound, BBEntityHandle entity) {
    Track track = start_track(BB_ENTITY(entity));
    if (!has_listener()) {
        BB_SLIP("there is no listener; make one with CreateListener");
    }
    if (!sound) {
        return 0;
    }
    const Sound *emitted = bb_resolve(sound, BB_KIND_SOUND, __func__);
    if (!emitted->is_3d) {
        return mixer_play(emitted, NULL);
    }
    join_the_frame();
    follow_listener(0);
    if (emitters.count == emitters.capacity) {
        forget_ended();
    }
    Placement placement = placement_of(&track);
    BBChannelHandle channel = mixer_play(emitted, &placement);
    *BB_LIST_ADD(emitters) = (Emitter){track, channel};
    return channel;
}
