// Sound and music
#ifndef BLITZ_COMMANDS_AUDIO_H
#define BLITZ_COMMANDS_AUDIO_H

#include "blitz/string.h"

/// Loads a WAV, MP3, OGG or FLAC file into memory; 0 if it cannot be read.
BB_PYTHON BBSoundHandle bb_LoadSound(BBString *filename);
/// Frees a sound, and stops the channels that play it.
BB_ENGINE void bb_FreeSound(BBSoundHandle sound);
/// Whether a number is the handle of a sound that has not been freed.
BB_EXTENSION BB_ENGINE BBInt bb_VerifySound(BBInt number);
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
/// Gives a sound's length in milliseconds, at the pitch of its file.
BB_EXTENSION BB_ENGINE BBInt bb_SoundLength(BBSoundHandle sound);
/// Plays a sound file, module or MIDI file as it is read, in a loop if mode is 2; 0 if it cannot.
BB_PYTHON BBChannelHandle bb_PlayMusic(BBString *midifile, BBInt mode BB_DEFAULT(0));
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
/// Tells whether PauseChannel holds a channel.
BB_EXTENSION BB_ENGINE BBInt bb_ChannelPaused(BBChannelHandle channel);
/// Gives a channel's own volume, without that of its bus.
BB_EXTENSION BB_ENGINE BBFloat bb_GetChannelVolume(BBChannelHandle channel);
/// Gives how far into its sound or music a channel is, in milliseconds.
BB_EXTENSION BB_ENGINE BBInt bb_ChannelPosition(BBChannelHandle channel);
/// Gives the length of a channel's sound or music, in milliseconds.
BB_EXTENSION BB_ENGINE BBInt bb_ChannelLength(BBChannelHandle channel);
/// Makes a channel go on from so many milliseconds into its sound or music.
BB_EXTENSION BB_PYTHON void bb_SeekChannel(BBChannelHandle channel, BBInt position);
/// Makes a channel that is playing repeat without end, or with 0 stop at the end of this pass.
BB_EXTENSION BB_PYTHON void bb_ChannelLoop(BBChannelHandle channel, BBInt loop BB_DEFAULT(1));

/// Makes a group of channels with a volume of its own, below another or below the master, 0.
BB_EXTENSION BB_ENGINE BBBusHandle bb_CreateAudioBus(BBBusHandle parent BB_DEFAULT(0));
/// Frees a bus. Whatever was on it moves to its parent.
BB_EXTENSION BB_ENGINE void bb_FreeAudioBus(BBBusHandle bus);
/// Takes a bus's volume to a value from 0 to 1, at once or evenly over some milliseconds.
BB_EXTENSION BB_PYTHON void bb_AudioBusVolume(BBBusHandle bus, BBFloat volume,
                                              BBInt fade_ms BB_DEFAULT(0));
/// Gives a bus's own volume, as far as its fade has come.
BB_EXTENSION BB_ENGINE BBFloat bb_GetAudioBusVolume(BBBusHandle bus);
/// Holds every channel on a bus and on those below it.
BB_EXTENSION BB_ENGINE void bb_PauseAudioBus(BBBusHandle bus);
/// Lets a paused bus go on. Channels and buses that are paused themselves stay so.
BB_EXTENSION BB_ENGINE void bb_ResumeAudioBus(BBBusHandle bus);
/// Tells whether a bus, or one above it, is paused.
BB_EXTENSION BB_ENGINE BBInt bb_AudioBusPaused(BBBusHandle bus);
/// Sets the bus on which a sound starts to play.
BB_EXTENSION BB_ENGINE void bb_SoundBus(BBSoundHandle sound, BBBusHandle bus);
/// Sets the bus on which music starts to play.
BB_EXTENSION BB_ENGINE void bb_MusicBus(BBBusHandle bus);
/// Gives the bus on which music starts to play.
BB_EXTENSION BB_ENGINE BBBusHandle bb_GetMusicBus(void);
/// Moves a channel that is playing to a bus.
BB_EXTENSION BB_ENGINE void bb_ChannelBus(BBChannelHandle channel, BBBusHandle bus);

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
