#include "animation/rig.h"

Members members_new(const BBEntityHandle *handles, int32_t count) {
    return (Members){bb_duplicate(handles, count, sizeof *handles), count};
}

// A member outside the copied tree has no copy: it stays, or its place is left empty.
static Members copy_members(const Members *members, bool keep_outsiders) {
    Members copy = members_new(members->handles, members->count);
    for (int32_t index = 0; index < copy.count; index++) {
        const BBEntity *original = members_get(members, index);
        if (original && original->twin) {
            copy.handles[index] = original->twin->handle;
        } else if (!keep_outsiders) {
            copy.handles[index] = 0;
        }
    }
    return copy;
}

// The copy is at rest. A skin goes on following joints that were not copied with it.
static BBPart *copy_rig(const BBPart *part, BBEntity *entity) {
    const Rig *original = (const Rig *)part;
    Rig *copy = rig_of(entity);
    copy->animator.members = copy_members(&original->animator.members, false);
    for (int32_t index = 0; index < original->animator.sequences.count; index++) {
        Sequence *sequence = original->animator.sequences.items[index];
        sequence->references++;
        *BB_LIST_ADD(copy->animator.sequences) = sequence;
    }
    copy->skeleton.joints = copy_members(&original->skeleton.joints, true);
    for (int32_t index = 0; index < original->morphing.weights.count; index++) {
        *BB_LIST_ADD(copy->morphing.weights) = original->morphing.weights.items[index];
    }
    return &copy->part;
}

static void capture_rig(BBPart *part) {
    Morphing *morphing = &((Rig *)part)->morphing;
    for (int32_t index = 0; index < morphing->weights.count; index++) {
        morphing->weights.items[index].captured = morphing->weights.items[index].value;
    }
}

static void release_rig(BBPart *part) {
    Rig *rig = (Rig *)part;
    keys_free(&rig->noted);

    player_stop(&rig->animator.player);
    for (int32_t index = 0; index < rig->animator.sequences.count; index++) {
        sequence_release(rig->animator.sequences.items[index]);
    }
    bb_free(rig->animator.sequences.items);
    name_index_free(&rig->animator.by_name);
    bb_free(rig->animator.members.handles);
    bb_free(rig->animator.blend_starts);
    bb_free(rig->animator.weight_starts);

    posed_surfaces_free(&rig->morphing.surfaces);
    bb_free(rig->morphing.weights.items);
    posed_surfaces_free(&rig->skeleton.surfaces);
    bb_free(rig->skeleton.joints.handles);
    bb_free(rig->skeleton.matrices);
    bb_free(rig);
}

static const BBPartClass rig_class = {
    .copy = copy_rig, .capture = capture_rig, .release = release_rig};

Rig *rig_of(BBEntity *entity) {
    if (!rig_find(entity)) {
        Rig *rig = bb_allocate(1, sizeof *rig);
        rig->part.kind = &rig_class;
        entity->parts[BB_PART_ANIMATION] = &rig->part;
    }
    return rig_find(entity);
}
