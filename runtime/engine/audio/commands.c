// The commands on sounds and channels. Both kinds take 0, which a failed load gives, and since a
// channel may end at any moment, its commands take any other number too.
#include "audio/buses.h"
#include "blitz/arithmetic.h"
#include "blitz/commands/audio.h"
#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/window_hooks.h"
#include "maths3d.h"

#include <string.h>

#define SOUND(handle) ((Sound *)bb_resolve(handle, BB_KIND_SOUND, __func__))

static int32_t valid_pitch(BBInt pitch) {
    return pitch < 0 ? MAX(MIN(pitch, -MIXER_MIN_PITCH), -BB_MAX_PITCH)
                     : MIN(MAX(pitch, MIXER_MIN_PITCH), BB_MAX_PITCH);
}

static float valid_pan(BBFloat pan) {
    return isnan(pan) ? 0 : clamp(pan, -1, 1);
}

BBSoundHandle bb_sound_new(const int16_t *samples, int64_t frames, int32_t width, int32_t rate,
                           bool is_3d) {
    Sound *sound = bb_allocate(1, sizeof *sound);
    *sound = (Sound){
        .samples = bb_allocate(frames * width, sizeof *samples),
        .frames = frames,
        .width = width,
        .rate = rate,
        .is_3d = is_3d,
        .controls = {.pitch = valid_pitch(rate), .volume = 1, .bus = bus_retain(&mixer_master)},
    };
    memcpy(sound->samples, samples, frames * width * sizeof *samples);
    return bb_handle_new(BB_KIND_SOUND, sound);
}

void bb_sound_replace(BBSoundHandle sound, BBSoundHandle other) {
    Sound *kept = SOUND(sound), *taken = SOUND(other);
    mixer_replace(kept, taken);
    bb_free(kept->samples);
    sound_take_samples(kept, taken);
    bb_handle_free(other);
    bus_release(taken->controls.bus);
    bb_free(taken);
}

void bb_FreeSound(BBSoundHandle sound) {
    Sound *freed = bb_handle_to_free(sound, BB_KIND_SOUND, __func__);
    if (freed) {
        mixer_stop_all(freed);
        bb_handle_free(sound);
        bus_release(freed->controls.bus);
        bb_free(freed->samples);
        bb_free(freed);
    }
}

BBInt bb_VerifySound(BBInt number) {
    return bb_handle_peek(number, BB_KIND_SOUND) != NULL;
}

void bb_LoopSound(BBSoundHandle sound) {
    if (sound) {
        SOUND(sound)->loops = true;
    }
}

void bb_SoundPitch(BBSoundHandle sound, BBInt pitch) {
    if (sound) {
        SOUND(sound)->controls.pitch = valid_pitch(pitch);
    }
}

void bb_SoundVolume(BBSoundHandle sound, BBFloat volume) {
    if (sound) {
        SOUND(sound)->controls.volume = clamp(volume, 0, 1);
    }
}

void bb_SoundPan(BBSoundHandle sound, BBFloat pan) {
    if (sound) {
        SOUND(sound)->controls.pan = valid_pan(pan);
    }
}

BBChannelHandle bb_PlaySound(BBSoundHandle sound) {
    return sound ? mixer_play(SOUND(sound), NULL) : 0;
}

BBChannelHandle bb_PlayCDTrack(BBInt track, BBInt mode) {
    (void)track, (void)mode;
    return 0;
}

void bb_StopChannel(BBChannelHandle channel) {
    mixer_lock_channel(channel)->stopped = true;
    mixer_unlock();
}

void bb_PauseChannel(BBChannelHandle channel) {
    mixer_lock_channel(channel)->paused = true;
    mixer_unlock();
}

void bb_ResumeChannel(BBChannelHandle channel) {
    mixer_lock_channel(channel)->paused = false;
    mixer_unlock();
}

void bb_ChannelPitch(BBChannelHandle channel, BBInt pitch) {
    BBSoundChannel *locked = mixer_lock_channel(channel);
    if (!locked->piece.is_song) {
        locked->sound.controls.pitch = valid_pitch(locked->is_music ? MAX(pitch, 0) : pitch);
    }
    mixer_unlock();
}

void bb_ChannelVolume(BBChannelHandle channel, BBFloat volume) {
    mixer_lock_channel(channel)->sound.controls.volume = clamp(volume, 0, 1);
    mixer_unlock();
}

void bb_ChannelPan(BBChannelHandle channel, BBFloat pan) {
    BBSoundChannel *locked = mixer_lock_channel(channel);
    if (!locked->piece.is_song) {
        locked->sound.controls.pan = valid_pan(pan);
    }
    mixer_unlock();
}

BBInt bb_ChannelPaused(BBChannelHandle channel) {
    const BBSoundChannel *locked = mixer_lock_channel(channel);
    bool paused = locked->paused && !locked->stopped;
    mixer_unlock();
    return paused;
}

BBFloat bb_GetChannelVolume(BBChannelHandle channel) {
    const BBSoundChannel *locked = mixer_lock_channel(channel);
    float volume = locked->stopped ? 0 : locked->sound.controls.volume;
    mixer_unlock();
    return volume;
}

BBInt bb_ChannelPlaying(BBChannelHandle channel) {
    // A program may do nothing else while it waits for a sound to end.
    if (bb_window_hooks.idle) {
        bb_window_hooks.idle();
    }
    return mixer_is_playing(channel);
}
