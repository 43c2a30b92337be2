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

void keys_load(Keys *keys, const BBKeyRows *tracks) {
    for (int channel = 0; channel < BB_CHANNEL_COUNT; channel++) {
        Track *track = &keys->tracks[channel];
        track->count = track->capacity = tracks[channel].count;
        track->items = track->count ? bb_allocate(track->count, sizeof(Key)) : NULL;
        size_t width = channel == BB_CHANNEL_ROTATION ? 5 : 4;
        for (int32_t index = 0; index < track->count; index++) {
            Key *key = &track->items[index];
            memcpy(key, tracks[channel].rows + index * width, width * sizeof(float));
            if (channel == BB_CHANNEL_ROTATION) {
                key->rotation = quat_normalize(key->rotation);
            }
        }
    }
}

void keys_extract(Keys *keys, const Keys *source, float first, float last) {
    for (int channel = 0; channel < BB_CHANNEL_COUNT; channel++) {
        const Track *track = &source->tracks[channel];
        int32_t end = count_until(track, last);
        for (int32_t at = count_until(track, nextafterf(first, -INFINITY)); at < end; at++) {
            Key *key = BB_LIST_ADD(keys->tracks[channel]);
            *key = track->items[at];
            key->frame -= first;
        }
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
        bb_free(sequence);
    }
}
