; The left stick steers, the right trigger speeds up, and the lower button makes the gamepad rumble.

Const KEY_ESCAPE = 1, PAD_A = 1, PAD_START = 8

AppTitle "Gamepad"
Graphics 640, 400, 0, 2
SetBuffer BackBuffer()
JoyDeadZone 0.2

x# = 320 : y# = 200
Repeat
	speed# = 2 + 6 * JoyRightTrigger()
	x = x + JoyX() * speed
	y = y + JoyY() * speed
	If GamepadHit(PAD_A) Then JoyVibrate 0, 0.8, 0.3, 200

	Cls
	Color 255, 170, 40
	Oval x - 20, y - 20, 40, 40
	Color 255, 255, 255
	Line x, y, x + JoyRightX() * 60, y + JoyRightY() * 60
	If JoyConnected()
		Text 16, 12, JoyName() + ": press " + GamepadButtonName(PAD_A) + " to rumble."
	Else
		Text 16, 12, "Plug in a gamepad."
	EndIf
	Flip
Until GamepadHit(PAD_START) Or KeyHit(KEY_ESCAPE)
