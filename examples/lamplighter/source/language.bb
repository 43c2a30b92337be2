; All that the player reads comes from a file in the folder text.

Const LANGUAGE_RUSSIAN = 1, LANGUAGE_COUNT = 2

Type Phrase
	Field name$, words$
End Type

Function LoadLanguage()
	Local path$ = "text/en.txt"
	If language = LANGUAGE_RUSSIAN Then path = "text/ru.txt"
	Delete Each Phrase
	Local file = ReadFile(path)
	While Not Eof(file)
		; Some editors begin a file with a byte order mark.
		Local entry$ = Replace(ReadLine(file), FromCodePoint($FEFF), "")
		Local phrase.Phrase = New Phrase
		phrase\name = NameOf(entry)
		phrase\words = ValueOf(entry)
	Wend
	CloseFile file
End Function

; The detail takes the place of {} in the phrase.
Function Say$(name$, detail$ = "")
	Local phrase.Phrase
	For phrase = Each Phrase
		If phrase\name = name Then Return Replace(phrase\words, "{}", detail)
	Next
	Return name
End Function

Function Minutes$(seconds)
	Return (seconds / 60) + ":" + Right("0" + (seconds Mod 60), 2)
End Function
