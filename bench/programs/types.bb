; Particles that are born, move and die.
Type Particle
	Field x, y, dx, dy, life
End Type

frames = 2000 * Int(CommandLine())
For frame = 1 To frames
	For i = 1 To 100
		p.Particle = New Particle
		p\dx = i : p\dy = frame And 15 : p\life = 20 + (i * 7 + frame) Mod 60
	Next
	For p = Each Particle
		p\x = p\x + p\dx
		p\y = p\y + p\dy
		p\life = p\life - 1
		If p\life = 0 Then Delete p
	Next
	For p = Each Particle
		sum = sum + (p\x Xor p\y)
	Next
Next
Print sum
