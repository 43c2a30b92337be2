; What is drawn over the game: the flame, the lanterns, the way to the goal, and messages.

Global message$, message_ends#

Function Announce(words$, seconds#)
	message = words
	message_ends = clock + seconds
End Function

Function DrawHUD()
	If chill > 0.01
		Ink $30208A, 0.45 * chill
		Bar 0, 0, canvas_width, CANVAS_HEIGHT
	EndIf
	VeilTop 200, 0.4
	DrawGoal

	Ink DUSK, 0.45
	Bar 88, 54, 226, 14
	If flame > 0.25 Then Ink AMBER Else Ink $FF6450, 0.75 + 0.25 * Sin(600 * clock)
	Bar 91, 57, 220 * flame, 8
	DrawFlame 56, 56, 24 + 22 * flame
	Label Minutes(played_seconds), small_font, 90, 90

	Local lantern.Lantern, x# = canvas_width - 216, task$ = "find lanterns"
	For lantern = Each Lantern
		Ink DUSK, 0.5
		Picture flame_image, x, 52, 32, 32
		If IsLit(lantern) Then DrawFlame x, 52, 32 * lantern\brightness
		x = x + 40
	Next
	If goal = door Then task = "find lighthouse"
	Label Say(task), small_font, canvas_width - 42, 90, CREAM, 1, ALIGN_RIGHT

	Local alpha# = Min(message_ends - clock, 1)
	If alpha > 0
		Ink DUSK, 0.45 * alpha
		Bar 0, 650, canvas_width, 44
		Label message, small_font, canvas_width / 2, 672, CREAM, alpha, ALIGN_CENTRE
	EndIf
End Function

; A marker hangs over the goal. If that is out of view, it points there from the screen's edge.
Function DrawGoal()
	Local x#, y#, turn# = DeltaYaw(camera, goal)
	CameraProject camera, EntityX(goal, True), EntityY(goal, True) + 3.5, EntityZ(goal, True)
	If Abs(turn) < 33
		x = ProjectedX() / unit
		y = Clamp(ProjectedY() / unit, 130, 600) + 4 * Sin(240 * clock)
		SetRotation 180
	Else
		x = canvas_width / 2 - Sgn(turn) * (canvas_width / 2 - 50)
		y = 150 + 2.6 * Abs(turn)
		SetRotation -Sgn(turn) * Max(Abs(turn), 90)
	EndIf
	Ink CREAM, 0.9
	Picture flame_image, x, y, 30, 26
	SetRotation 0
	If kindled > 0
		Ink DUSK, 0.5
		Bar x - 42, y - 34, 84, 10
		Ink AMBER
		Bar x - 40, y - 32, 80 * kindled, 6
	EndIf
End Function
