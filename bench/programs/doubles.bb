; Bodies that attract each other.
Const COUNT = 64, TICK## = 0.001d
Dim x##(COUNT - 1), y##(COUNT - 1), speed_x##(COUNT - 1), speed_y##(COUNT - 1)
For i = 0 To COUNT - 1
	x(i) = i Mod 8 : y(i) = i * 0.125d
Next
ticks = 4000 * Int(CommandLine())
For now = 1 To ticks
	For i = 0 To COUNT - 1
		pull_x## = 0 : pull_y## = 0
		For j = 0 To COUNT - 1
			dx## = x(j) - x(i) : dy## = y(j) - y(i)
			square## = dx * dx + dy * dy + 0.1d
			strength## = 1 / (square * Sqr(square))
			pull_x = pull_x + dx * strength : pull_y = pull_y + dy * strength
		Next
		speed_x(i) = speed_x(i) + pull_x * TICK : speed_y(i) = speed_y(i) + pull_y * TICK
	Next
	For i = 0 To COUNT - 1
		x(i) = x(i) + speed_x(i) * TICK : y(i) = y(i) + speed_y(i) * TICK
	Next
Next
Print Int(x(0) * 1000000)
