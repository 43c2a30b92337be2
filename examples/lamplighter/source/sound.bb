; Music and effects, each on a bus whose volume the options set.

Global music_bus, effects_bus
Global click_sound, step_sound, flare_sound, chill_sound, kindle_sound, won_sound, lost_sound

Function StartSound()
	music_bus = CreateAudioBus()
	effects_bus = CreateAudioBus()
	click_sound = LoadEffect("media/click.wav")
	step_sound = LoadEffect("media/step.wav")
	flare_sound = LoadEffect("media/flare.wav")
	chill_sound = LoadEffect("media/chill.wav")
	kindle_sound = LoadEffect("media/kindle.wav")
	won_sound = LoadEffect("media/won.wav")
	lost_sound = LoadEffect("media/lost.wav")

	AudioBusVolume music_bus, 0
	MusicBus music_bus
	PlayMusic "media/theme.ogg", 2
	ApplyVolumes 2000
End Function

Function LoadEffect(path$)
	Local sound = LoadSound(path)
	SoundBus sound, effects_bus
	Return sound
End Function

Function ApplyVolumes(fade_millisecs = 0)
	AudioBusVolume music_bus, Float(music_volume) / FULL_VOLUME, fade_millisecs
	AudioBusVolume effects_bus, Float(effects_volume) / FULL_VOLUME
End Function
