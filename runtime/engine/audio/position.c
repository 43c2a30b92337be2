// Lengths, positions, seeking and looping. Times are those of the file, whatever the pitch.
#include "audio/music.h"
#include "blitz/arithmetic.h"
#include "blitz/commands/audio.h"
#include "blitz/handles.h"
#include "blitz/window_hooks.h"

// Rounds down, where frames are rounded up, so that a position which was sought reads the same.
static int32_t to_millisecs(int64_t frames, int32_t rate) {
    return (int32_t)MIN((double)frames * 1000 / rate, INT32_MAX);
}

static int64_t to_frames(int32_t millisecs, int32_t rate) {
    return ((int64_t)MAX(millisecs, 0) * rate + 999) / 1000;
}

static int64_t length_of(const BBSoundChannel *channel) {
    return channel->is_music ? channel->piece.length : channel->sound.frames;
}

static int64_t frame_of(const BBSoundChannel *channel) {
    int64_t frame =
        channel->is_music ? music_frame(channel) : channel->position >> MIXER_FRACTION_BITS;
    return MIN(frame, length_of(channel));
}

BBInt bb_SoundLength(BBSoundHandle sound) {
    const Sound *asked = sound ? bb_resolve(sound, BB_KIND_SOUND, __func__) : NULL;
    return asked ? to_millisecs(asked->frames, asked->rate) : 0;
}

BBInt bb_ChannelLength(BBChannelHandle channel) {
    const BBSoundChannel *locked = mixer_lock_channel(channel);
    int32_t length = locked->stopped ? 0 : to_millisecs(length_of(locked), locked->sound.rate);
    mixer_unlock();
    return length;
}

BBInt bb_ChannelPosition(BBChannelHandle channel) {
    // A program may do nothing else while it waits for a moment in its music.
    if (bb_window_hooks.idle) {
        bb_window_hooks.idle();
    }
    const BBSoundChannel *locked = mixer_lock_channel(channel);
    int32_t position = locked->stopped ? 0 : to_millisecs(frame_of(locked), locked->sound.rate);
    mixer_unlock();
    return position;
}

static void seek(BBSoundChannel *channel, int64_t frame) {
    if (frame >= length_of(channel) && !channel->sound.loops && !channel->piece.loops) {
        channel->stopped = true;
    } else if (channel->is_music) {
        music_seek(channel, frame % length_of(channel));
    } else {
        channel->position = frame % length_of(channel) << MIXER_FRACTION_BITS;
    }
}

bool bb_channel_seek(BBChannelHandle channel, int32_t millisecs) {
    BBSoundChannel *locked = mixer_lock_channel(channel);
    bool can_seek = !locked->stopped && length_of(locked) > 0;
    if (can_seek) {
        seek(locked, to_frames(millisecs, locked->sound.rate));
    }
    mixer_unlock();
    return can_seek && locked->is_music;
}

bool bb_channel_loop(BBChannelHandle channel, bool loops) {
    BBSoundChannel *locked = mixer_lock_channel(channel);
    bool *looping = locked->is_music ? &locked->piece.loops : &locked->sound.loops;
    bool changes = !locked->stopped && length_of(locked) > 0 && *looping != loops;
    if (changes) {
        *looping = loops;
        if (locked->is_music) { // what has been fed ahead may reach past the end
            seek(locked, frame_of(locked));
        }
    }
    mixer_unlock();
    return changes && locked->is_music;
}
