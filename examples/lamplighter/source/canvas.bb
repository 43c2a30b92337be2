; Blended 2D drawing on a canvas that is 720 units high, whatever the size of the screen.

Const CANVAS_HEIGHT# = 720
Const CREAM = $FFF3DC, AMBER = $FFC266, DUSK = $14122E
Const ALIGN_LEFT# = 0, ALIGN_CENTRE# = 0.5, ALIGN_RIGHT# = 1
Const PICTURE_SIDE# = 128

Global canvas_width#, unit# ; pixels in a unit
Global title_font, menu_font, small_font
Global glow_image, flame_image, veil_image

Function LoadCanvas()
	title_font = LoadFont("Times New Roman", 104, False, True)
	menu_font = LoadFont("Times New Roman", 36)
	small_font = LoadFont("Times New Roman", 27, False, True)
	AutoMidHandle True
	glow_image = LoadImage("media/glow.png")
	flame_image = LoadImage("media/flame.png")
	veil_image = LoadImage("media/veil.png")
End Function

Function ResetScreen()
	Local rows = Min(CANVAS_HEIGHT, most_rows)
	ResizeGraphics 16 * rows / 9, rows
	FitScreen
End Function

; The screen takes the window's shape, and as many of its pixels as the options allow. In a
; window that is larger than that, the picture is just scaled.
Function FitScreen()
	Local rows = Min(WindowHeight(), most_rows)
	If is_full_screen Or rows = WindowHeight()
		ResizeGraphics Max(WindowWidth() * rows / WindowHeight(), 1), rows
	EndIf
	unit = GraphicsHeight() / CANVAS_HEIGHT
	canvas_width = GraphicsWidth() / unit
End Function

Function Ink(rgb, alpha# = 1, blend = BB_BLEND_ALPHA)
	SetBlend blend
	SetTint rgb Shr 16, (rgb Shr 8) And 255, rgb And 255
	SetAlpha alpha
End Function

Function Picture(image, x#, y#, width#, height#)
	SetScale width * unit / PICTURE_SIDE, height * unit / PICTURE_SIDE
	DrawImage image, x * unit, y * unit
End Function

Function Bar(x#, y#, width#, height#)
	SetScale 1, 1
	Rect x * unit, y * unit, width * unit, Max(height * unit, 1)
End Function

; Darkens the screen from one edge inwards, so that text there can be read.
Function VeilLeft(depth#, alpha#)
	Ink DUSK, alpha
	Picture veil_image, depth / 2 - 8, CANVAS_HEIGHT / 2, depth, 1.1 * CANVAS_HEIGHT
End Function

Function VeilTop(depth#, alpha#)
	Ink DUSK, alpha
	SetRotation 90
	Picture veil_image, canvas_width / 2, depth / 2 - 8, depth, 1.1 * canvas_width
	SetRotation 0
End Function

Function Label(words$, font, x#, y#, rgb = CREAM, alpha# = 1, align# = ALIGN_LEFT)
	SetFont font
	SetScale unit, unit
	Ink DUSK, 0.5 * alpha
	x = x - align * StringWidth(words)
	y = y - FontHeight() / 2
	Text (x + 1) * unit, (y + 2) * unit, words
	Ink rgb, alpha
	Text x * unit, y * unit, words
End Function

Function DrawFlame(x#, y#, size#)
	Local flicker# = 1 + 0.06 * Sin(700 * clock + x) + 0.04 * Sin(1130 * clock)
	Ink $FF8A30, 0.9, BB_BLEND_ADD
	Picture glow_image, x, y + 0.1 * size, 3.2 * size * flicker, 3.2 * size * flicker
	Ink AMBER
	Picture flame_image, x, y, size, size * flicker
	Ink CREAM
	Picture flame_image, x, y + 0.18 * size, 0.5 * size, 0.5 * size * flicker
End Function
