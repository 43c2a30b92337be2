; Takes a scene, a number for it and how many seconds to draw. layout.py has the same numbers.

Const DISTANCE = 80, COUNT = 2000, COLUMNS = 50, WARM_UP = 5, LAST_ANGLE = 30
Const ELAPSED = 1, ALL_THREADS = 2, OWN_THREAD = 3 ; Linux's clocks

Global arguments$ = CommandLine() + " "
Global scene$ = NextArgument()
Global number = NextArgument()
Global duration# = NextArgument()
Global cubes[COUNT], worms[COUNT], starts[OWN_THREAD], now = CreateBank(16)

Graphics3D 640, 480, 0, 2
SetBuffer BackBuffer()
camera = CreateCamera() : CameraRange camera, 1, 200
AmbientLight 0, 0, 0
world = CreatePivot()
wall = CreateCube(world) : ScaleMesh wall, 100, 100, 1 : PositionEntity wall, 0, 0, DISTANCE + 4

If scene = "plain" Or scene = "shadows"
	sun = CreateLight() : AlignToVector sun, 0.35355, -0.5, 0.79057, 3
	LightColor sun, 170, 170, 170
	For i = 0 To COUNT - 1
		cubes[i] = CreateCube(world)
		x# = 150 * ((i Mod COLUMNS + 0.5) / COLUMNS - 0.5)
		y# = 110 * ((i / COLUMNS + 0.5) / (COUNT / COLUMNS) - 0.5)
		PositionEntity cubes[i], x, y, DISTANCE
	Next
ElseIf scene = "skins"
	sun = CreateLight() : AlignToVector sun, 0.35355, -0.5, 0.79057, 3 : LightShadows sun, True
	worm = LoadAnimMesh("worm.gltf") : EntityShadows worm, True, False : HideEntity worm
	For i = 0 To number - 1
		worms[i] = CopyEntity(worm)
		PositionEntity worms[i], Rnd(-75, 75), Rnd(-60, 50), DISTANCE - Rnd(10)
	Next
Else ; a square of `number` lights a side
	For i = 0 To number * number - 1
		x = 20 * (i Mod number - number / 2) + 10 : y = 20 * (i / number - number / 2) + 10
		lamp = CreateLight(2) : PositionEntity lamp, x, y, DISTANCE - 2 : LightRange lamp, 2
		If scene = "reaching" Then LightReach lamp, 20
	Next
	EntityLighting world, 1
EndIf
If scene = "shadows"
	LightShadows sun, True
	EntityLighting world, number
	For i = 0 To 7
		lamp = CreateLight(2) : LightRange lamp, 9
		PositionEntity lamp, 40 * (i Mod 4) - 60, 60 * (i / 4) - 30, DISTANCE - 10
		LightColor lamp, 255 * (i Mod 2), 128, 255 * (i / 4)
	Next
EndIf

For angle = 1 To WARM_UP
	Draw angle
Next
ReadPixel 0, 0, FrontBuffer()
For clock = ELAPSED To OWN_THREAD
	starts[clock] = CreateBank(16) : ReadClock clock, starts[clock]
Next
frames = 1
While Seconds(ELAPSED) < duration
	Draw 2 * frames
	frames = frames + 1
Wend
Draw LAST_ANGLE
ReadPixel 0, 0, FrontBuffer()
times$ = Seconds(ELAPSED) / frames + " " + Seconds(OWN_THREAD) / frames + " " + Seconds(ALL_THREADS) / frames
SaveBuffer FrontBuffer(), "frame.png"
Print times
End

Function Draw(angle)
	For i = 0 To COUNT - 1
		If cubes[i] Then RotateEntity cubes[i], 0, angle, 0
		If worms[i] Then SetAnimTime worms[i], angle + i
	Next
	RenderWorld
	Flip False
End Function

Function NextArgument$()
	gap = Instr(arguments, " ")
	argument$ = Left(arguments, gap - 1)
	arguments = Mid(arguments, gap + 1)
	Return argument
End Function

Function Seconds#(clock)
	ReadClock clock, now
	start = starts[clock]
	Return PeekInt(now, 0) - PeekInt(start, 0) + (PeekInt(now, 8) - PeekInt(start, 8)) / 1000000000.0
End Function
