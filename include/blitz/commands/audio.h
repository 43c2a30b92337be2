// Sound and music
#ifndef BLITZ_COMMANDS_AUDIO_H
#define BLITZ_COMMANDS_AUDIO_H

#include "blitz/string.h"

/// Loads a WAV, MP3, OGG or FLAC file into memory; 0 if it cannot be read.
BB_PYTHON BBSoundHandle bb_LoadSound(BBString *filename);
/// Frees a sound, and stops the channels that play it.
BB_ENGINE void bb_FreeSound(BBSoundHandle sound);
/// Makes a sound repeat without end whenever it is played from now on.
BB_ENGINE void bb_LoopSound(BBSoundHandle sound);
/// Sets the samples a second at which a sound starts to play.
BB_ENGINE void bb_SoundPitch(BBSoundHandle sound, BBInt pitch);
/// Sets the volume, from 0 to 1, at which a sound starts to play.
BB_ENGINE void bb_SoundVolume(BBSoundHandle sound, BBFloat volume);
/// Sets where a sound starts to play, from -1 (left) to 1 (right).
BB_ENGINE void bb_SoundPan(BBSoundHandle sound, BBFloat pan);
/// Plays a sound, and gives its channel.
BB_ENGINE BBChannelHandle bb_PlaySound(BBSoundHandle sound);
/// Plays a sound file, tracker module or MIDI file as it is read; gives its channel, or 0.
BB_PYTHON BBChannelHandle bb_PlayMusic(BBString *midifile);
/// Gives 0, as for an empty drive: audio CDs are not played.
BB_ENGINE BBChannelHandle bb_PlayCDTrack(BBInt track, BBInt mode BB_DEFAULT(1));

/// Stops a channel for good.
BB_ENGINE void bb_StopChannel(BBChannelHandle channel);
/// Holds a channel where it is.
BB_ENGINE void bb_PauseChannel(BBChannelHandle channel);
/// Lets a paused channel go on.
BB_ENGINE void bb_ResumeChannel(BBChannelHandle channel);
/// Sets a channel's samples a second; below 0, a loaded sound plays backwards.
BB_ENGINE void bb_ChannelPitch(BBChannelHandle channel, BBInt pitch);
/// Sets a channel's volume, from 0 to 1.
BB_ENGINE void bb_ChannelVolume(BBChannelHandle channel, BBFloat volume);
/// Sets where a channel is heard, from -1 (left) to 1 (right).
BB_ENGINE void bb_ChannelPan(BBChannelHandle channel, BBFloat pan);
/// Tells whether a channel is playing or paused, rather than over.
BB_ENGINE BBInt bb_ChannelPlaying(BBChannelHandle channel);

/// Loads a sound, as mono, for EmitSound to place in the world; 0 if it cannot be read.
BB_PYTHON BBSoundHandle bb_Load3DSound(BBString *filename);
/// Makes the entity from which emitted sounds are heard. There is one at a time.
BB_ENGINE BBEntityHandle bb_CreateListener(BBEntityHandle parent,
                                           BBFloat rolloff_factor BB_DEFAULT(1),
                                           BBFloat doppler_scale BB_DEFAULT(1),
                                           BBFloat distance_scale BB_DEFAULT(1));
/// Plays a sound that follows an entity, and gives its channel.
BB_ENGINE BBChannelHandle bb_EmitSound(BBSoundHandle sound, BBEntityHandle entity);

#endif
