; Other threads read the models and decode the textures, while this one draws the loading screen.

Const LOAD_COUNT = 9

Global stage ; a hidden pivot above all that is loading
Global island, keeper, lantern_model, shade_model
Global ground_texture, sky_texture, ripples_texture, depths_texture, glow_texture

Function LoadModels()
	Local clamped = BB_TEXTURE_COLOR + BB_TEXTURE_CLAMP_U + BB_TEXTURE_CLAMP_V
	stage = CreatePivot()
	HideEntity stage
	AsyncLoading True
	island = LoadModel("media/island.glb", stage)
	keeper = LoadModel("media/keeper.glb", stage)
	lantern_model = LoadModel("media/lantern.glb", stage)
	shade_model = LoadModel("media/shade.glb", stage)
	ground_texture = LoadTexture("media/ground.dds")
	sky_texture = LoadTexture("media/sky.png", BB_TEXTURE_COLOR + BB_TEXTURE_CLAMP_V)
	ripples_texture = LoadTexture("media/ripples.png")
	depths_texture = LoadTexture("media/depths.png", clamped)
	glow_texture = LoadTexture("media/glow.png", clamped + BB_TEXTURE_ALPHA)

	; A script needs a known number of frames. What is not ready then is waited for when it is used.
	Repeat
		Local ready = CountReady()
		DrawLoading Float(ready) / LOAD_COUNT
	Until ready = LOAD_COUNT Or is_scripted
End Function

Function CountReady()
	Local ready = EntityReady(island) + EntityReady(keeper)
	ready = ready + EntityReady(lantern_model) + EntityReady(shade_model)
	ready = ready + TextureReady(ground_texture) + TextureReady(sky_texture)
	ready = ready + TextureReady(ripples_texture) + TextureReady(depths_texture)
	Return ready + TextureReady(glow_texture)
End Function

Function DrawLoading(share#)
	Local middle# = canvas_width / 2
	clock = clock + 1.0 / 60
	ClsColor 20, 18, 46
	Cls
	DrawFlame middle, 300, 90
	Label Say("loading"), small_font, middle, 410, CREAM, 1, ALIGN_CENTRE
	Ink CREAM, 0.2
	Bar middle - 150, 450, 300, 4
	Ink AMBER
	Bar middle - 150, 450, 300 * share, 4
	Flip
End Function
