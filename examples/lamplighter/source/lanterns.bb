; The lanterns, and the lighthouse's beacon.

Const ALL_LANTERNS = %11111

Type Lantern
	Field entity, glass, halo, light, bit, brightness#
End Type

Global lit_lanterns ; a bit for each
Global is_beacon_lit, beacon_brightness#
Global beacon_glass, beacon_halo, beams, beam_shader, door

Function AddLantern(place)
	Local previous.Lantern = Last Lantern
	Local lantern.Lantern = New Lantern
	If previous = Null Then lantern\bit = 1 Else lantern\bit = 2 * previous\bit
	lantern\entity = CopyEntity(lantern_model, place)
	EntityFX FindChild(lantern\entity, "body"), BB_FX_VERTEX_COLORS
	lantern\glass = FindChild(lantern\entity, "glass")
	lantern\halo = CreateGlow(lantern\entity, 1.7, 380, 220, 80)
	PositionEntity lantern\halo, 0, 2.25, 0
	lantern\light = CreateLight(BB_LIGHT_POINT, lantern\halo)
	LightRange lantern\light, 2.1
	LightReach lantern\light, 9
	AddObstacle place, 0.6
End Function

Function BuildBeacon()
	door = FindChild(island, "door")
	beacon_glass = FindChild(island, "beacon")
	beams = CreatePivot()
	PlaceAt beams, beacon_glass, 9.5
	beacon_halo = CreateGlow(beams, 7, 420, 320, 170)
	beam_shader = LoadShader("shaders/beam.wgsl")

	Local side
	For side = 0 To 1
		Local beam = CreateCylinder(64, False, beams)
		RotateEntity beam, 90, 180 * side, 0
		EntityFX beam, BB_FX_FULLBRIGHT + BB_FX_NO_FOG
		EntityBlend beam, BB_BLEND_ADD
		EntityShader beam, beam_shader
		Widen GetSurface(beam, 1)
	Next
End Function

; Stretches a cylinder into a beam that widens from the lamp.
Function Widen(surface)
	Local i
	For i = 0 To CountVertices(surface) - 1
		Local along# = (VertexY(surface, i) + 1) / 2
		Local radius# = 0.6 + 4.5 * along
		VertexCoords surface, i, radius * VertexX(surface, i), 50 * along, radius * VertexZ(surface, i)
	Next
End Function

Function IsLit(lantern.Lantern)
	Return (lit_lanterns And lantern\bit) <> 0
End Function

Function NearestLantern.Lantern(entity, lit)
	Local lantern.Lantern, nearest.Lantern, least# = 1000
	For lantern = Each Lantern
		If IsLit(lantern) = lit And Apart(lantern\entity, entity) < least
			nearest = lantern
			least = Apart(lantern\entity, entity)
		EndIf
	Next
	Return nearest
End Function

Function IsInLamplight(entity, reach#)
	Local lantern.Lantern = NearestLantern(entity, True)
	If lantern = Null Then Return False
	Return Apart(lantern\entity, entity) < reach
End Function

Function UpdateLanterns()
	Local lantern.Lantern
	For lantern = Each Lantern
		lantern\brightness = Approach(lantern\brightness, IsLit(lantern), 5)
		Local glow# = lantern\brightness * (0.95 + 0.05 * Sin(610 * clock + 50 * lantern\bit))
		Shine lantern\glass, lantern\brightness
		EntityAlpha lantern\halo, glow
		LightColor lantern\light, 255 * glow, 140 * glow, 40 * glow
	Next

	beacon_brightness = Approach(beacon_brightness, is_beacon_lit, 3)
	Shine beacon_glass, beacon_brightness
	EntityAlpha beacon_halo, beacon_brightness
	SetShaderFloat beam_shader, "brightness", beacon_brightness
	RotateEntity beams, 0, 95 + 16 * clock, 0
	If beacon_brightness > 0.01 Then ShowEntity beams Else HideEntity beams
End Function
