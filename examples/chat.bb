; A chat window: smooth text in several scripts, wrapped into bubbles, and a line to type in.
; Return sends the line, and Ctrl+V pastes. This file starts with the UTF-8 mark.

Const KEY_ESCAPE = 1, KEY_RETURN = 28, KEY_CTRL = 29, KEY_V = 47
Const MARGIN = 12, BUBBLE_WIDTH = 400, FIELD_TOP = 430

Type Message
	Field words$, is_mine
End Type

Graphics 640, 480, 0, 2
SetBuffer BackBuffer()
ClsColor 24, 28, 40
SetFont LoadFont("Arial", 24)
SetBlend 1

Say "Welcome, traveller! A long message is wrapped to fit its bubble, in any language.", False
Say "مرحبا بك! تلتف الرسالة الطويلة لتناسب فقاعتها، بأي لغة كانت.", False
Say "नमस्ते, आपका स्वागत है!", False
Say "ようこそ。長いメッセージは、吹き出しに合わせて折り返されます。", False

While Not KeyHit(KEY_ESCAPE)
	typed$ = TextInput(typed)
	If KeyHit(KEY_V) And KeyDown(KEY_CTRL) Then typed = typed + GetClipboardContents()
	If KeyHit(KEY_RETURN) And typed <> "" Then Say typed, True : typed = ""
	Cls
	DrawMessages
	DrawField typed
	Flip
Wend

Function Say(words$, is_mine)
	message.Message = New Message
	message\words = words
	message\is_mine = is_mine
End Function

; The newest is at the bottom.
Function DrawMessages()
	y = FIELD_TOP
	message.Message = Last Message
	While message <> Null And y > 0
		width = WrappedWidth(message\words, BUBBLE_WIDTH) + 1
		height = WrappedHeight(message\words, BUBBLE_WIDTH)
		y = y - height - 3 * MARGIN
		x = MARGIN
		Color 52, 58, 78
		If message\is_mine Then x = GraphicsWidth() - width - 3 * MARGIN : Color 30, 100, 190
		Rect x, y, width + 2 * MARGIN, height + 2 * MARGIN
		Color 255, 255, 255
		WrappedText x + MARGIN, y + MARGIN, message\words, width
		message = Before message
	Wend
End Function

Function DrawField(typed$)
	Color 240, 240, 240
	Rect 0, FIELD_TOP, GraphicsWidth(), 50
	Color 0, 0, 0
	Text MARGIN, FIELD_TOP + MARGIN, typed + TextComposition() + "_"
	TextInputArea MARGIN + StringWidth(typed), FIELD_TOP + MARGIN, 1, FontHeight()
End Function
