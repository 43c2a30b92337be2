; The game of Life, on two-dimensional arrays.
Const SIZE = 200
Dim cell(SIZE + 1, SIZE + 1), around(SIZE + 1, SIZE + 1)

Function Generation()
	For y = 1 To SIZE
		For x = 1 To SIZE
			n = cell(x - 1, y - 1) + cell(x, y - 1) + cell(x + 1, y - 1) + cell(x - 1, y)
			around(x, y) = n + cell(x + 1, y) + cell(x - 1, y + 1) + cell(x, y + 1) + cell(x + 1, y + 1)
		Next
	Next
	For y = 1 To SIZE
		For x = 1 To SIZE
			cell(x, y) = (around(x, y) Or cell(x, y)) = 3
			alive = alive + cell(x, y)
		Next
	Next
	Return alive
End Function

For y = 1 To SIZE
	For x = 1 To SIZE
		cell(x, y) = (x * x + y * 7 + x * y) Mod 5 < 2
	Next
Next
rounds = 2000 * Int(CommandLine())
For round = 1 To rounds
	sum = sum + Generation()
Next
Print sum
