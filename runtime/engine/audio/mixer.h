// The channels, which the game's thread steers and the device's thread plays.
#ifndef AUDIO_MIXER_H
#define AUDIO_MIXER_H

#include "blitz/arithmetic.h"
#include "blitz/audio.h"

enum {
    MIXER_MIN_PITCH = 100,
    MIXER_FRACTION_BITS = 24,
};

// A group of channels. Read and change it only between mixer_lock and mixer_unlock.
typedef struct Bus {
    BBBusHandle handle;
    struct Bus *parent;          // NULL for the master
    struct Bus *previous, *next; // in order of making, and so after its parent
    int32_t users;               // its handle, and the buses and sounds that are on it
    float volume, target;
    int64_t fade_frames; // until the volume reaches its target
    bool paused;
    // For the block that is being mixed, with those of the buses above.
    float gain;
    bool is_held;
} Bus;

extern Bus mixer_master;

// What the Sound... and Channel... commands set.
typedef struct Controls {
    int32_t pitch; // frames a second; below 0 backwards
    float volume, pan;
    Bus *bus;
} Controls;

// What being somewhere in the world does to a channel.
typedef struct Placement {
    float gain, pan, doppler;
} Placement;

typedef struct Sound {
    int16_t *samples;
    int64_t frames; // of music: fed so far, into a ring of BB_MUSIC_AHEAD
    int32_t width, rate;
    bool is_3d, loops;
    Controls controls;
} Sound;

// The pitch keeps its ratio to the rate of the samples.
static inline void sound_take_samples(Sound *sound, const Sound *other) {
    int64_t pitch = (int64_t)sound->controls.pitch * other->rate / sound->rate;
    sound->controls.pitch = MAX(MIN(pitch, BB_MAX_PITCH), -BB_MAX_PITCH);
    sound->samples = other->samples;
    sound->frames = other->frames;
    sound->width = other->width;
    sound->rate = other->rate;
}

// Where in its piece the music that has been fed comes from. It starts at the frame `start`, and
// after `first_pass` frames it is a repeat of `period` frames from `loop_start`.
typedef struct Course {
    int64_t start, loop_start;
    int64_t first_pass, period; // INT64_MAX until they have been fed
    bool awaits_seek;           // the feeder has yet to go to `start`
} Course;

// Read and change it only between mixer_lock and mixer_unlock, its handle aside.
struct BBSoundChannel {
    BBChannelHandle handle;
    Sound sound;      // a copy, whose samples are the original's unless this is music
    int64_t position; // in frames, with MIXER_FRACTION_BITS
    int64_t end;      // the frame at which it counts as ended
    bool stopped, paused;
    bool is_music;
    bool awaits_more; // than it has been fed
    BBMusic piece;
    Course course;
    int32_t take;
    BBSoundChannel *next_music;
    bool is_placed;
    Placement placement;
    bool has_sounded;
    float gains[2]; // as last mixed, to glide from
};

// Nobody waits for anything, least of all the GIL, while holding the lock.
void mixer_lock(void);
void mixer_unlock(void);
// Locks, and returns the channel. For a handle that is none, returns a stopped stand-in.
BBSoundChannel *mixer_lock_channel(BBChannelHandle handle);

// These are for the game's thread alone, and take the lock themselves.
// `placement` may be NULL. When all channels are busy, the oldest gives way.
BBChannelHandle mixer_play(const Sound *sound, const Placement *placement);
void mixer_stop_all(const Sound *sound);
// The channels that are playing `sound` play the samples of `other`, from their start.
void mixer_replace(const Sound *sound, const Sound *other);
bool mixer_is_playing(BBChannelHandle handle);
// Has a music channel mixed from now on.
void mixer_add_music(BBSoundChannel *music);
// Puts all the channels of one bus on another. The caller holds the lock.
void mixer_move_channels(const Bus *from, Bus *to);

#endif
