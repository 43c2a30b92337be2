; What the player asks for in this frame, by keyboard or gamepad.

Global walk_x#, walk_z#, look# ; each from -1 to 1
Global step_x, step_y ; through a menu
Global confirmed, cancelled, wants_pause, wants_flare
Global stick_x, stick_y ; where the stick leaned in the frame before

Function ReadControls()
	walk_x = JoyX() + Held(BB_KEY_RIGHT, BB_KEY_D, BB_GAMEPAD_RIGHT)
	walk_x = walk_x - Held(BB_KEY_LEFT, BB_KEY_A, BB_GAMEPAD_LEFT)
	walk_z = -JoyY() + Held(BB_KEY_UP, BB_KEY_W, BB_GAMEPAD_UP)
	walk_z = walk_z - Held(BB_KEY_DOWN, BB_KEY_S, BB_GAMEPAD_DOWN)
	look = JoyRightX() + KeyDown(BB_KEY_E) - KeyDown(BB_KEY_Q)

	step_x = Hit(BB_KEY_RIGHT, BB_GAMEPAD_RIGHT) - Hit(BB_KEY_LEFT, BB_GAMEPAD_LEFT)
	step_y = Hit(BB_KEY_DOWN, BB_GAMEPAD_DOWN) - Hit(BB_KEY_UP, BB_GAMEPAD_UP)
	If JoyXDir() <> stick_x Then stick_x = JoyXDir() : step_x = step_x + stick_x
	If JoyYDir() <> stick_y Then stick_y = JoyYDir() : step_y = step_y + stick_y

	wants_flare = Hit(BB_KEY_SPACE, BB_GAMEPAD_A)
	confirmed = KeyHit(BB_KEY_RETURN) Or wants_flare
	wants_pause = Hit(BB_KEY_ESCAPE, BB_GAMEPAD_START)
	cancelled = GamepadHit(BB_GAMEPAD_B) Or wants_pause
	If KeyHit(BB_KEY_F11) Then ChangeOption "full screen", 1
End Function

Function Held(key, other_key, button)
	Return KeyDown(key) Or KeyDown(other_key) Or GamepadDown(button)
End Function

Function Hit(key, button)
	Return KeyHit(key) + GamepadHit(button)
End Function

Function ControlsHint$(place$)
	If JoyConnected() Then Return Say(place + " pad", GamepadButtonName(BB_GAMEPAD_A))
	Return Say(place + " keys")
End Function
