#include "audio/mixer.h"

#include "blitz/handles.h"
#include "blitz/memory.h"
#include "blitz/platform/threads.h"
#include "maths3d.h"

enum {
    MAX_SOUND_CHANNELS = 1024, // as in Blitz3D
    ONE_FRAME = 1 << MIXER_FRACTION_BITS,
};

static struct {
    BBLock lock;
    BBSoundChannel *sounds[MAX_SOUND_CHANNELS]; // oldest first
    int32_t sound_count;
    BBSoundChannel *first_music;
    _Atomic int64_t mixed_frames;
} mixer;

Bus mixer_master = {.users = 1, .volume = 1, .target = 1};

void mixer_lock(void) {
    bb_lock(&mixer.lock);
}

void mixer_unlock(void) {
    bb_unlock(&mixer.lock);
}

BBSoundChannel *mixer_lock_channel(BBChannelHandle handle) {
    static BBSoundChannel stand_in = {.stopped = true};
    BBSoundChannel *channel = bb_handle_find(handle, BB_KIND_CHANNEL);
    mixer_lock();
    return channel ? channel : &stand_in;
}

// Frees the channels that have stopped, and their handles, to which commands are then deaf.
static void make_room(void) {
    int32_t kept = 0;
    for (int32_t i = 0; i < mixer.sound_count; i++) {
        if (mixer.sounds[i]->stopped) {
            bb_handle_free(mixer.sounds[i]->handle);
            bb_free(mixer.sounds[i]);
        } else {
            mixer.sounds[kept++] = mixer.sounds[i];
        }
    }
    mixer.sound_count = kept;
    if (mixer.sound_count == MAX_SOUND_CHANNELS) {
        mixer.sounds[0]->stopped = true;
        make_room();
    }
}

static int64_t first_position(const Sound *sound) {
    return sound->controls.pitch < 0 ? (sound->frames - 1) * ONE_FRAME : 0;
}

BBChannelHandle mixer_play(const Sound *sound, const Placement *placement) {
    BBSoundChannel *channel = bb_allocate(1, sizeof *channel);
    *channel = (BBSoundChannel){
        .handle = bb_handle_new(BB_KIND_CHANNEL, channel),
        .sound = *sound,
        .position = first_position(sound),
        .end = sound->frames,
        .is_placed = placement != NULL,
        .placement = placement ? *placement : (Placement){0},
    };
    mixer_lock();
    make_room();
    mixer.sounds[mixer.sound_count++] = channel;
    mixer_unlock();
    return channel->handle;
}

void mixer_stop_all(const Sound *sound) {
    mixer_lock();
    for (int32_t i = 0; i < mixer.sound_count; i++) {
        mixer.sounds[i]->stopped |= mixer.sounds[i]->sound.samples == sound->samples;
    }
    mixer_unlock();
}

void mixer_replace(const Sound *sound, const Sound *other) {
    mixer_lock();
    for (int32_t i = 0; i < mixer.sound_count; i++) {
        BBSoundChannel *channel = mixer.sounds[i];
        if (channel->sound.samples == sound->samples) {
            channel->stopped |= channel->position >> MIXER_FRACTION_BITS >= channel->end;
            sound_take_samples(&channel->sound, other);
            channel->position = first_position(&channel->sound);
            channel->end = other->frames;
        }
    }
    mixer_unlock();
}

bool mixer_is_playing(BBChannelHandle handle) {
    const BBSoundChannel *channel = mixer_lock_channel(handle);
    bool playing = !channel->stopped && channel->position >> MIXER_FRACTION_BITS < channel->end;
    mixer_unlock();
    return playing;
}

void mixer_add_music(BBSoundChannel *music) {
    mixer_lock();
    music->next_music = mixer.first_music;
    mixer.first_music = music;
    mixer_unlock();
}

static void move_channel(BBSoundChannel *channel, const Bus *from, Bus *to) {
    if (channel->sound.controls.bus == from) {
        channel->sound.controls.bus = to;
    }
}

void mixer_move_channels(const Bus *from, Bus *to) {
    for (int32_t i = 0; i < mixer.sound_count; i++) {
        move_channel(mixer.sounds[i], from, to);
    }
    for (BBSoundChannel *music = mixer.first_music; music; music = music->next_music) {
        move_channel(music, from, to);
    }
}

// Takes each bus to the block's end, to which its channels then glide.
static void advance_buses(uint32_t frames) {
    for (Bus *bus = &mixer_master; bus; bus = bus->next) {
        if (frames < bus->fade_frames) {
            bus->volume = lerp(bus->volume, bus->target, (float)frames / (float)bus->fade_frames);
            bus->fade_frames -= frames;
        } else {
            bus->volume = bus->target;
            bus->fade_frames = 0;
        }
        bus->gain = bus->volume * (bus->parent ? bus->parent->gain : 1);
        bus->is_held = bus->paused || (bus->parent && bus->parent->is_held);
    }
}

// Mono keeps its power wherever it is panned. Stereo loses the side that it is panned away from.
static float side_gain(const BBSoundChannel *channel, float side) {
    Controls controls = channel->sound.controls;
    float share = 1 + side * (channel->is_placed ? channel->placement.pan : controls.pan);
    float panned = channel->sound.width == 1 ? sqrtf(share / 2) : fminf(share, 1);
    float volume = controls.volume * controls.bus->gain;
    return panned * volume * (channel->is_placed ? channel->placement.gain : 1) / 32768;
}

static int64_t step_of(const BBSoundChannel *channel) {
    double doppler = channel->is_placed ? channel->placement.doppler : 1;
    return llround(channel->sound.controls.pitch * doppler * ONE_FRAME / BB_MIX_RATE);
}

// Brings a position that has left the samples back into them. False if it has to stay outside.
static bool wrap(const Sound *sound, int64_t *position) {
    int64_t length = sound->frames * ONE_FRAME;
    if (*position >= 0 && *position < length) {
        return true;
    }
    if (sound->loops) {
        *position = (*position % length + length) % length;
    }
    return sound->loops;
}

static void mix_channel(BBSoundChannel *channel, float *output, uint32_t frames) {
    const Sound sound = channel->sound;
    int64_t ring = channel->is_music ? BB_MUSIC_AHEAD - 1 : -1;
    int64_t position = channel->position, step = step_of(channel);

    // A change of volume glides over the block, as a jump would click.
    float gains[2], glides[2];
    for (int side = 0; side < 2; side++) {
        float target = side_gain(channel, side ? 1 : -1);
        gains[side] = channel->has_sounded ? channel->gains[side] : target;
        glides[side] = (target - gains[side]) / (float)frames;
        channel->gains[side] = target;
    }
    channel->has_sounded = true;

    for (uint32_t i = 0; i < frames && wrap(&sound, &position); i++, position += step) {
        int64_t frame = position >> MIXER_FRACTION_BITS;
        int64_t next = frame + 1 < sound.frames ? frame + 1 : sound.loops ? 0 : frame;
        const int16_t *from = sound.samples + (frame & ring) * sound.width;
        const int16_t *to = sound.samples + (next & ring) * sound.width;
        float fraction = (float)(position & (ONE_FRAME - 1)) / ONE_FRAME;
        output[2 * i] += lerp(from[0], to[0], fraction) * (gains[0] += glides[0]);
        output[2 * i + 1] +=
            lerp(from[sound.width - 1], to[sound.width - 1], fraction) * (gains[1] += glides[1]);
    }
    // Music that has run dry before its end waits to be fed.
    bool ran_out = !wrap(&sound, &position);
    channel->stopped = ran_out && !channel->awaits_more;
    channel->position = position;
}

static void mix_if_playing(BBSoundChannel *channel, float *output, uint32_t frames) {
    if (channel->stopped || channel->paused || channel->sound.controls.bus->is_held) {
        channel->has_sounded = false; // it resumes at whatever its volume is by then
    } else {
        mix_channel(channel, output, frames);
    }
}

void bb_mix(void *device, void *output, const void *input, uint32_t frames) {
    (void)device, (void)input;
    mixer.mixed_frames += frames;
    mixer_lock();
    advance_buses(frames);
    for (int32_t i = 0; i < mixer.sound_count; i++) {
        mix_if_playing(mixer.sounds[i], output, frames);
    }
    for (BBSoundChannel *music = mixer.first_music; music; music = music->next_music) {
        mix_if_playing(music, output, frames);
    }
    mixer_unlock();
}

int64_t bb_mixed_frames(void) {
    return mixer.mixed_frames;
}
