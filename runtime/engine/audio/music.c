#include "audio/mixer.h"
#include "blitz/arithmetic.h"
#include "blitz/handles.h"
#include "blitz/memory.h"

#include <string.h>

BBSoundChannel *bb_music_new(void) {
    BBSoundChannel *music = bb_allocate(1, sizeof *music);
    *music = (BBSoundChannel){
        .handle = bb_handle_new(BB_KIND_CHANNEL, music),
        .sound.samples = bb_allocate(2 * BB_MUSIC_AHEAD, sizeof(int16_t)),
        .is_music = true,
        .stopped = true,
    };
    mixer_add_music(music);
    return music;
}

BBChannelHandle bb_music_handle(const BBSoundChannel *music) {
    return music->handle;
}

int32_t bb_music_start(BBSoundChannel *music, int32_t width, int32_t rate, bool is_song) {
    mixer_lock();
    music->sound = (Sound){
        .samples = music->sound.samples, .width = width, .controls = {.pitch = rate, .volume = 1}};
    music->position = 0;
    music->end = INT64_MAX;
    music->stopped = music->paused = music->has_sounded = false;
    music->is_song = is_song;
    music->take++;
    mixer_unlock();
    return music->take;
}

static bool is_current(const BBSoundChannel *music, int32_t take) {
    return music->take == take && !music->stopped;
}

int32_t bb_music_room(BBSoundChannel *music, int32_t take) {
    mixer_lock();
    int64_t unplayed = MAX(music->sound.frames - (music->position >> MIXER_FRACTION_BITS), 0);
    int32_t room = is_current(music, take) ? (int32_t)(BB_MUSIC_AHEAD - unplayed) : -1;
    mixer_unlock();
    return room;
}

void bb_music_feed(BBSoundChannel *music, int32_t take, const int16_t *samples, int32_t frames) {
    mixer_lock();
    Sound *ring = &music->sound;
    while (frames > 0 && is_current(music, take)) {
        int32_t start = (int32_t)(ring->frames % BB_MUSIC_AHEAD),
                count = MIN(frames, BB_MUSIC_AHEAD - start);
        memcpy(ring->samples + start * ring->width, samples, count * ring->width * sizeof *samples);
        ring->frames += count;
        samples += count * ring->width;
        frames -= count;
    }
    mixer_unlock();
}

void bb_music_end(BBSoundChannel *music, int32_t take) {
    mixer_lock();
    if (is_current(music, take)) {
        music->end = MIN(music->end, music->sound.frames);
    }
    mixer_unlock();
}
