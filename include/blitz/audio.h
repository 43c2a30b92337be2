// Between the mixer and the host, which decodes files and opens the sound device.
//
// Samples are 16 bit, in frames of one or two (left, right).
#ifndef BLITZ_AUDIO_H
#define BLITZ_AUDIO_H

#include "blitz/base.h"

enum {
    BB_MIX_RATE = 44100,
    BB_MAX_PITCH = 705600,    // frames a second
    BB_MUSIC_AHEAD = 1 << 17, // how many frames of music the mixer can hold
};

// Adds all that is playing to `frames` silent pairs of floats. The device calls this on its own
// thread; it has the shape of miniaudio's callback, so that no Python stands between.
void bb_mix(void *device, void *output, const void *input, uint32_t frames);
// How many frames have been mixed so far.
int64_t bb_mixed_frames(void);

// Copies the samples, of which there is at least one frame.
BBSoundHandle bb_sound_new(const int16_t *samples, int64_t frames, int32_t width, int32_t rate,
                           bool is_3d);
// Gives a sound the samples of another, and frees that one. Where it plays, it starts again.
void bb_sound_replace(BBSoundHandle sound, BBSoundHandle other);

// Music is a channel that is fed while it plays. It lasts as long as the program, and so does its
// handle. Each time it is started makes a new take; what is fed to an earlier one is dropped.
typedef struct BBSoundChannel BBSoundChannel;

BBSoundChannel *bb_music_new(void);
BBChannelHandle bb_music_handle(const BBSoundChannel *music);

typedef struct BBMusic {
    int32_t width, rate;
    int64_t length; // in frames, which may be a guess; 0 if it cannot be sought
    bool is_song;   // a module or a MIDI file, which heeds neither pitch nor pan
    bool loops;     // it never counts as ended
    BBBusHandle bus;
} BBMusic;

// Returns the take.
int32_t bb_music_start(BBSoundChannel *music, const BBMusic *piece);

// Any thread may call these five.
// Returns how many frames fit, or -1 once the take is over.
int32_t bb_music_room(BBSoundChannel *music, int32_t take);
// Returns the frame that the program has sought, or -1. Until that has been asked for, whatever is
// fed is dropped.
int64_t bb_music_take_seek(BBSoundChannel *music, int32_t take);
// This changes only together with a seek.
bool bb_music_loops(const BBSoundChannel *music);
void bb_music_feed(BBSoundChannel *music, int32_t take, const int16_t *samples, int32_t frames);
// Marks the end of a pass, after what has been fed. What is fed next is from the frame `resumed` of
// the piece, or that is -1 and nothing follows.
void bb_music_end(BBSoundChannel *music, int32_t take, int64_t resumed);

// The C of SeekChannel, ChannelLoop and AudioBusVolume.
// The first two return whether there is music that waits to be fed from its new place.
bool bb_channel_seek(BBChannelHandle channel, int32_t millisecs);
bool bb_channel_loop(BBChannelHandle channel, bool loops);
void bb_bus_fade(BBBusHandle bus, float volume, int32_t millisecs);

#endif
