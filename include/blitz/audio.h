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

// Music is a channel that is fed while it plays. It lasts as long as the program, and so does its
// handle. Each time it is started makes a new take; what is fed to an earlier one is dropped.
typedef struct BBSoundChannel BBSoundChannel;

BBSoundChannel *bb_music_new(void);
BBChannelHandle bb_music_handle(const BBSoundChannel *music);
// Returns the take. A song, which is a module or a MIDI file, heeds neither pitch nor pan, and
// goes on after its end.
int32_t bb_music_start(BBSoundChannel *music, int32_t width, int32_t rate, bool is_song);

// Any thread may call these three.
// Returns how many frames fit, or -1 once the take is over.
int32_t bb_music_room(BBSoundChannel *music, int32_t take);
void bb_music_feed(BBSoundChannel *music, int32_t take, const int16_t *samples, int32_t frames);
// Marks the end, after what has been fed. Only the first mark counts.
void bb_music_end(BBSoundChannel *music, int32_t take);

#endif
