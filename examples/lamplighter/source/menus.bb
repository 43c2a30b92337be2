; The title, the options, the pause and the two endings: each is a heading above a list.

Const MENU_LEFT# = 96, ROW_HEIGHT# = 48

Global items$[7], item_count, chosen
Global menu_opened#

Function OpenMenu(menu)
	screen = menu
	menu_opened = clock
	item_count = 0
	chosen = 0
	Select menu
		Case SCREEN_TITLE
			If saved_lanterns Then AddItem "continue"
			AddItem "new game" : AddItem "options" : AddItem "quit"
		Case SCREEN_OPTIONS
			AddItem "language" : AddItem "quality" : AddItem "resolution" : AddItem "full screen"
			AddItem "music" : AddItem "effects" : AddItem "back"
		Case SCREEN_PAUSE : AddItem "resume" : AddItem "to title"
		Case SCREEN_LOST : AddItem "retry" : AddItem "to title"
		Case SCREEN_WON : AddItem "to title"
	End Select
End Function

Function AddItem(name$)
	items[item_count] = name
	item_count = item_count + 1
End Function

Function UpdateMenu()
	; A last, desperate press of the flare button must not dismiss an ending.
	If (screen = SCREEN_WON Or screen = SCREEN_LOST) And clock < menu_opened + 1 Then Return
	If step_x Or step_y Or confirmed Then PlaySound click_sound
	chosen = Wrap(chosen + step_y, item_count)
	If confirmed
		Choose items[chosen]
	ElseIf cancelled
		If screen = SCREEN_PAUSE Then Choose "resume" Else Choose "back"
	ElseIf step_x And (screen = SCREEN_OPTIONS)
		ChangeOption items[chosen], step_x
	EndIf
End Function

Function Wrap(value, count)
	Return (value Mod count + count) Mod count
End Function

Function Choose(item$)
	Select item
		Case "continue" : StartGame True
		Case "new game" : StartGame False
		Case "retry" : StartGame lit_lanterns <> 0
		Case "resume" : screen = SCREEN_PLAY
		Case "options" : OpenMenu SCREEN_OPTIONS
		Case "back", "to title" : If screen <> SCREEN_TITLE Then ShowTitle
		Case "quit" : screen = SCREEN_CLOSED
		Default : ChangeOption item, 1
	End Select
End Function

Function ChangeOption(item$, change)
	Select item
		Case "language"
			language = Wrap(language + change, LANGUAGE_COUNT)
			LoadLanguage
		Case "quality"
			quality = Wrap(quality + change, QUALITY_HIGH + 1)
			ApplyQuality
		Case "resolution"
			most_rows = 180 * (1 + Wrap(most_rows / 180 - 1 + change, 12))
			ResetScreen
		Case "full screen"
			is_full_screen = Not is_full_screen
			If is_full_screen Then SetWindowMode BB_GRAPHICS_FULLSCREEN Else SetWindowMode BB_GRAPHICS_SCALED
		Case "music" : music_volume = Clamp(music_volume + change, 0, FULL_VOLUME)
		Case "effects" : effects_volume = Clamp(effects_volume + change, 0, FULL_VOLUME)
	End Select
	ApplyVolumes
	Save
End Function

Function OptionValue$(item$)
	Select item
		Case "language" : Return Say("language name")
		Case "quality" : Return Say("quality " + quality)
		Case "resolution" : Return Say("rows", most_rows)
		Case "full screen" : Return Say("switch " + is_full_screen)
		Case "music" : Return (100 * music_volume / FULL_VOLUME) + "%"
		Case "effects" : Return (100 * effects_volume / FULL_VOLUME) + "%"
	End Select
	Return ""
End Function

Function DrawMenu()
	Local heading$, detail$, top# = 450
	Select screen
		Case SCREEN_TITLE : heading = Say("title") : detail = Say("tagline")
		Case SCREEN_OPTIONS : heading = Say("options") : top = 290
		Case SCREEN_PAUSE : heading = Say("paused")
		Case SCREEN_WON : heading = Say("won") : detail = Say("won detail", Minutes(played_seconds))
		Case SCREEN_LOST : heading = Say("lost") : detail = Say("lost detail")
	End Select
	If screen <> SCREEN_TITLE Then VeilLeft 1000, 0.8
	Label heading, title_font, MENU_LEFT - 4, 100
	Label detail, small_font, MENU_LEFT, 174

	Local i
	For i = 0 To item_count - 1
		Local y# = top + i * ROW_HEIGHT, rgb = CREAM
		If i = chosen Then rgb = AMBER : DrawFlame MENU_LEFT - 28, y - 1, 24
		Label Say(items[i]), menu_font, MENU_LEFT, y, rgb
		Label OptionValue(items[i]), menu_font, MENU_LEFT + 250, y, rgb
	Next
	Label ControlsHint("menu"), small_font, MENU_LEFT, 672, CREAM, 0.85
	If best_seconds
		Local best$ = Say("best", Minutes(best_seconds))
		Label best, small_font, canvas_width - 42, 672, CREAM, 1, ALIGN_RIGHT
	EndIf
End Function
