; The sieve of Eratosthenes.
Const SIZE = 200000
Dim composite(SIZE)

rounds = 200 * Int(CommandLine())
For round = 1 To rounds
	For i = 0 To SIZE
		composite(i) = False
	Next
	For i = 2 To SIZE
		If Not composite(i)
			primes = primes + 1
			multiple = i + i
			While multiple <= SIZE
				composite(multiple) = True
				multiple = multiple + i
			Wend
		EndIf
	Next
Next
Print primes
