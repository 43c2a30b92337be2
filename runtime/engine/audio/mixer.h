// The channels, which the game's thread steers and the device's thread plays.
#ifndef AUDIO_MIXER_H
#define AUDIO_MIXER_H

#include "blitz/audio.h"

enum {
    MIXER_MIN_PITCH = 100,
    MIXER_FRACTION_BITS = 24,
};

// What the Sound... and Channel... commands set.
typedef struct Controls {
    int32_t pitch; // frames a second; below 0 backwards
    float volume, pan;
} Controls;

// What being somewhere in the world does to a channel.
typedef struct Placement {
    float gain, pan, doppler;
} Placement;

typedef struct Sound {
    int16_t *samples;
    int64_t frames; // of music: fed so far, into a ring of BB_MUSIC_AHEAD
    int32_t width;
    bool is_3d, loops;
    Controls controls;
} Sound;

// Read and change it only between mixer_lock and mixer_unlock, its handle aside.
struct BBSoundChannel {
    BBChannelHandle handle;
    Sound sound;      // a copy, whose samples are the original's unless this is music
    int64_t position; // in frames, with MIXER_FRACTION_BITS
    int64_t end;      // the frame at which it counts as ended
    bool stopped, paused;
    bool is_music, is_song;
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
bool mixer_is_playing(BBChannelHandle handle);
// Has a music channel mixed from now on.
void mixer_add_music(BBSoundChannel *music);

#endif
