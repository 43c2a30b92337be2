; Builds a line of fields, and splits it again: by searching, and letter by letter.
rounds = 500 * Int(CommandLine())
For round = 1 To rounds
	record$ = ""
	For i = 1 To 1000
		record = record + "item" + (i * round) + ","
	Next

	start = 1
	Repeat
		comma = Instr(record, ",", start)
		If comma = 0 Then Exit
		word$ = Mid(record, start, comma - start)
		sum = sum + Len(word) + Int(Mid(word, 5))
		start = comma + 1
	Forever

	word = ""
	For i = 1 To Len(record)
		letter$ = Mid(record, i, 1)
		If letter = ","
			sum = sum + Len(word)
			word = ""
		Else
			word = word + letter
		EndIf
	Next
Next
Print sum
