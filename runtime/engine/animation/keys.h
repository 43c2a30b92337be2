// Key frames, and the sequences that copies of an entity share.
#ifndef ANIMATION_KEYS_H
#define ANIMATION_KEYS_H

#include "blitz/animation.h"

typedef struct Key {
    float frame;
    union {
        BBVec3 vector;
        BBQuat rotation;
        float weight;
    };
} Key;

// In order of frame. Two keys at one frame are a step.
typedef BB_LIST(Key) Track;

// Those of one entity. All zeros is none.
typedef struct Keys {
    Track tracks[BB_CHANNEL_COUNT];
} Keys;

// Moves the weight of one member's morph target. It has at least one key.
typedef struct WeightTrack {
    int32_t member, target;
    Track keys;
} WeightTrack;

typedef struct Sequence {
    int32_t references;
    BBString *name; // or NULL
    BB_LIST(WeightTrack) weights;
    int32_t length;
    int32_t member_count;
    Keys members[];
} Sequence;

// Returns a track of rows with `width` floats each.
Track track_load(BBKeyRows rows, size_t width);
// Returns the keys from `first` to `last`, with `first` as frame 0.
Track track_extract(const Track *source, float first, float last);
float track_weight_at(const Track *track, float time);

// Adds a key, or replaces the one at its frame.
void keys_set(Keys *keys, BBChannel channel, Key key);
// Fills empty `keys` from a track for each channel.
void keys_load(Keys *keys, const BBKeyRows *tracks);
// Fills empty `keys` by track_extract.
void keys_extract(Keys *keys, const Keys *source, float first, float last);
void keys_free(Keys *keys);
bool keys_are_empty(const Keys *keys);
// Sets those parts of `pose` that have keys to their value at `time`.
void keys_sample(const Keys *keys, float time, BBPose *pose);
// Sets those parts of `pose` that have keys to those of `source`.
void keys_select(const Keys *keys, const BBPose *source, BBPose *pose);

// Returns a sequence without keys, and with one reference.
Sequence *sequence_new(int32_t length, int32_t member_count);
void sequence_release(Sequence *sequence);

#endif
