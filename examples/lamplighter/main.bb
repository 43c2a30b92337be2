; Lamplighter: light the island's five lanterns and then its lighthouse, before your own flame dies.

Include "<all.bb>"
Include "source/saves.bb"
Include "source/language.bb"
Include "source/controls.bb"
Include "source/sound.bb"
Include "source/canvas.bb"
Include "source/loading.bb"
Include "source/world.bb"
Include "source/lanterns.bb"
Include "source/shades.bb"
Include "source/keeper.bb"
Include "source/play.bb"
Include "source/hud.bb"
Include "source/menus.bb"

Const SCREEN_TITLE = 0, SCREEN_OPTIONS = 1, SCREEN_PLAY = 2, SCREEN_PAUSE = 3
Const SCREEN_WON = 4, SCREEN_LOST = 5, SCREEN_CLOSED = 6
Const LONGEST_STEP# = 0.1

Global screen = SCREEN_TITLE
Global clock#, elapsed# ; seconds since the start, and since the frame before
Global last_millisecs

; A script of keys counts frames, so a scripted game takes equal steps and is the same every time.
Global is_scripted = GetEnv("BLITZLLVM_KEYS") <> ""

; All the work is in functions, so that --watch can apply an edit while the game runs.
Start
While screen <> SCREEN_CLOSED
	Frame
Wend
End

Function Start()
	If FileType("media") = 0 Then RuntimeError "Run 'python make_media' in the game's folder first."
	AppTitle "Lamplighter"
	AppIcon "media/icon.png"
	Graphics3D 1280, 720, 0, BB_GRAPHICS_SCALED
	SetBuffer BackBuffer()
	JoyDeadZone 0.2
	LoadSaves
	LoadLanguage
	ResetScreen
	LoadCanvas
	StartSound
	LoadModels
	BuildWorld
	ApplyQuality
	ShowTitle
End Function

Function Frame()
	Local now = MilliSecs()
	elapsed = Min((now - last_millisecs) / 1000.0, LONGEST_STEP)
	If is_scripted Then elapsed = LONGEST_STEP
	last_millisecs = now
	clock = clock + elapsed

	ReadControls
	If screen = SCREEN_PLAY Then UpdatePlay Else UpdateMenu
	AimCamera
	UpdateLanterns
	UpdateScenery
	UpdateWorld 60 * elapsed

	FitScreen
	RenderScene
	If screen = SCREEN_PLAY Then DrawHUD Else DrawMenu
	Flip
End Function

; Moves a value towards its target, at the same pace whatever the frame rate.
Function Approach#(value#, target#, rate#)
	Return target + (value - target) * Exp(-rate * elapsed)
End Function

; The distance over the ground, whatever the heights.
Function Apart#(a, b)
	Return Distance(EntityX(a, True), EntityX(b, True), EntityZ(a, True), EntityZ(b, True))
End Function

Function PlaceAt(entity, place, above# = 0)
	PositionEntity entity, EntityX(place, True), EntityY(place, True) + above, EntityZ(place, True)
End Function
