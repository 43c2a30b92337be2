; A window that the player may resize. F11 fills the screen, and F10 takes the border away.

Const KEY_ESCAPE = 1, KEY_F10 = 68, KEY_F11 = 87
Const FULL_SCREEN = 1, RESIZABLE = 3, BORDERLESS = 4

AppTitle "Window"
Graphics3D 640, 400, 0, RESIZABLE
SetFont LoadFont("Arial", 20)

camera = CreateCamera()
CameraClsColor camera, 30, 50, 90
MoveEntity camera, 0, 0, -5
RotateEntity CreateLight(), 40, 30, 0
cube = CreateCube()
EntityColor cube, 255, 170, 40

While Not KeyHit(KEY_ESCAPE)
	If KeyHit(KEY_F11) Then Toggle FULL_SCREEN
	If KeyHit(KEY_F10) Then Toggle BORDERLESS
	; Without this line the picture would keep its size, and be scaled to the window.
	ResizeGraphics WindowWidth(), WindowHeight()

	If InFocus() Then TurnEntity cube, 0.4, 0.7, 0
	RenderWorld
	Text 16, 12, GraphicsWidth() + " x " + GraphicsHeight() + " on " + DisplayName(GetWindowDisplay())
	Text 16, GraphicsHeight() - 32, "F11: full screen    F10: borderless"
	Flip
Wend

Function Toggle(mode)
	If GetWindowMode() = mode Then SetWindowMode RESIZABLE Else SetWindowMode mode
End Function
