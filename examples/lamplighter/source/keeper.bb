; The keeper, her lamp, and the camera that follows her.

Const RUN_SPEED# = 4.8, STRIDE# = 1.35

Global lamp_glass, lamp_halo, lamp_light
Global walked#, view_yaw#

Function BuildKeeper()
	EntityParent keeper, 0
	EntityFX FindChild(keeper, "body"), BB_FX_VERTEX_COLORS
	lamp_glass = FindChild(keeper, "glass")
	lamp_halo = CreateGlow(lamp_glass, 1, 255, 165, 70)
	lamp_light = CreateLight(BB_LIGHT_POINT, lamp_glass)
	LightColor lamp_light, 255, 150, 50
	LightReach lamp_light, 7
End Function

Function PlayClip(name$)
	Local clip = FindAnimSeq(keeper, name)
	If AnimSeq(keeper) <> clip Then Animate keeper, BB_ANIM_LOOP, 1, clip, 8
End Function

Function SetLamp(brightness#)
	Shine lamp_glass, Min(3 * brightness, 1)
	ScaleSprite lamp_halo, brightness, brightness
	LightRange lamp_light, 0.01 + 0.9 * brightness
End Function

; Returns whether the player is steering.
Function Walk()
	view_yaw = view_yaw - 110 * look * elapsed
	Local push# = Min(Sqr(walk_x * walk_x + walk_z * walk_z), 1)
	If push = 0 Then Return False

	Local heading# = view_yaw + VectorYaw(walk_x, 0, walk_z)
	Local length# = RUN_SPEED * push * elapsed
	Local dx# = -Sin(heading) * length, dz# = Cos(heading) * length
	Face heading
	; Where the way is barred, she slides along the edge.
	If Not StepBy(dx, dz)
		If Not StepBy(dx, 0) Then StepBy 0, dz
	EndIf

	walked = walked + length
	If walked > STRIDE
		walked = walked - STRIDE
		ChannelPitch PlaySound(step_sound), Rand(18000, 26000)
	EndIf
	Return True
End Function

Function Face(heading#)
	Local turn# = heading - EntityYaw(keeper)
	TurnEntity keeper, 0, Approach(0, ATan2(Sin(turn), Cos(turn)), 12), 0
End Function

Function StepBy(dx#, dz#)
	Local x# = EntityX(keeper) + dx, z# = EntityZ(keeper) + dz
	Local obstacle.Obstacle
	For obstacle = Each Obstacle
		Local away_x# = x - EntityX(obstacle\entity), away_z# = z - EntityZ(obstacle\entity)
		Local gap# = Sqr(away_x * away_x + away_z * away_z)
		If gap < obstacle\radius
			x = x + away_x * (obstacle\radius / gap - 1)
			z = z + away_z * (obstacle\radius / gap - 1)
		EndIf
	Next
	If Not IsWalkable(x, z) Then Return False
	PositionEntity keeper, x, PickedY(), z
	Return True
End Function

Function AimCamera()
	Select screen
		Case SCREEN_TITLE, SCREEN_OPTIONS : Follow 3 + 2 * Sin(9 * clock), 7, 2.4, 4, -1.5
		Case SCREEN_WON : Follow 35, 19, 4.5, -3, -6
		Default : Follow view_yaw, 8, 4, 12, 0
	End Select
End Function

; Glides to a place behind and above the keeper.
Function Follow(yaw#, behind#, above#, pitch#, aside#)
	Local x# = EntityX(keeper) + behind * Sin(yaw) + aside * Cos(yaw)
	Local z# = EntityZ(keeper) - behind * Cos(yaw) + aside * Sin(yaw)
	Local y# = EntityY(keeper) + above
	If LinePick(x, 20, z, 0, -20, 0) Then y = Max(y, PickedY() + 1.5)

	Local share# = Approach(0, 1, 5), turn# = yaw - EntityYaw(camera)
	If EntityY(camera) = 0 Then share = 1 ; it has not been placed yet
	x = x - EntityX(camera) : y = y - EntityY(camera) : z = z - EntityZ(camera)
	TranslateEntity camera, share * x, share * y, share * z
	pitch = EntityPitch(camera) + share * (pitch - EntityPitch(camera))
	RotateEntity camera, pitch, EntityYaw(camera) + share * ATan2(Sin(turn), Cos(turn)), 0
End Function
