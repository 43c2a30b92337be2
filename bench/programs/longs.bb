; Hashes into a table, and the walks of Collatz.
Dim table%%(4095)
count%% = 100000 * Int(CommandLine())
For start%% = 1 To count
	For round = 1 To 100
		hash%% = (hash Xor (hash Shr 29)) * 0xBF58476D1CE4E5B9i64 + start
		table(hash Shr 52) = table(hash Shr 52) + hash Mod 1000000007
	Next
	n%% = start
	While n <> 1
		If n And 1 Then n = 3 * n + 1 Else n = n / 2
		sum%% = sum + 1
	Wend
Next
For i = 0 To 4095
	sum = sum * 31 + table(i)
Next
Print Int(sum)
