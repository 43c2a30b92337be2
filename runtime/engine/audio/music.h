// Where music is in its piece. The caller holds the mixer's lock.
#ifndef AUDIO_MUSIC_H
#define AUDIO_MUSIC_H

#include "audio/mixer.h"

// Returns the frame of the piece that is to be mixed next.
int64_t music_frame(const BBSoundChannel *music);
// Drops all that has been fed, and has the feeder go on from that frame.
void music_seek(BBSoundChannel *music, int64_t frame);

#endif
