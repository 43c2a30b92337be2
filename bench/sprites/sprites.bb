; Takes how many sprites there are and how many frames to time. sprites.c draws the same.

Const WARM_UP = 5

Global count = CommandLine()
frames = Mid(CommandLine(), Instr(CommandLine(), " "))

Graphics 640, 480, 0, 2
SetBuffer BackBuffer()
Global image = LoadImage("disc.png")
HandleImage image, 8, 16
SetBlend 1
SetAlpha 0.5

For frame = frames - WARM_UP To frames - 1
	Draw frame
Next
started = MilliSecs()
own_start# = OwnNanoseconds()
For frame = 0 To frames - 1
	Draw frame
Next
elapsed = MilliSecs() - started
own# = OwnNanoseconds() - own_start
SaveBuffer FrontBuffer(), "frame.png"
Print elapsed + " " + own
End

Function Draw(frame)
	Cls
	For i = 0 To count - 1
		SetRotation (i * 7 + frame) Mod 360
		SetTint 255, 64 + i * 59 Mod 192, 64 + i * 83 Mod 192
		DrawImage image, 32 + (i * 37 + frame) Mod 577, 96 + i * 101 Mod 293
	Next
	Flip False
End Function

; The processor time of this thread.
Function OwnNanoseconds#()
	file = ReadFile("/proc/thread-self/schedstat")
	fields$ = ReadLine(file)
	CloseFile file
	Return fields
End Function
