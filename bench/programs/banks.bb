; Fills a bank with ints, and counts its bytes in another.
Const SIZE = 65536
bank = CreateBank(SIZE)
counts = CreateBank(256 * 4)

rounds = 1000 * Int(CommandLine())
For round = 1 To rounds
	For offset = 0 To SIZE - 4 Step 4
		seed = seed * 1103515245 + 12345
		PokeInt bank, offset, seed
	Next
	For offset = 0 To SIZE - 1
		slot = PeekByte(bank, offset) * 4
		PokeInt counts, slot, PeekInt(counts, slot) + 1
	Next
	For offset = 0 To SIZE - 2 Step 2
		sum = sum + PeekShort(bank, offset)
	Next
Next
Print sum + PeekInt(counts, 400)
