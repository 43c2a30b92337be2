#include "animation/keys.h"

#include "maths3d.h"

#include <string.h>

// Returns how many keys lie at or before `frame`.
static int32_t count_until(const Track *track, float frame) {
    int32_t low = 0, high = track->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (track->items[middle].frame <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void keys_set(Keys *keys, BBChannel channel, Key key) {
    Track *track = &keys->tracks[channel];
    int32_t place = count_until(track, key.frame);
    if (place > 0 && track->items[place - 1].frame == key.frame) {
        place--;
    } else {
        BB_LIST_RESERVE(*track, track->count + 1LL);
        memmove(track->items + place + 1, track->items + place,
                (track->count++ - place) * sizeof(Key));
    }
    track->items[place] = key;
}

Track track_load(BBKeyRows rows, size_t width) {
    Key *keys = rows.count ? bb_allocate(rows.count, sizeof(Key)) : NULL;
    for (int32_t index = 0; index < rows.count; index++) {
        memcpy(&keys[index], rows.rows + index * width, width * sizeof(float));
    }
    return (Track){keys, rows.count, rows.count};
}

void keys_load(Keys *keys, const BBKeyRows *tracks) {
    for (int channel = 0; channel < BB_CHANNEL_COUNT; channel++) {
        keys->tracks[channel] = track_load(tracks[channel], channel == BB_CHANNEL_ROTATION ? 5 : 4);
    }
    Track *turns = &keys->tracks[BB_CHANNEL_ROTATION];
    for (int32_t index = 0; index < turns->count; index++) {
        turns->items[index].rotation = quat_normalize(turns->items[index].rotation);
    }
}

Track track_extract(const Track *source, float first, float last) {
    Track track = {0};
    int32_t end = count_until(source, last);
    for (int32_t at = count_until(source, nextafterf(first, -INFINITY)); at < end; at++) {
        Key *key = BB_LIST_ADD(track);
        *key = source->items[at];
        key->frame -= first;
    }
    return track;
}

void keys_extract(Keys *keys, const Keys *source, float first, float last) {
    for (int channel = 0; channel < BB_CHANNEL_COUNT; channel++) {
        keys->tracks[channel] = track_extract(&source->tracks[channel], first, last);
    }
}

void keys_free(Keys *keys) {
    for (int channel = 0; channel < BB_CHANNEL_COUNT; channel++) {
        bb_free(keys->tracks[channel].items);
    }
}

bool keys_are_empty(const Keys *keys) {
    return !keys->tracks[BB_CHANNEL_POSITION].count && !keys->tracks[BB_CHANNEL_SCALE].count &&
           !keys->tracks[BB_CHANNEL_ROTATION].count;
}

// The keys on both sides of a time, which are the same one beyond a track's ends.
typedef struct Span {
    const Key *from, *to;
    float amount;
} Span;

static Span span_at(const Track *track, float time) {
    int32_t passed = count_until(track, time);
    const Key *from = &track->items[passed > 0 ? passed - 1 : 0];
    const Key *to = &track->items[passed < track->count ? passed : passed - 1];
    return (Span){from, to, from == to ? 0 : (time - from->frame) / (to->frame - from->frame)};
}

float track_weight_at(const Track *track, float time) {
    Span span = span_at(track, time);
    return lerp(span.from->weight, span.to->weight, span.amount);
}

static void sample_vector(const Track *track, float time, BBVec3 *vector) {
    if (track->count) {
        Span span = span_at(track, time);
        *vector = vec3_lerp(span.from->vector, span.to->vector, span.amount);
    }
}

void keys_sample(const Keys *keys, float time, BBPose *pose) {
    sample_vector(&keys->tracks[BB_CHANNEL_POSITION], time, &pose->position);
    sample_vector(&keys->tracks[BB_CHANNEL_SCALE], time, &pose->scale);
    if (keys->tracks[BB_CHANNEL_ROTATION].count) {
        Span span = span_at(&keys->tracks[BB_CHANNEL_ROTATION], time);
        pose->rotation = span.amount == 0
                             ? span.from->rotation
                             : quat_slerp(span.from->rotation, span.to->rotation, span.amount);
    }
}

void keys_select(const Keys *keys, const BBPose *source, BBPose *pose) {
    const Track *tracks = keys->tracks;
    pose->position = (tracks[BB_CHANNEL_POSITION].count ? source : pose)->position;
    pose->scale = (tracks[BB_CHANNEL_SCALE].count ? source : pose)->scale;
    pose->rotation = (tracks[BB_CHANNEL_ROTATION].count ? source : pose)->rotation;
}

Sequence *sequence_new(int32_t length, int32_t member_count) {
    Sequence *sequence = bb_allocate(1, sizeof(Sequence) + member_count * sizeof(Keys));
    sequence->references = 1;
    sequence->length = length;
    sequence->member_count = member_count;
    return sequence;
}

void sequence_release(Sequence *sequence) {
    if (--sequence->references == 0) {
        for (int32_t index = 0; index < sequence->member_count; index++) {
            keys_free(&sequence->members[index]);
        }
        for (int32_t index = 0; index < sequence->weights.count; index++) {
            bb_free(sequence->weights.items[index].keys.items);
        }
        bb_free(sequence->weights.items);
        bb_string_release(sequence->name);
        bb_free(sequence);
    }
}
