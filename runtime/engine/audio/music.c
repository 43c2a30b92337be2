#include "audio/music.h"

#include "audio/buses.h"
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

static void begin_course(BBSoundChannel *music, int64_t start) {
    music->course = (Course){.start = start, .first_pass = INT64_MAX, .period = INT64_MAX};
    music->position = music->sound.frames = 0;
    music->end = INT64_MAX;
    music->awaits_more = true;
}

int32_t bb_music_start(BBSoundChannel *music, const BBMusic *piece) {
    Bus *bus = bus_resolve(piece->bus, "PlayMusic");
    mixer_lock();
    music->piece = *piece;
    music->sound = (Sound){
        .samples = music->sound.samples,
        .width = piece->width,
        .rate = piece->rate,
        .controls = {.pitch = piece->rate, .volume = 1, .bus = bus},
    };
    begin_course(music, 0);
    music->stopped = music->paused = music->has_sounded = false;
    music->take++;
    mixer_unlock();
    return music->take;
}

int64_t music_frame(const BBSoundChannel *music) {
    Course course = music->course;
    int64_t played = music->position >> MIXER_FRACTION_BITS;
    return played < course.first_pass
               ? course.start + played
               : course.loop_start + (played - course.first_pass) % course.period;
}

void music_seek(BBSoundChannel *music, int64_t frame) {
    begin_course(music, frame);
    music->course.awaits_seek = true;
}

static bool is_current(const BBSoundChannel *music, int32_t take) {
    return music->take == take && !music->stopped;
}

static bool accepts(const BBSoundChannel *music, int32_t take) {
    return is_current(music, take) && !music->course.awaits_seek;
}

int64_t bb_music_take_seek(BBSoundChannel *music, int32_t take) {
    int64_t frame = -1;
    mixer_lock();
    if (is_current(music, take) && music->course.awaits_seek) {
        music->course.awaits_seek = false;
        frame = music->course.start;
    }
    mixer_unlock();
    return frame;
}

bool bb_music_loops(const BBSoundChannel *music) {
    mixer_lock();
    bool loops = music->piece.loops;
    mixer_unlock();
    return loops;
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
    while (frames > 0 && accepts(music, take)) {
        int32_t start = (int32_t)(ring->frames % BB_MUSIC_AHEAD),
                count = MIN(frames, BB_MUSIC_AHEAD - start);
        memcpy(ring->samples + start * ring->width, samples, count * ring->width * sizeof *samples);
        ring->frames += count;
        samples += count * ring->width;
        frames -= count;
    }
    mixer_unlock();
}

static void end_pass(BBSoundChannel *music, int64_t resumed) {
    Course *course = &music->course;
    int64_t fed = music->sound.frames;
    if (course->first_pass == INT64_MAX) {
        course->first_pass = fed;
        course->loop_start = resumed < 0 ? course->start + fed : resumed;
        // The length of an MP3 may have been a guess. That of a song leaves out its dying notes.
        if (fed && music->piece.length && !music->piece.is_song) {
            music->piece.length = course->start + fed;
        }
    } else if (course->period == INT64_MAX && fed > course->first_pass) {
        course->period = fed - course->first_pass;
    }
    music->awaits_more = resumed >= 0;
    if (!music->piece.loops || resumed < 0) {
        music->end = MIN(music->end, fed);
    }
}

void bb_music_end(BBSoundChannel *music, int32_t take, int64_t resumed) {
    mixer_lock();
    if (accepts(music, take)) {
        end_pass(music, resumed);
    }
    mixer_unlock();
}
