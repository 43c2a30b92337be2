; The rules. The flame burns down, shades drain it, and a lit lantern fills it again.

Const FLAME_SECONDS# = 26, DRAIN_SECONDS# = 3.5, REFILL_SECONDS# = 1.5
Const FLARE_COST# = 0.12, FLARE_REACH# = 6
Const KINDLE_REACH# = 2.4, KINDLE_SECONDS# = 1.3

Global flame#, flash#, chill#, kindled# ; each from 0 to 1
Global played_seconds#, goal, chill_channel

Function ShowTitle()
	lit_lanterns = ALL_LANTERNS
	is_beacon_lit = True
	StandBy First Lantern
	StepBy -0.5, 0.1
	RotateEntity keeper, 0, 188, 0
	PlayClip "Idle"
	SetLamp 1
	BanishShades
	OpenMenu SCREEN_TITLE
End Function

Function StandBy(lantern.Lantern)
	PlaceAt keeper, lantern\entity
	StepBy -1.7, 0
End Function

Function StartGame(from_save)
	lit_lanterns = 0
	played_seconds = 0
	PlaceAt keeper, FindChild(island, "start")
	If from_save
		lit_lanterns = saved_lanterns And ALL_LANTERNS
		played_seconds = saved_seconds
		Local lantern.Lantern
		For lantern = Each Lantern
			If lantern\bit = saved_place Then StandBy lantern
		Next
	EndIf
	RotateEntity keeper, 0, 0, 0
	is_beacon_lit = False
	flame = 1 : flash = 0 : chill = 0 : kindled = 0 : view_yaw = 0
	ResetShades
	ChooseGoal
	Announce ControlsHint("play"), 8
	screen = SCREEN_PLAY
End Function

Function ChooseGoal()
	Local lantern.Lantern = NearestLantern(keeper, False)
	If lantern = Null Then goal = door Else goal = lantern\entity
End Function

Function UpdatePlay()
	If wants_pause Or (Not (InFocus() Or is_scripted))
		PlayClip "Idle"
		OpenMenu SCREEN_PAUSE
		Return
	EndIf
	played_seconds = played_seconds + elapsed
	Local is_walking = Walk()
	ChooseGoal
	Local is_kindling = Apart(keeper, goal) < KINDLE_REACH
	If is_walking
		PlayClip "Run"
	ElseIf is_kindling
		Face EntityYaw(keeper) + DeltaYaw(keeper, goal) + 40
		PlayClip "Kindle"
	Else
		PlayClip "Idle"
	EndIf

	If is_kindling Then kindled = kindled + elapsed / KINDLE_SECONDS Else kindled = 0
	TendFlame
	If flame = 0
		Lose
	ElseIf kindled >= 1
		If goal = door Then Win Else Kindle NearestLantern(keeper, False)
	EndIf
End Function

Function TendFlame()
	If wants_flare And flame > FLARE_COST
		flame = flame - FLARE_COST
		flash = 1
		ScareShades FLARE_REACH
		PlaySound flare_sound
	EndIf
	Local is_touched = UpdateShades()
	If is_touched And (Not ChannelPlaying(chill_channel))
		chill_channel = PlaySound(chill_sound)
		JoyVibrate 0, 0.7, 0.3, 250
	EndIf

	Local rate# = -1 / FLAME_SECONDS - is_touched / DRAIN_SECONDS
	If IsInLamplight(keeper, 3) Then rate = 1 / REFILL_SECONDS
	flame = Clamp(flame + rate * elapsed, 0, 1)
	flash = Approach(flash, 0, 4)
	chill = Approach(chill, is_touched, 6)
	SetLamp 0.25 + 0.75 * flame + 5 * flash
End Function

Function Kindle(lantern.Lantern)
	lit_lanterns = lit_lanterns Or lantern\bit
	flame = 1
	kindled = 0
	ChooseGoal
	PlaySound kindle_sound
	JoyVibrate 0, 0, 0.5, 150
	saved_lanterns = lit_lanterns
	saved_place = lantern\bit
	saved_seconds = played_seconds
	If Save() Then Announce Say("saved"), 3 Else Announce Say("not saved"), 6
End Function

Function Win()
	If best_seconds = 0 Or played_seconds < best_seconds Then best_seconds = played_seconds
	saved_lanterns = 0
	Save
	is_beacon_lit = True
	BanishShades
	SetLamp 1
	RotateEntity keeper, 0, 200, 0
	PlayClip "Cheer"
	PlaySound won_sound
	OpenMenu SCREEN_WON
End Function

Function Lose()
	SetLamp 0
	PlayClip "Slump"
	PlaySound lost_sound
	OpenMenu SCREEN_LOST
End Function
