; Music that loops without a gap, seeking, and buses for a cross-fade and for a game's volumes.
;
; So that it needs no files, the program first writes its own in the folder for temporary files.
; Enter: the other tune. Left, Right: seek. Up, Down: music volume. Space: a beep. P: pause.
; Escape: quit.

Const KEY_ESCAPE = 1, KEY_P = 25, KEY_ENTER = 28, KEY_SPACE = 57
Const KEY_UP = 200, KEY_LEFT = 203, KEY_RIGHT = 205, KEY_DOWN = 208
Const RATE = 22050, LOOPING = 2

Graphics 640, 240, 0, 2
SetBuffer BackBuffer()

music = CreateAudioBus()
effects = CreateAudioBus()

; Each tune has a bus of its own below the music's, so that it can fade by itself.
Local deck[1], tune[1]
stem$ = SystemProperty("tempdir") + "blitzc-music-" + MilliSecs()
For n = 0 To 1
	deck[n] = CreateAudioBus(music)
	AudioBusVolume deck[n], n = 0
	MusicBus deck[n]
	file$ = stem + n + ".wav"
	If n = 0 Then WriteTune file, "AEHMOMHEAFJMOMJF" Else WriteTune file, "CCJCFCJMAAHAEAHK"
	tune[n] = PlayMusic(file, LOOPING)
	DeleteFile file
Next

WriteTune file, "Y"
beep = LoadSound(file)
DeleteFile file
SoundBus beep, effects

While Not KeyHit(KEY_ESCAPE)
	If KeyHit(KEY_ENTER)
		AudioBusVolume deck[heard], 0, 1000
		heard = 1 - heard
		AudioBusVolume deck[heard], 1, 1000
	EndIf
	jump = 500 * (KeyHit(KEY_RIGHT) - KeyHit(KEY_LEFT))
	If jump Then SeekChannel tune[heard], ChannelPosition(tune[heard]) + jump
	AudioBusVolume music, GetAudioBusVolume(music) + .01 * (KeyDown(KEY_UP) - KeyDown(KEY_DOWN))
	If KeyHit(KEY_SPACE) Then PlaySound beep
	If KeyHit(KEY_P)
		If AudioBusPaused(music) Then ResumeAudioBus music Else PauseAudioBus music
	EndIf

	Cls
	Color 255, 255, 255
	Text 20, 20, "Music volume: " + Int(100 * GetAudioBusVolume(music)) + "%"
	For n = 0 To 1
		Color 60, 60 + 195 * GetAudioBusVolume(deck[n]), 90
		Rect 20, 70 + 80 * n, 600, 50, False
		Rect 20, 70 + 80 * n, 600 * ChannelPosition(tune[n]) / ChannelLength(tune[n]), 50
	Next
	Flip
Wend
End

; Each letter is a note of a quarter of a second, and the next letter is a semitone higher.
Function WriteTune(name$, notes$)
	frames = Len(notes) * RATE / 4
	file = WriteFile(name)
	WriteTag file, "RIFF" : WriteInt file, 36 + 2 * frames
	WriteTag file, "WAVEfmt " : WriteInt file, 16 : WriteShort file, 1 : WriteShort file, 1
	WriteInt file, RATE : WriteInt file, 2 * RATE : WriteShort file, 2 : WriteShort file, 16
	WriteTag file, "data" : WriteInt file, 2 * frames
	For frame = 0 To frames - 1
		hertz# = 220 * 2 ^ ((Asc(Mid(notes, 1 + 4 * frame / RATE, 1)) - Asc("A")) / 12.0)
		part# = Float(4 * frame Mod RATE) / RATE
		WriteShort file, 9000 * (1 - part) * Sin(360 * hertz * part / 4)
	Next
	CloseFile file
End Function

Function WriteTag(file, tag$)
	For i = 1 To Len(tag) : WriteByte file, Asc(Mid(tag, i, 1)) : Next
End Function
