; Walks through a Quake 3 level:  blitzc examples/walk.bb -- /path/to/maps/level.bsp
;
; Mouse: look.  W, A, S, D or the arrows: walk.  Space: jump.  L: lightmaps on and off.  Escape: quit.

Const KEY_ESCAPE = 1, KEY_W = 17, KEY_A = 30, KEY_S = 31, KEY_D = 32, KEY_L = 38, KEY_SPACE = 57
Const KEY_UP = 200, KEY_LEFT = 203, KEY_RIGHT = 205, KEY_DOWN = 208
Const TYPE_PLAYER = 1, TYPE_LEVEL = 2

; Quake's own measures, in its units and seconds.
Const SPEED# = 320, JUMP_SPEED# = 270, GRAVITY# = 800, STEP_HEIGHT# = 18
Const BODY_RADIUS# = 15, HIP_HEIGHT# = 36, EYE_HEIGHT# = 50

Global start_x#, start_y#, start_z#, start_yaw#

path$ = Replace(Trim(CommandLine()), Chr(34), "")
If path = "" Then RuntimeError "Name a .bsp file on the command line."
If FileType(path) <> 1 Then RuntimeError "There is no file " + path + " as seen from " + CurrentDir()

Graphics3D 960, 600, 0, 2
AppTitle path
SetBuffer BackBuffer()
level = LoadBSP(path, 0.5)
If level = 0 Then RuntimeError path + " is not a Quake 3 level."
EntityType level, TYPE_LEVEL
EntityPickMode level, 2
FindStart path

; The body is a ball that floats at hip height, so that it clears stairs.
player = CreatePivot()
EntityRadius player, BODY_RADIUS
EntityType player, TYPE_PLAYER
Collisions TYPE_PLAYER, TYPE_LEVEL, 2, 2
Respawn player

camera = CreateCamera(player)
PositionEntity camera, 0, EYE_HEIGHT - HIP_HEIGHT, 0
CameraRange camera, 0.5, 16000
CameraClsColor camera, 70, 100, 160

HidePointer
MoveMouse GraphicsWidth() / 2, GraphicsHeight() / 2
lightmaps = True
last_time = MilliSecs()

While Not KeyHit(KEY_ESCAPE)
	now = MilliSecs()
	seconds# = Clamp((now - last_time) / 1000.0, 0, 0.05)
	last_time = now

	TurnEntity player, 0, -MouseXSpeed() * 0.15, 0
	pitch# = Clamp(pitch + MouseYSpeed() * 0.15, -89, 89)
	RotateEntity camera, pitch, 0, 0
	MoveMouse GraphicsWidth() / 2, GraphicsHeight() / 2

	If KeyHit(KEY_L) Then
		lightmaps = Not lightmaps
		BSPLighting level, lightmaps
	EndIf

	; On the ground, the hips ease to their height; in the air they fall.
	rise# = rise - GRAVITY * seconds
	If rise <= 0 And LinePick(EntityX(player), EntityY(player), EntityZ(player), 0, -HIP_HEIGHT - STEP_HEIGHT, 0, 4) <> 0 Then
		rise = 0
		TranslateEntity player, 0, (PickedY() + HIP_HEIGHT - EntityY(player)) * seconds * 15, 0
		If KeyDown(KEY_SPACE) Then rise = JUMP_SPEED
	EndIf

	across = (KeyDown(KEY_D) Or KeyDown(KEY_RIGHT)) - (KeyDown(KEY_A) Or KeyDown(KEY_LEFT))
	ahead = (KeyDown(KEY_W) Or KeyDown(KEY_UP)) - (KeyDown(KEY_S) Or KeyDown(KEY_DOWN))
	MoveEntity player, across * SPEED * seconds, rise * seconds, ahead * SPEED * seconds
	UpdateWorld

	If rise < -3000 Then Respawn player : rise = 0

	RenderWorld
	Flip
Wend
End

Function Clamp#(value#, low#, high#)
	If value < low Then Return low
	If value > high Then Return high
	Return value
End Function

Function Respawn(player)
	PositionEntity player, start_x, start_y + HIP_HEIGHT - 24, start_z
	RotateEntity player, 0, start_yaw, 0
	ResetEntity player
End Function

; Finds the first spawn point in the level's list of entities, which is text:
; { "classname" "info_player_deathmatch"  "origin" "224 1696 192"  "angle" "225" }
Function FindStart(path$)
	file = ReadFile(path)
	SeekFile file, 8
	text_start = ReadInt(file)
	text_end = text_start + ReadInt(file)
	SeekFile file, text_start
	While FilePos(file) < text_end And (Not found)
		row$ = ReadLine(file)
		If row = "}" Then
			found = Instr(entity$, "info_player_deathmatch") Or Instr(entity, "info_player_start")
			If Not found Then entity = ""
		Else
			entity = entity + row
		EndIf
	Wend
	CloseFile file

	; Quake's axes run forward, left and up.
	start_z = Number(entity, "origin", 1)
	start_x = -Number(entity, "origin", 2)
	start_y = Number(entity, "origin", 3)
	start_yaw = Number(entity, "angle", 1)
End Function

; Returns the nth number of a key's value, or 0 if there is no such key.
Function Number#(entity$, key$, n)
	label$ = Chr(34) + key + Chr(34) + " " + Chr(34)
	at = Instr(entity, label)
	If at = 0 Then Return 0
	value$ = Mid(entity, at + Len(label))
	For i = 2 To n
		value = Trim(Mid(value, Instr(value, " ") + 1))
	Next
	Return Float(value)
End Function
