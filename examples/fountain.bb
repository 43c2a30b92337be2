; A fountain of glowing stars behind a pane of glass, drawn with blending, tint, rotation and scale.
;
; Escape: quit.

Const KEY_ESCAPE = 1
Const WIDTH = 800, HEIGHT = 600
Const BLEND_ALPHA = 1, BLEND_ADD = 3
Const LIFE = 120 ; frames

Type Star
	Field x#, y#, speed_x#, speed_y#, spin#, age
End Type

Graphics WIDTH, HEIGHT, 0, 2
AppTitle "Fountain"
SetBuffer BackBuffer()
SetFont LoadFont("Arial", 32)
ClsColor 10, 15, 40
Global picture = MakeStar(48)

While Not KeyHit(KEY_ESCAPE)
	For i = 1 To 6
		s.Star = New Star
		s\x = WIDTH / 2 : s\y = HEIGHT
		s\speed_x = Rnd(-3, 3) : s\speed_y = Rnd(-14, -9) : s\spin = Rnd(-6, 6)
	Next
	Cls
	DrawStars
	DrawPane "Fountain"
	Flip
Wend
End

; Light adds up, so the stars glow where they crowd.
Function DrawStars()
	SetBlend BLEND_ADD
	For s.Star = Each Star
		s\x = s\x + s\speed_x : s\y = s\y + s\speed_y : s\speed_y = s\speed_y + 0.2
		s\age = s\age + 1
		spent# = Float(s\age) / LIFE
		SetAlpha 1 - spent
		SetTint 255, 200 - 150 * spent, 60 + 195 * spent
		SetRotation s\age * s\spin
		SetScale 0.3 + spent, 0.3 + spent
		DrawImage picture, s\x, s\y
		If s\age = LIFE Then Delete s
	Next
	SetTint 255, 255, 255 : SetRotation 0 : SetScale 1, 1
End Function

Function DrawPane(title$)
	SetBlend BLEND_ALPHA
	SetAlpha 0.5 : Color 40, 90, 160
	Rect 250, 260, 300, 80
	SetAlpha 1 : Color 255, 255, 255
	Text 400, 300, title, True, True
End Function

; A white star with soft edges. A game would load a PNG that has alpha.
Function MakeStar(side)
	image = CreateAlphaImage(side, side)
	For y = 0 To side - 1 : For x = 0 To side - 1
		across# = (2.0 * x + 1) / side - 1 : down# = (2.0 * y + 1) / side - 1
		reach# = 0.7 + 0.3 * Cos(5 * ATan2(down, across))
		alpha = 255 * (1 - Sqr(across * across + down * down) / reach)
		If alpha > 0 Then WritePixel x, y, alpha Shl 24 Or $FFFFFF, ImageBuffer(image)
	Next : Next
	MidHandle image
	Return image
End Function
