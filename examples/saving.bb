; Counts presses of the space bar, and saves the count however the player leaves.

Const KEY_ESCAPE = 1, KEY_SPACE = 57

AppTitle "Saving"
Graphics 400, 200, 0, 2
SetBuffer BackBuffer()
DisableClose

save$ = SaveFolder("blitzc example") + "count.dat"
file = ReadFile(save)
If file Then count = ReadInt(file) : CloseFile file

Repeat
	count = count + KeyHit(KEY_SPACE)
	Cls
	Text 200, 100, "Space has been pressed " + count + " times.", True, True
	Flip
Until CloseRequested() Or KeyHit(KEY_ESCAPE)

file = WriteFile(save)
WriteInt file, count
CloseFile file
Print "Saved " + count
