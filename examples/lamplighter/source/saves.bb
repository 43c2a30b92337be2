; The player's options and progress, kept as lines of name=number.

Const QUALITY_LOW = 0, QUALITY_MEDIUM = 1, QUALITY_HIGH = 2
Const FULL_VOLUME = 10

Global language, quality = QUALITY_HIGH, most_rows = 1080, is_full_screen
Global music_volume = 7, effects_volume = 8
Global saved_lanterns ; a bit for each that is lit
Global saved_place, saved_seconds, best_seconds

Function SavePath$()
	Return SaveFolder("Lamplighter") + "save.txt"
End Function

Function LoadSaves()
	Local file = ReadFile(SavePath())
	If file
		While Not Eof(file)
			Local entry$ = ReadLine(file)
			TakeSetting NameOf(entry), ValueOf(entry)
		Wend
		CloseFile file
	Else
		If Left(GetUserLanguage(), 2) = "ru" Then language = LANGUAGE_RUSSIAN
		If DrawsInSoftware() And (Not is_scripted) Then quality = QUALITY_LOW : most_rows = 360
	EndIf
	If is_full_screen Then SetWindowMode BB_GRAPHICS_FULLSCREEN
End Function

Function DrawsInSoftware()
	Local driver$ = Lower(GfxDriverName(1))
	Return Instr(driver, "llvmpipe") Or Instr(driver, "swiftshader") Or Instr(driver, "basic render")
End Function

Function TakeSetting(name$, value)
	Select name
		Case "language" : language = Clamp(value, 0, LANGUAGE_COUNT - 1)
		Case "quality" : quality = Clamp(value, QUALITY_LOW, QUALITY_HIGH)
		Case "rows" : most_rows = Clamp(value, 36, 2160)
		Case "full screen" : is_full_screen = value <> 0
		Case "music" : music_volume = Clamp(value, 0, FULL_VOLUME)
		Case "effects" : effects_volume = Clamp(value, 0, FULL_VOLUME)
		Case "lanterns" : saved_lanterns = value
		Case "place" : saved_place = value
		Case "seconds" : saved_seconds = Max(value, 0)
		Case "best" : best_seconds = Max(value, 0)
	End Select
End Function

Function Save()
	Local file = WriteFile(SavePath())
	If file = 0 Then Return False
	WriteLine file, "language=" + language
	WriteLine file, "quality=" + quality
	WriteLine file, "rows=" + most_rows
	WriteLine file, "full screen=" + is_full_screen
	WriteLine file, "music=" + music_volume
	WriteLine file, "effects=" + effects_volume
	WriteLine file, "lanterns=" + saved_lanterns
	WriteLine file, "place=" + saved_place
	WriteLine file, "seconds=" + saved_seconds
	WriteLine file, "best=" + best_seconds
	CloseFile file
	Return True
End Function

Function NameOf$(entry$)
	Return Trim(Left(entry, Instr(entry + "=", "=") - 1))
End Function

Function ValueOf$(entry$)
	Return Trim(Mid(entry, Instr(entry + "=", "=") + 1))
End Function
