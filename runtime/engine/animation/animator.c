// The commands that make and play sequences.
#include "animation/names.h"
#include "animation/rig.h"
#include "blitz/commands/animation.h"
#include "blitz/program.h"
#include "maths3d.h"

// NULL for an entity without animation.
static Animator *find_animator(const BBEntity *entity) {
    Rig *rig = rig_find(entity);
    return rig && rig->animator.sequences.count ? &rig->animator : NULL;
}

static Animator *require_animator(const BBEntity *entity, const char *command) {
    Animator *animator = find_animator(entity);
    if (!animator) {
        bb_fail_in(command, "the entity has no animation");
    }
    return animator;
}

#define NO_SEQUENCE "the entity has no sequence %d, only 0 to %d"

static bool has_sequence(const Animator *animator, int32_t number) {
    return number >= 0 && number < animator->sequences.count;
}

static void require_sequence(const Animator *animator, int32_t number, const char *command) {
    if (!has_sequence(animator, number)) {
        bb_fail_in(command, NO_SEQUENCE, number, animator->sequences.count - 1);
    }
}

// Even Blitz3D's debug build passes over a missing one, and games animate whole trees that way.
static bool can_play(const Animator *animator, int32_t number, const char *command) {
    if (!has_sequence(animator, number)) {
        bb_slip_in(command, NO_SEQUENCE, number, animator->sequences.count - 1);
    }
    return has_sequence(animator, number);
}

static const Sequence *current_sequence(const Animator *animator) {
    return animator->sequences.items[animator->current];
}

static Sequence *add_sequence(Animator *animator, int32_t length) {
    return *BB_LIST_ADD(animator->sequences) = sequence_new(length, animator->members.count);
}

// NULL if the member has been freed.
static float *weight_of(const Animator *animator, const WeightTrack *track) {
    const BBEntity *member = members_get(&animator->members, track->member);
    return member ? &rig_find(member)->morphing.weights.items[track->target].value : NULL;
}

static void apply_weights(const Animator *animator) {
    const Sequence *sequence = current_sequence(animator);
    for (int32_t index = 0; index < sequence->weights.count; index++) {
        const WeightTrack *track = &sequence->weights.items[index];
        float *weight = weight_of(animator, track);
        if (!weight) {
            continue;
        }
        *weight = track_weight_at(&track->keys, animator->time);
        if (animator->weight_starts) {
            *weight = lerp(animator->weight_starts[index], *weight, animator->blend);
        }
    }
}

// Poses the members at the current time, or on the way there during a transition.
static void apply(const Animator *animator) {
    const Sequence *sequence = current_sequence(animator);
    for (int32_t index = 0; index < sequence->member_count; index++) {
        const Keys *keys = &sequence->members[index];
        BBEntity *member = keys_are_empty(keys) ? NULL : members_get(&animator->members, index);
        if (!member) {
            continue;
        }
        keys_sample(keys, animator->time, &member->pose);
        if (animator->blend_starts) {
            BBPose between =
                pose_blend(&animator->blend_starts[index], &member->pose, animator->blend);
            keys_select(keys, &between, &member->pose);
        }
        bb_entity_moved(member);
    }
    apply_weights(animator);
}

static void end_transition(Animator *animator) {
    bb_free(animator->blend_starts);
    bb_free(animator->weight_starts);
    animator->blend_starts = NULL;
    animator->weight_starts = NULL;
}

static void begin_transition(Animator *animator, float frames) {
    animator->blend = 0;
    animator->blend_speed = 1 / frames;
    animator->blend_starts = bb_allocate(animator->members.count, sizeof(BBPose));
    for (int32_t index = 0; index < animator->members.count; index++) {
        const BBEntity *member = members_get(&animator->members, index);
        if (member) {
            animator->blend_starts[index] = member->pose;
        }
    }
    const Sequence *sequence = current_sequence(animator);
    animator->weight_starts = bb_allocate(sequence->weights.count, sizeof(float));
    for (int32_t index = 0; index < sequence->weights.count; index++) {
        const float *weight = weight_of(animator, &sequence->weights.items[index]);
        animator->weight_starts[index] = weight ? *weight : 0;
    }
}

// Returns whether there is more to play.
static bool move_time(Animator *animator, float elapsed) {
    float length = current_sequence(animator)->length;
    float time = animator->time + animator->speed * elapsed;
    switch (animator->mode) {
    case PLAY_LOOP:
        animator->time = player_wrap(time, length);
        return true;
    case PLAY_TO_AND_FRO:
        time = player_wrap(time, 2 * length);
        animator->time = time < length ? time : length - (time - length);
        animator->speed *= time < length ? 1 : -1;
        return true;
    case PLAY_ONCE:
        animator->time = clamp(time, 0, length);
        return time >= 0 && time < length;
    default:
        animator->time = time;
        return true;
    }
}

static bool moves(const Animator *animator) {
    return animator->mode != PLAY_STOP && animator->speed != 0;
}

static bool advance(BBEntity *entity, float elapsed) {
    Animator *animator = find_animator(entity);
    if (animator->blend_starts) {
        animator->blend += animator->blend_speed * elapsed;
        if (!(animator->blend < 1)) {
            end_transition(animator);
        }
    }
    bool more = animator->blend_starts || (moves(animator) && move_time(animator, elapsed));
    apply(animator);
    return more;
}

static void stop(Animator *animator) {
    end_transition(animator);
    player_stop(&animator->player);
}

void bb_Animate(BBEntityHandle entity, BBInt mode, BBFloat speed, BBInt sequence,
                BBFloat transition) {
    BBEntity *owner = BB_ENTITY(entity);
    Animator *animator = require_animator(owner, __func__);
    if (mode == PLAY_STOP && speed == 0) { // freezes the pose, where mode 0 alone rewinds
        stop(animator);
        return;
    }
    if (!can_play(animator, sequence, __func__)) {
        return;
    }
    stop(animator);
    animator->current = sequence;
    animator->mode = mode;
    animator->speed = speed;
    animator->time = speed < 0 ? current_sequence(animator)->length : 0;
    if (transition > 0) {
        begin_transition(animator, transition);
    } else {
        apply(animator);
    }
    if (transition > 0 || moves(animator)) {
        player_start(&animator->player, owner, advance);
    }
}

void bb_SetAnimTime(BBEntityHandle entity, BBFloat time, BBInt anim_seq) {
    Animator *animator = require_animator(BB_ENTITY(entity), __func__);
    if (can_play(animator, anim_seq, __func__)) {
        stop(animator);
        animator->current = anim_seq;
        animator->time = player_wrap(time, current_sequence(animator)->length);
        apply(animator);
    }
}

void bb_SetAnimKey(BBEntityHandle entity, BBInt frame, BBInt pos_key, BBInt rot_key,
                   BBInt scale_key) {
    BBEntity *owner = BB_ENTITY(entity);
    Keys *noted = &rig_of(owner)->noted;
    if (pos_key) {
        keys_set(noted, BB_CHANNEL_POSITION, (Key){frame, .vector = owner->pose.position});
    }
    if (rot_key) {
        keys_set(noted, BB_CHANNEL_ROTATION, (Key){frame, .rotation = owner->pose.rotation});
    }
    if (scale_key) {
        keys_set(noted, BB_CHANNEL_SCALE, (Key){frame, .vector = owner->pose.scale});
    }
}

static void attach_to_tree(BBEntity *owner) {
    BB_LIST(BBEntityHandle) handles = {0};
    BB_EACH_IN_TREE(member, owner) {
        bb_entity_await(member);
        *BB_LIST_ADD(handles) = member->handle;
    }
    bb_animation_attach(owner, handles.items, handles.count);
    bb_free(handles.items);
}

BBInt bb_AddAnimSeq(BBEntityHandle entity, BBInt length) {
    BBEntity *owner = BB_ENTITY(entity);
    if (!find_animator(owner)) {
        attach_to_tree(owner);
    }
    Animator *animator = &rig_of(owner)->animator;
    Sequence *sequence = add_sequence(animator, length);
    for (int32_t index = 0; index < animator->members.count; index++) {
        const BBEntity *member = members_get(&animator->members, index);
        Rig *rig = member ? rig_find(member) : NULL;
        if (rig) {
            sequence->members[index] = rig->noted;
            rig->noted = (Keys){0};
        }
    }
    return animator->sequences.count - 1;
}

BBInt bb_ExtractAnimSeq(BBEntityHandle entity, BBInt first_frame, BBInt last_frame,
                        BBInt anim_seq) {
    Animator *animator = find_animator(BB_ENTITY(entity));
    if (!animator) {
        return -1;
    }
    require_sequence(animator, anim_seq, __func__);
    const Sequence *source = animator->sequences.items[anim_seq];
    Sequence *sequence = add_sequence(animator, last_frame - first_frame);
    for (int32_t index = 0; index < sequence->member_count; index++) {
        keys_extract(&sequence->members[index], &source->members[index], first_frame, last_frame);
    }
    for (int32_t index = 0; index < source->weights.count; index++) {
        WeightTrack track = source->weights.items[index];
        track.keys = track_extract(&track.keys, first_frame, last_frame);
        if (track.keys.count) {
            *BB_LIST_ADD(sequence->weights) = track;
        }
    }
    return animator->sequences.count - 1;
}

BBInt bb_AnimSeq(BBEntityHandle entity) {
    const Animator *animator = find_animator(BB_ENTITY(entity));
    return animator ? animator->current : -1;
}

BBFloat bb_AnimTime(BBEntityHandle entity) {
    const Animator *animator = find_animator(BB_ENTITY(entity));
    return animator ? animator->time : -1;
}

BBInt bb_AnimLength(BBEntityHandle entity) {
    const Animator *animator = find_animator(BB_ENTITY(entity));
    return animator ? current_sequence(animator)->length : -1;
}

BBInt bb_Animating(BBEntityHandle entity) {
    const Animator *animator = find_animator(BB_ENTITY(entity));
    return animator && player_is_playing(&animator->player);
}

BBInt bb_CountAnimSeqs(BBEntityHandle entity) {
    return bb_animation_sequence_count(BB_ENTITY(entity));
}

static BBString *sequence_name(const void *sequences, int32_t number) {
    return ((Sequence *const *)sequences)[number]->name;
}

BBInt bb_FindAnimSeq(BBEntityHandle entity, BBString *name) {
    Animator *animator = find_animator(BB_ENTITY(entity));
    if (!animator) {
        return -1;
    }
    NamedList list = {animator->sequences.items, animator->sequences.count, sequence_name};
    int32_t found = name_index_find(&animator->by_name, list, name, 0);
    return found < list.count ? found : -1;
}

BBString *bb_AnimSeqName(BBEntityHandle entity, BBInt sequence) {
    const Animator *animator = find_animator(BB_ENTITY(entity));
    bool exists = animator && sequence >= 0 && sequence < animator->sequences.count;
    return name_for_program(exists ? animator->sequences.items[sequence]->name : NULL);
}

void bb_NameAnimSeq(BBEntityHandle entity, BBInt sequence, BBString *name) {
    Animator *animator = require_animator(BB_ENTITY(entity), __func__);
    require_sequence(animator, sequence, __func__);
    Sequence *named = animator->sequences.items[sequence];
    bb_string_release(named->name);
    named->name = bb_string_retain(name);
    name_indices_outdate();
}

void bb_animation_attach(BBEntity *owner, const BBEntityHandle *members, int32_t count) {
    Animator *animator = &rig_of(owner)->animator;
    bb_free(animator->members.handles);
    animator->members = members_new(members, count);
}

void bb_animation_add_sequence(BBEntity *owner, BBString *name, int32_t length,
                               const BBKeyRows *tracks) {
    Sequence *sequence = add_sequence(&rig_of(owner)->animator, length);
    sequence->name = name;
    for (int32_t index = 0; index < sequence->member_count; index++) {
        keys_load(&sequence->members[index], tracks + (size_t)index * BB_CHANNEL_COUNT);
    }
}

void bb_animation_add_weights(BBEntity *owner, int32_t member, int32_t target, BBKeyRows keys) {
    const Animator *animator = find_animator(owner);
    Sequence *sequence = animator->sequences.items[animator->sequences.count - 1];
    *BB_LIST_ADD(sequence->weights) = (WeightTrack){member, target, track_load(keys, 2)};
}

int32_t bb_animation_sequence_count(const BBEntity *owner) {
    return rig_find(owner) ? rig_find(owner)->animator.sequences.count : 0;
}

int32_t bb_animation_member_count(const BBEntity *owner) {
    return rig_find(owner) ? rig_find(owner)->animator.members.count : 0;
}

BBEntity *bb_animation_member(const BBEntity *owner, int32_t index) {
    return members_get(&rig_find(owner)->animator.members, index);
}
