; Shades drift around their haunts, chase the keeper, and keep out of lamplight.

Const SHADE_SIGHT# = 10, SHADE_TOUCH# = 1.1, SHADE_SPEED# = 3.9, LAMPLIGHT# = 4.5

Type Shade
	Field entity, haunt, fright# ; seconds for which it still flees
End Type

Function AddShade(haunt)
	Local shade.Shade = New Shade
	shade\haunt = haunt
	shade\entity = CopyEntity(shade_model)
	EntityFX FindChild(shade\entity, "body"), BB_FX_VERTEX_COLORS
	EntityFX FindChild(shade\entity, "glass"), BB_FX_FULLBRIGHT
	EntityColor FindChild(shade\entity, "glass"), 150, 255, 255
	CreateGlow shade\entity, 1.5, 110, 90, 255
End Function

Function ResetShades()
	Local shade.Shade
	For shade = Each Shade
		PlaceAt shade\entity, shade\haunt, 1.3
		PointEntity shade\entity, keeper
		shade\fright = 0
		ShowEntity shade\entity
	Next
End Function

Function BanishShades()
	Local shade.Shade
	For shade = Each Shade
		HideEntity shade\entity
	Next
End Function

Function ScareShades(reach#)
	Local shade.Shade
	For shade = Each Shade
		If Apart(shade\entity, keeper) < reach Then shade\fright = 2.5
	Next
End Function

; Returns whether one of them touches the keeper.
Function UpdateShades()
	Local shade.Shade, touches = False
	For shade = Each Shade
		Local gap# = Apart(shade\entity, keeper)
		shade\fright = shade\fright - elapsed
		If IsInLamplight(shade\entity, LAMPLIGHT) Then shade\fright = Max(shade\fright, 0.7)
		If shade\fright > 0
			Drift shade, keeper, -1.3 * SHADE_SPEED
		ElseIf gap < SHADE_TOUCH
			touches = True
		ElseIf gap < SHADE_SIGHT
			Drift shade, keeper, SHADE_SPEED
		Else
			Drift shade, shade\haunt, 1.2
		EndIf
	Next
	Return touches
End Function

Function Drift(shade.Shade, target, speed#)
	TurnEntity shade\entity, 0, Approach(0, DeltaYaw(shade\entity, target), Abs(speed)), 0
	RotateEntity shade\entity, 0, EntityYaw(shade\entity), 0
	Local hover# = EntityY(target, True) + 1.3 + 0.3 * Sin(170 * clock + 40 * EntityX(shade\haunt))
	MoveEntity shade\entity, 0, Approach(0, hover - EntityY(shade\entity), 3), speed * elapsed
End Function
