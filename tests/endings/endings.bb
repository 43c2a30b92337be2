; The command line picks the part to run.

Select CommandLine()
Case "computing" : Ready : Repeat : x = x + 1 : Forever
Case "allocating" : Ready : Repeat : s$ = String(Rnd(1), Rand(9999)) : Forever
Case "printing" : Ready : Repeat : Print "more" : Forever
Case "Delay" : Ready : Delay 999999
Case "WaitTimer" : timer = CreateTimer(1) : Ready : Repeat : WaitTimer timer : Forever
Case "Input" : Ready : Input : Print "went on"
Case "starting" : Ready : Scene : Repeat : RenderWorld : Flip : Forever
Case "rendering" : Scene : Ready : Repeat : RenderWorld : Forever
Case "flipping"
	; Not through Ready: its Delay uses the device, and an error there would name the function.
	Scene : StartSaves : StartLog : Print "ready" : Delay 0
	Repeat : RenderWorld : Flip : Forever
Case "reading-back"
	Scene : StartLog : RenderWorld
	CloseFile WriteFile("lose") : ReadPixel 0, 0 : Print "went on"
Case "WaitKey" : Scene : Ready : WaitKey : Print "went on"
Case "window-Input" : Scene : Ready : Input : Print "went on"
Case "in-flight"
	Graphics3D 512, 512, 0, 2
	SaveBuffer BackBuffer(), "source.png"
	AsyncLoading True
	For i = 1 To 50 : LoadImage "source.png" : Next
	StartSaves : Ready
	Repeat : x = x + 1 : Forever

Case "saving" : Repeat : SaveGame 100000, 1 : Delay 1 : Forever
Case "saving-in-a-window" : Scene : Repeat : SaveGame 100000, 1 : Flip : Forever
Case "saving-slowly" : SaveGame 100000, 2000 : Print "went on"
Case "saving-without-a-pause"
	f = WriteFile("save.dat") : Ready
	start = MilliSecs()
	For i = 1 To 100000 : WriteInt f, i : While MilliSecs() < start + i / 150 : Wend : Next
	CloseFile f : Repeat : Forever
Case "saving-two-files" : SaveGame 100000, 1 : WriteLine WriteFile("index"), "new" : Delay 999999
Case "changing" : f = OpenFile("save.dat") : Ready : Repeat : WriteInt f, 7 : Delay 1 : Forever
Case "logging" : f = WriteFile("game.log") : WriteLine f, "new" : Ready : Delay 999999
Case "logging-bytes" : f = WriteFile("game.log") : WriteByte f, 65 : WriteByte f, 10 : Ready : Delay 999999
Case "pausing" : f = WriteFile("save.dat") : WriteInt f, 7 : Delay 700 : Ready : Delay 999999
Case "failing-to-save" : f = WriteFile("save.dat") : WriteInt f, 7 : RuntimeError "broken"

Case "print-much" : For i = 1 To 9999 : Print "more" : Next
Case "print-and-wait" : Print "once" : Delay 1
Case "stream" : f = WriteFile("disk/new") : WriteLine f, String("x", 99999) : CloseFile f : Print "went on"
Case "seek" : f = WriteFile("disk/new") : WriteLine f, "x" : SeekFile f, 0 : Print "went on"
Case "unclosed" : WriteLine WriteFile("disk/new"), "x"
Case "bank" : Print WriteBytes(CreateBank(99999), WriteFile("disk/new"), 0, 99999) < 99999
Case "copy" : CopyFile "disk/old.png", "disk/new" : Print "went on"
Case "replace" : f = WriteFile("disk/old.png") : WriteLine f, String("x", 99999) : CloseFile f
Case "replace-and-end" : WriteLine WriteFile("disk/old.png"), String("x", 99999)
Case "replace-at-the-end" : WriteString WriteFile("disk/old.png"), String("x", 4095)
Case "replace-and-fail" : WriteLine WriteFile("disk/old.png"), "fits" : RuntimeError "broken"
Case "save" : Print SaveImage(CreateImage(8, 8), "disk/old.png")
Case "queued-save" : AsyncSaving True : SaveImage CreateImage(8, 8), "disk/old.png"
Case "screenshot" : Graphics 8, 8
End Select

; Leaves a line in the buffer of a file that is never closed.
Function StartLog()
	WriteLine WriteFile("log.txt"), "kept"
End Function

Function Ready()
	StartLog
	Print "ready" : Delay 0
End Function

; Shows its progress ten times, and says that it is ready in the middle of its first save.
Function SaveGame(count, pause)
	f = WriteFile("save.dat")
	For i = 1 To count
		WriteInt f, i
		If i = 10 Then If FileType("log.txt") = 0 Then Ready
		If i Mod 10000 = 0 Then Progress pause
	Next
	CloseFile f
End Function

Function Progress(milliseconds)
	If GraphicsWidth() = 64 Then Flip False
	Delay 9 * milliseconds
End Function

Function Scene()
	AppTitle "Ending" : Graphics3D 64, 64, 0, 2
	CreateCamera() : RenderWorld : Flip
End Function

Function StartSaves()
	AsyncSaving True
	image = CreateImage(512, 512)
	For i = 0 To 512 * 512 - 1 : WritePixelFast i Mod 512, i / 512, Rand($FFFFFF), ImageBuffer(image) : Next
	For i = 1 To 4 : SaveImage image, i + ".png" : Next
End Function
