; A clockwork solar system. The arrow keys move the camera, and Escape ends the program.

Const KEY_ESCAPE = 1, KEY_UP = 200, KEY_LEFT = 203, KEY_RIGHT = 205, KEY_DOWN = 208
Const FULL_BRIGHT = 1, TWO_SIDED = 16, ADDITIVE = 3

Type Body
	Field arm, globe
	Field speed#
End Type

AppTitle "Orrery"
Graphics3D 960, 540, 0, 2
SetBuffer BackBuffer()
AntiAlias True
SeedRnd 7

stand = CreatePivot()
camera = CreateCamera(stand)
MoveEntity camera, 0, -1.5, -27
CameraZoom camera, 1.25
CameraClsColor camera, 4, 5, 14
RotateEntity stand, 24, 0, 0

AmbientLight 80, 80, 100
LightRange CreateLight(2), 16
CreateSun()
CreateStars(900)
CreateBelt(700, 11.2, 12.8)

CreateBody(0, 4.2, 0.45, 1.9, 200, 190, 170, 150)
earth.Body = CreateBody(0, 6.6, 0.9, 1.1, 95, 70, 140, 235)
CreateBody(earth\globe, 1.8, 0.28, 5, 0, 210, 210, 210)
CreateBody(0, 9.2, 0.7, 0.7, 170, 235, 110, 60)
giant.Body = CreateBody(0, 15.5, 1.6, 0.3, 10, 240, 200, 140)
RotateEntity CreateRing(giant\globe, 1.35, 2.1, 0.45), -12, 0, 18

While Not KeyHit(KEY_ESCAPE)
	For body.Body = Each Body
		TurnEntity body\arm, 0, body\speed, 0
	Next
	TurnEntity stand, KeyDown(KEY_UP) - KeyDown(KEY_DOWN), 0, 0
	TurnEntity stand, 0, KeyDown(KEY_RIGHT) - KeyDown(KEY_LEFT), 0, True

	RenderWorld
	Color 190, 200, 225
	Text 14, 12, "Arrow keys look around. " + TrisRendered() + " triangles."
	Flip
Wend
End

; A globe on an arm that turns about its parent, or about the sun.
Function CreateBody.Body(parent, distance#, size#, speed#, angle#, red, green, blue)
	body.Body = New Body
	body\speed = speed
	body\arm = CreatePivot(parent)
	RotateEntity body\arm, 0, angle, 0
	body\globe = CreateSphere(20, body\arm)
	PositionEntity body\globe, distance, 0, 0
	ScaleEntity body\globe, size, size, size
	EntityTexture body\globe, CreateBands(red, green, blue)
	If parent = 0 Then CreateRing(0, distance - 0.03, distance + 0.03, 0.3)
	Return body
End Function

Function CreateBands(red, green, blue)
	texture = CreateTexture(1, 16, 1 + 32)
	For y = 0 To 15
		shade# = Rnd(0.65, 1)
		WritePixel 0, y, Opaque(red * shade, green * shade, blue * shade), TextureBuffer(texture)
	Next
	Return texture
End Function

Function CreateRing(parent, inner#, outer#, alpha#)
	ring = CreateMesh(parent)
	surface = CreateSurface(ring)
	For angle = 0 To 360 Step 3
		v = AddVertex(surface, inner * Cos(angle), 0, inner * Sin(angle))
		AddVertex surface, outer * Cos(angle), 0, outer * Sin(angle)
		If angle > 0
			AddTriangle surface, v - 2, v, v + 1
			AddTriangle surface, v - 2, v + 1, v - 1
		EndIf
	Next
	EntityFX ring, FULL_BRIGHT + TWO_SIDED
	EntityColor ring, 225, 205, 165
	EntityAlpha ring, alpha
	Return ring
End Function

Function CreateSun()
	sun = CreateSphere(24)
	ScaleEntity sun, 2, 2, 2
	EntityFX sun, FULL_BRIGHT
	EntityColor sun, 255, 215, 120
	glow = CreateSprite()
	ScaleSprite glow, 8, 8
	EntityTexture glow, CreateGlow()
	EntityColor glow, 255, 160, 60
	EntityBlend glow, ADDITIVE
End Function

Function CreateStars(count)
	glow = CreateGlow()
	For i = 1 To count
		star = CreateSprite()
		RotateEntity star, ASin(Rnd(-1, 1)), Rnd(360), 0
		MoveEntity star, 0, 0, Rnd(90, 260)
		EntityTexture star, glow
		EntityBlend star, ADDITIVE
	Next
End Function

Function CreateBelt(count, inner#, outer#)
	belt.Body = New Body
	belt\arm = CreatePivot()
	belt\speed = 0.45
	rock = CreateCube()
	EntityColor rock, 150, 135, 120
	For i = 1 To count
		copy = CopyEntity(rock, belt\arm)
		RotateEntity copy, 0, Rnd(360), 0
		MoveEntity copy, Rnd(inner, outer), Rnd(-0.2, 0.2), 0
		RotateEntity copy, Rnd(360), Rnd(360), 0
		ScaleEntity copy, Rnd(0.02, 0.07), Rnd(0.02, 0.07), Rnd(0.02, 0.07)
	Next
	FreeEntity rock
End Function

; A white spot that fades to black at its rim.
Function CreateGlow()
	texture = CreateTexture(128, 128)
	buffer = TextureBuffer(texture)
	LockBuffer buffer
	For y = 0 To 127
		For x = 0 To 127
			fade# = 1 - Sqr((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 63
			If fade > 0 Then level = 255 * fade ^ 2.5 Else level = 0
			WritePixelFast x, y, Opaque(level, level, level), buffer
		Next
	Next
	UnlockBuffer buffer
	Return texture
End Function

Function Opaque(red, green, blue)
	Return $FF000000 Or red Shl 16 Or green Shl 8 Or blue
End Function
