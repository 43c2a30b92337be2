; Fibonacci numbers and Takeuchi's function.
Function Fibonacci(n)
	If n < 2 Then Return n
	Return Fibonacci(n - 1) + Fibonacci(n - 2)
End Function

Function Takeuchi(x, y, z)
	If y >= x Then Return z
	Return Takeuchi(Takeuchi(x - 1, y, z), Takeuchi(y - 1, z, x), Takeuchi(z - 1, x, y))
End Function

rounds = 4 * Int(CommandLine())
For round = 1 To rounds
	sum = sum + Fibonacci(33 + (round And 1)) + Takeuchi(26 + (round And 1), 18, 9)
Next
Print sum
