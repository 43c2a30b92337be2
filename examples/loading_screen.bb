; A loading screen that keeps moving while other threads decode pictures and read models.
;
; So that it needs no files, the program first makes its own in the folder for temporary files.
; Escape: quit.

Const KEY_ESCAPE = 1
Const WIDTH = 800, HEIGHT = 600
Const ROCK_COUNT = 24, PICTURE_SIDE = 1024
Const RINGS = 60, SECTORS = 120

Type Rock
	Field file$, model, texture
End Type

Graphics3D WIDTH, HEIGHT, 0, 2
AppTitle "Loading screen"
SetFont LoadFont("Arial", 24)
SeedRnd 7
MakeFiles SystemProperty("tempdir") + "blitzc-rock-" + MilliSecs() + "-"

; RenderWorld would wait for a model that is in sight, so they all load below a hidden pivot.
belt = CreatePivot()
HideEntity belt

; Each load reads its file and returns at once, so the file can go.
AsyncLoading True
For rock.Rock = Each Rock
	rock\model = LoadMesh(rock\file + ".b3d", belt)
	rock\texture = LoadTexture(rock\file + ".png")
	DeleteFile rock\file + ".b3d"
	DeleteFile rock\file + ".png"
Next

Repeat
	ready = 0
	For rock = Each Rock
		ready = ready + EntityReady(rock\model) + TextureReady(rock\texture)
	Next
	ShowProgress "Loading", ready / (2.0 * ROCK_COUNT)
Until ready = 2 * ROCK_COUNT

For rock = Each Rock
	angle# = angle + 360.0 / ROCK_COUNT
	PositionEntity rock\model, 8 * Cos(angle), 1.5 * Sin(6 * angle), 8 * Sin(angle)
	EntityTexture rock\model, rock\texture
Next
ShowEntity belt
camera = CreateCamera()
PositionEntity camera, 0, 8, -13
PointEntity camera, belt
RotateEntity CreateLight(), 40, -50, 0
AmbientLight 60, 60, 70

While Not KeyHit(KEY_ESCAPE)
	TurnEntity belt, 0, 0.2, 0
	For rock = Each Rock
		TurnEntity rock\model, 0.5, 0.3, 0
	Next
	RenderWorld
	Flip
Wend
End

Function ShowProgress(title$, share#)
	SetBuffer BackBuffer()
	ClsColor 12, 14, 24
	Cls
	For spot = 1 To 8
		angle# = MilliSecs() Mod 1080 / 3 + 30 * spot
		Color 12 * spot, 22 * spot, 30 * spot
		Oval WIDTH / 2 + 40 * Cos(angle) - 6, 220 + 40 * Sin(angle) - 6, 12, 12
	Next
	Text WIDTH / 2, 310, title + ": " + Int(100 * share) + "%", True
	Rect WIDTH / 2 - 200, 350, 400, 16, False
	Rect WIDTH / 2 - 197, 353, 394 * share, 10
	Flip
End Function

; The pictures are compressed on other threads too, while the next is being painted.
Function MakeFiles(prefix$)
	AsyncSaving True
	picture = CreateImage(PICTURE_SIDE, PICTURE_SIDE)
	For number = 1 To ROCK_COUNT
		rock.Rock = New Rock
		rock\file = prefix + number
		PaintCraters picture
		SaveImage picture, rock\file + ".png", 0, "compression=1"
		WriteRock rock\file + ".b3d"
		ShowProgress "Making files", Float(number - SavesPending()) / ROCK_COUNT
	Next
	FreeImage picture
	While SavesPending()
		ShowProgress "Making files", Float(ROCK_COUNT - SavesPending()) / ROCK_COUNT
	Wend
	If SavesFailed() Then RuntimeError "Cannot write to " + SystemProperty("tempdir")
End Function

Function PaintCraters(picture)
	red = Rand(140, 220) : green = Rand(120, 170) : blue = Rand(90, 190)
	SetBuffer ImageBuffer(picture)
	ClsColor red, green, blue
	Cls
	For crater = 1 To 600
		shade# = Rnd(0.6, 1.15)
		size = Rand(10, 60)
		Color red * shade, green * shade, blue * shade
		Oval Rand(PICTURE_SIDE - size), Rand(PICTURE_SIDE), size, 2 * size
	Next
End Function

; A lumpy ball, as a .b3d file without normals.
Function WriteRock(name$)
	file = WriteFile(name)
	If file = 0 Then RuntimeError "Cannot write " + name
	whole = BeginChunk(file, "BB3D") : WriteInt file, 1
	node = BeginChunk(file, "NODE") : WriteByte file, 0
	WriteVector file, 0, 0, 0 : WriteVector file, 1, 1, 1
	WriteFloat file, 1 : WriteVector file, 0, 0, 0
	mesh = BeginChunk(file, "MESH") : WriteInt file, -1

	vertices = BeginChunk(file, "VRTS") : WriteInt file, 0 : WriteInt file, 1 : WriteInt file, 2
	phase# = Rnd(360)
	For ring = 0 To RINGS
		For sector = 0 To SECTORS
			down# = 180.0 * ring / RINGS : round# = 360.0 * (sector Mod SECTORS) / SECTORS
			x# = Sin(down) * Cos(round) : y# = Cos(down) : z# = Sin(down) * Sin(round)
			radius# = 1 + 0.15 * Sin(170 * x + phase) * Cos(200 * y) + 0.08 * Sin(330 * z + phase)
			WriteVector file, radius * x, radius * y, radius * z
			WriteFloat file, Float(sector) / SECTORS : WriteFloat file, Float(ring) / RINGS
		Next
	Next
	EndChunk file, vertices

	triangles = BeginChunk(file, "TRIS") : WriteInt file, -1
	For ring = 0 To RINGS - 1
		For sector = 0 To SECTORS - 1
			above = ring * (SECTORS + 1) + sector : below = above + SECTORS + 1
			WriteInt file, above : WriteInt file, above + 1 : WriteInt file, below
			WriteInt file, below : WriteInt file, above + 1 : WriteInt file, below + 1
		Next
	Next
	EndChunk file, triangles
	EndChunk file, mesh : EndChunk file, node : EndChunk file, whole
	CloseFile file
End Function

Function WriteVector(file, x#, y#, z#)
	WriteFloat file, x : WriteFloat file, y : WriteFloat file, z
End Function

; Returns where the chunk's contents start, for EndChunk to fill in its size.
Function BeginChunk(file, tag$)
	For letter = 1 To 4
		WriteByte file, Asc(Mid(tag, letter, 1))
	Next
	WriteInt file, 0
	Return FilePos(file)
End Function

Function EndChunk(file, start)
	finish = FilePos(file)
	SeekFile file, start - 4
	WriteInt file, finish - start
	SeekFile file, finish
End Function
