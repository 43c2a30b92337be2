; The island under its evening sky, and how it is drawn.

Const SUN_BEARING# = -24 ; where the sky's picture has its glow
Const FIREFLY_COUNT = 70
Const MIRROR_WIDTH = 1024, MIRROR_HEIGHT = 512

; The keeper walks around it.
Type Obstacle
	Field entity, radius#, is_tree
End Type

Type Firefly
	Field sprite, x#, y#, z#, phase#
End Type

Global camera, mirror_camera, sun, meadow
Global sea_shader, wind_shader, vignette_shader

Function BuildWorld()
	EntityParent island, 0
	wind_shader = LoadShader("shaders/wind.wgsl")
	ShaderReach wind_shader, 0.3
	vignette_shader = LoadShader("shaders/vignette.wgsl")
	camera = CreateView()
	BuildLight
	BuildSky
	BuildSea
	BuildKeeper

	Local i
	For i = 1 To CountChildren(island)
		Furnish GetChild(island, i)
	Next
	BuildBeacon
	BuildFireflies
End Function

; The level says by the names of its parts what each is.
Function Furnish(part)
	EntityFX part, BB_FX_VERTEX_COLORS
	Select EntityName(part)
		Case "ground"
			EntityTexture part, ground_texture
			EntityPickMode part, BB_PICK_POLYGON
		Case "meadow"
			meadow = part
			EntityFX part, BB_FX_VERTEX_COLORS + BB_FX_TWO_SIDED
			EntityShadows part, False, True
			EntityShader part, wind_shader
		Case "tree"
			EntityShader part, wind_shader
			AddObstacle part, 0.6, True
		Case "building" : AddObstacle part, 2.5
		Case "windows" : Shine part, 1
		Case "lantern" : AddLantern part
		Case "shade" : AddShade part
	End Select
End Function

Function AddObstacle(entity, radius#, is_tree = False)
	Local obstacle.Obstacle = New Obstacle
	obstacle\entity = entity
	obstacle\radius = radius
	obstacle\is_tree = is_tree
End Function

Function CreateView()
	Local view = CreateCamera()
	CameraRange view, 0.3, 900
	CameraZoom view, 1.35
	CameraFogMode view, 1
	CameraFogRange view, 15, 220
	CameraFogColor view, 190, 125, 150
	Return view
End Function

Function BuildLight()
	AmbientLight 62, 66, 112
	sun = CreateLight()
	RotateEntity sun, 21, 180 - SUN_BEARING + 42, 0
	LightColor sun, 430, 240, 105
	LightShadowRange sun, 70
	Local sky_light = CreateLight()
	RotateEntity sky_light, 42, 10, 0
	LightColor sky_light, 62, 58, 80
End Function

; The shader needs only the direction of each pixel, so any shape that covers the horizon will do.
Function BuildSky()
	Local sky = CreateCone(8, False)
	FitMesh sky, -700, -1, -700, 1400, 700, 1400
	FlipMesh sky
	EntityFX sky, BB_FX_FULLBRIGHT + BB_FX_NO_FOG
	Local sky_shader = LoadShader("shaders/sky.wgsl")
	SetShaderTexture sky_shader, "panorama", sky_texture
	SetShaderVector sky_shader, "to_sun", Sin(SUN_BEARING), 0.05, Cos(SUN_BEARING)
	EntityShader sky, sky_shader
End Function

; A second camera looks up from below the water, and the sea's shader reflects its picture.
Function BuildSea()
	Local flags = BB_TEXTURE_COLOR + BB_TEXTURE_CLAMP_U + BB_TEXTURE_CLAMP_V
	Local mirror = CreateTexture(MIRROR_WIDTH, MIRROR_HEIGHT, flags + BB_TEXTURE_RENDER_TARGET)
	mirror_camera = CreateView()
	SetCameraBuffer mirror_camera, TextureBuffer(mirror)
	SetCameraClipPlane mirror_camera, 0, 0, 1, 0, 0
	SetCameraClipPlaneEnabled mirror_camera, 0, True
	CameraClsColor mirror_camera, 240, 160, 110
	HideEntity mirror_camera

	Local sea = CreatePlane()
	EntityFX sea, BB_FX_FULLBRIGHT + BB_FX_NO_FOG
	sea_shader = LoadShader("shaders/sea.wgsl")
	SetShaderTexture sea_shader, "mirror", mirror
	SetShaderTexture sea_shader, "ripples", ripples_texture
	SetShaderTexture sea_shader, "depths", depths_texture
	SetShaderVector sea_shader, "to_sun", Sin(SUN_BEARING), 0.05, Cos(SUN_BEARING)
	EntityShader sea, sea_shader
End Function

Function BuildFireflies()
	Local count
	While count < FIREFLY_COUNT
		Local x# = Rnd(-25, 35), z# = Rnd(-30, 35)
		If IsWalkable(x, z)
			Local fly.Firefly = New Firefly
			fly\sprite = CreateGlow(0, 0.14, 600, 520, 200)
			fly\x = x : fly\y = PickedY() + Rnd(0.6, 2.2) : fly\z = z
			fly\phase = Rnd(360)
			count = count + 1
		EndIf
	Wend
End Function

Function CreateGlow(parent, size#, red, green, blue)
	Local sprite = CreateSprite(parent)
	EntityTexture sprite, glow_texture
	EntityBlend sprite, BB_BLEND_ADD
	EntityFX sprite, BB_FX_FULLBRIGHT + BB_FX_NO_FOG
	EntityColor sprite, red, green, blue
	ScaleSprite sprite, size, size
	Return sprite
End Function

; Makes glass look dark at 0, and lit from within at 1. Under HDR, 255 is not the limit.
Function Shine(glass, brightness#)
	EntityFX glass, BB_FX_FULLBRIGHT
	EntityColor glass, 70 + 530 * brightness, 75 + 265 * brightness, 115 + 15 * brightness
End Function

; If so, PickedY is the height of the ground there.
Function IsWalkable(x#, z#)
	If LinePick(x, 20, z, 0, -20, 0) = 0 Then Return False
	Return PickedY() > 0.05 And PickedNY() > 0.68
End Function

Function ApplyQuality()
	Local is_rich = quality > QUALITY_LOW, lighting = BB_LIGHTING_VERTEX
	If is_rich Then lighting = BB_LIGHTING_PIXEL
	EntityLighting island, lighting
	EntityLighting keeper, lighting
	LightShadows sun, is_rich, 1024 Shl quality
	AntiAlias quality = QUALITY_HIGH
	CameraHDR camera, is_rich
	CameraBloom camera, 0.35 * is_rich, 0.9
	CameraShader camera, 0
	If is_rich Then CameraShader camera, vignette_shader
	If is_rich Then ShowEntity meadow Else HideEntity meadow
	SetShaderFloat sea_shader, "has_mirror", quality = QUALITY_HIGH
End Function

Function UpdateScenery()
	SetShaderFloat sea_shader, "time", clock
	SetShaderFloat wind_shader, "time", clock

	Local fly.Firefly
	For fly = Each Firefly
		Local turn# = fly\phase + 25 * clock
		PositionEntity fly\sprite, fly\x + Sin(turn), fly\y + 0.3 * Sin(2.3 * turn), fly\z + Cos(turn)
		EntityAlpha fly\sprite, 0.6 + 0.4 * Sin(5 * turn)
	Next

	Local obstacle.Obstacle
	For obstacle = Each Obstacle
		If obstacle\is_tree Then ClearTheView obstacle\entity
	Next
End Function

; A tree fades if it is near the camera, or about on the way from there to the keeper.
Function ClearTheView(tree)
	Local detour# = Apart(camera, tree) + Apart(tree, keeper) - Apart(camera, keeper)
	Local alpha# = Min(Apart(camera, tree) - 3.5, Max(2 * detour - 1.2, 0.25))
	EntityAlpha tree, Clamp(alpha, 0, 1)
End Function

Function RenderScene()
	If quality = QUALITY_HIGH
		PositionEntity mirror_camera, EntityX(camera), -EntityY(camera), EntityZ(camera)
		RotateEntity mirror_camera, -EntityPitch(camera), EntityYaw(camera), 0
		SetShaderVector sea_shader, "screen", GraphicsWidth(), GraphicsHeight()
		RenderCamera mirror_camera
	EndIf
	RenderWorld
End Function
