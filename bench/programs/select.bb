; An interpreter, which picks each operation with Select.
Dim code(255)
For i = 0 To 255
	code(i) = (i * i + i / 3) Mod 9
Next

a = 1
steps = 30000000 * Int(CommandLine())
For i = 1 To steps
	Select code(i And 255)
	Case 0 : a = a + b
	Case 1 : b = b Xor a
	Case 2, 7 : a = a * 5 + 1
	Case 3 : b = b + i
	Case 4 : a = a Xor (a Shr 7)
	Case 5 : b = b Shl 1
	Case 6 : a = a - i
	Default : b = b + 3
	End Select
Next
Print a + b
