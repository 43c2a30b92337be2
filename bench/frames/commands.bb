; Prints each command and its milliseconds, for as many calls as the command line says.

Global started
calls = CommandLine()
Graphics3D 640, 480, 0, 2
entity = CreatePivot()

started = MilliSecs()
For i = 1 To calls
	MoveEntity entity, 0, 0, 0.001
Next
Report "MoveEntity"
For i = 1 To calls
	PositionEntity entity, i, 0, 0
Next
Report "PositionEntity"
For i = 1 To calls
	sum# = sum + EntityX(entity)
Next
Report "EntityX"
For i = 1 To calls
	TurnEntity entity, 0, 1, 0
Next
Report "TurnEntity by a yaw"
For i = 1 To calls
	TurnEntity entity, 1, 2, 3
Next
Report "TurnEntity about all three axes"

Function Report(work$)
	elapsed = MilliSecs() - started
	Print work + ";" + elapsed
	started = MilliSecs()
End Function
