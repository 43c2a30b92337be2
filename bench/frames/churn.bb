; Makes and frees an entity, a texture, an image and a string in each of as many frames as the
; command line says. Prints the resident pages after each tenth of them.

frames = CommandLine()
Graphics3D 16, 16, 0, 2
CreateCamera()
For frame = 1 To frames
	cube = CreateCube()
	MoveEntity cube, 0, 0, 5
	NameEntity cube, String(frame, 200)
	texture = CreateTexture(8, 8)
	EntityTexture cube, texture
	image = CreateImage(32, 32)
	RenderWorld
	DrawImage image, 0, 0
	Flip
	FreeEntity cube
	FreeTexture texture
	FreeImage image
	If frame Mod (frames / 10) = 0 Then Print ResidentPages()
Next

Function ResidentPages()
	file = ReadFile("/proc/self/statm")
	fields$ = ReadLine(file)
	CloseFile file
	Return Mid(fields, Instr(fields, " ") + 1)
End Function
