; The Mandelbrot set.
rows = 300 * Int(CommandLine())
For row = 0 To rows - 1
	For column = 0 To 999
		cx# = column * 0.003 - 2.0
		cy# = row * 2.0 / rows - 1.0
		x# = 0 : y# = 0
		For steps = 0 To 299
			If x * x + y * y > 4.0 Then Exit
			new_x# = x * x - y * y + cx
			y = 2.0 * x * y + cy
			x = new_x
		Next
		sum = sum + steps
	Next
Next
Print sum
