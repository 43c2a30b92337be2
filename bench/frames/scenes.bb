; Takes a scene, how many things are in it and how many frames to time. layout.py has the same rules.

Const DISTANCE = 80, WARM_UP = 5, ANIMATION_FRAMES = 60

Type Thing
	Field entity, index
	Field x#, y#
End Type

Global arguments$ = CommandLine() + " "
Global scene$ = NextArgument()
Global count = NextArgument()
Global frames = NextArgument()
Global image

Graphics3D 640, 480, 0, 2
SetBuffer BackBuffer()
CreateCamera()
ClearTextureFilters ; no mip maps, as in the peers
Select scene
Case "cubes", "merged"
	original = CreateCube()
	EntityFX original, 1
	size# = Sqr(2000.0 / count)
	ScaleMesh original, size, size, size
	Populate original
	For t.Thing = Each Thing
		EntityColor t\entity, Shade(t, 37), Shade(t, 59), Shade(t, 83)
	Next
	If scene = "merged" Then Merge
Case "sprites"
	original = LoadSprite("disc.png", 1 + 2)
	ScaleSprite original, 3, 3
	EntityAlpha original, 0.5
	Populate original
Case "models"
	original = LoadAnimMesh("worm.gltf")
	TurnEntity original, 0, 180, 0
	Populate original
Case "images"
	image = LoadImage("disc.png")
End Select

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
	Select scene
	Case "cubes"
		For t.Thing = Each Thing
			RotateEntity t\entity, 0, 2 * frame, 0
		Next
	Case "sprites"
		For t.Thing = Each Thing
			PositionEntity t\entity, t\x + frame Mod 8 * 0.25, t\y, DISTANCE
		Next
	Case "models"
		For t.Thing = Each Thing
			SetAnimTime t\entity, (frame + t\index) Mod ANIMATION_FRAMES
		Next
	End Select
	If image
		Cls
		For i = 0 To count - 1
			DrawImage image, (i * 37 + frame) Mod 608, i * 101 Mod 448
		Next
	Else
		RenderWorld
	EndIf
	Text 4, 4, "Frame " + frame
	Flip False
End Function

Function Populate(original)
	columns = Ceil(Sqr(count * 1.25))
	rows = Ceil(Float(count) / columns)
	For i = 0 To count - 1
		t.Thing = New Thing
		t\entity = CopyEntity(original)
		t\index = i
		t\x = 150 * ((i Mod columns + 0.5) / columns - 0.5)
		t\y = 110 * ((i / columns + 0.5) / rows - 0.5)
		PositionEntity t\entity, t\x, t\y, DISTANCE
	Next
	FreeEntity original
End Function

; Replaces the cubes by one mesh that shows them as they are in the last frame.
Function Merge()
	mesh = CreateMesh()
	EntityFX mesh, 1 + 2
	For t.Thing = Each Thing
		part = CopyMesh(t\entity)
		RotateMesh part, 0, 2 * (frames - 1), 0
		PositionMesh part, t\x, t\y, DISTANCE
		surface = GetSurface(part, 1)
		For v = 0 To CountVertices(surface) - 1
			VertexColor surface, v, Shade(t, 37), Shade(t, 59), Shade(t, 83)
		Next
		AddMesh part, mesh
		FreeEntity part
		FreeEntity t\entity
	Next
End Function

Function Shade(t.Thing, stride)
	Return 64 + t\index * stride Mod 192
End Function

Function NextArgument$()
	gap = Instr(arguments, " ")
	argument$ = Left(arguments, gap - 1)
	arguments = Mid(arguments, gap + 1)
	Return argument
End Function

; The processor time of this thread.
Function OwnNanoseconds#()
	file = ReadFile("/proc/thread-self/schedstat")
	fields$ = ReadLine(file)
	CloseFile file
	Return fields
End Function
