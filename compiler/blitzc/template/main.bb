; Steer the ball with the arrow keys, and collect the coins. F11 fills the screen.

Const KEY_ESCAPE = 1, KEY_F11 = 87
Const KEY_UP = 200, KEY_LEFT = 203, KEY_RIGHT = 205, KEY_DOWN = 208
Const COINS = 8, SPEED# = 9 ; units a second

Type Coin
	Field entity
End Type

Global score

AppTitle "{title}"
Graphics3D 960, 540, 0, 2
SetBuffer BackBuffer()
SetFont LoadFont("Arial", 28, True)
SetBlend 1 ; smooth text, and images with their own alpha

camera = CreateCamera()
CameraClsColor camera, 120, 170, 230
PositionEntity camera, 0, 7, -11
RotateEntity camera, 28, 0, 0
RotateEntity CreateLight(), 60, 30, 0
EntityColor CreatePlane(), 50, 120, 70

ball = CreateSphere(24)
PositionEntity ball, 0, 1, 0
EntityColor ball, 220, 60, 50

earlier = MilliSecs()
While Not KeyHit(KEY_ESCAPE)
	now = MilliSecs()
	seconds# = (now - earlier) / 1000.0
	earlier = now

	If KeyHit(KEY_F11) Then SetWindowMode 3 - GetWindowMode() ; 1 is the full screen, and 2 a window

	across = KeyDown(KEY_RIGHT) - KeyDown(KEY_LEFT)
	ahead = KeyDown(KEY_UP) - KeyDown(KEY_DOWN)
	MoveEntity ball, across * SPEED * seconds, 0, ahead * SPEED * seconds
	If First Coin = Null Then PlaceCoins
	UpdateCoins ball, seconds

	RenderWorld
	Text 20, 16, "Coins: " + score
	Flip
Wend

Function PlaceCoins()
	For i = 1 To COINS
		c.Coin = New Coin
		c\entity = CreateCylinder(24)
		ScaleMesh c\entity, 0.6, 0.1, 0.6
		RotateMesh c\entity, 90, 0, 0
		PositionEntity c\entity, 5 * Cos(i * 360 / COINS), 1, 5 * Sin(i * 360 / COINS)
		EntityColor c\entity, 255, 210, 60
	Next
End Function

Function UpdateCoins(ball, seconds#)
	For c.Coin = Each Coin
		TurnEntity c\entity, 0, 180 * seconds, 0
		If EntityDistance(c\entity, ball) < 1.5
			FreeEntity c\entity
			Delete c
			score = score + 1
		EndIf
	Next
End Function
