; Prints what was timed, its target and its milliseconds, for as many calls as the command line says.

Global started
calls = CommandLine()
Graphics3D 640, 480, 0, 2
entity = CreatePivot()

started = MilliSecs()
For i = 1 To calls
	MoveEntity entity, 0, 0, 0.001
Next
Report "MoveEntity", 0.5
For i = 1 To calls
	PositionEntity entity, i, 0, 0
Next
Report "PositionEntity", 0.5
For i = 1 To calls
	sum# = sum + EntityX(entity)
Next
Report "EntityX", 0.5
For i = 1 To calls / 2
	Color i, 128, 255
	Plot i And 511, i Shr 9 And 255
Next
Report "Color and Plot, each", 0.3
LockBuffer
For i = 1 To calls
	WritePixelFast i And 511, i Shr 9 And 255, i
Next
UnlockBuffer
Report "WritePixelFast", 0.05

Function Report(work$, target#)
	elapsed = MilliSecs() - started
	Print work + ";" + target + ";" + elapsed
	started = MilliSecs()
End Function
