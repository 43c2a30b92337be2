; The fixed part of the program. program.py adds Obey, the constants and the functions The...().
; After an error it is entered again from the top, with its globals as they were.

Global orders, order, home$
Global made[THING_COUNT], server_port, net_player

If Not orders
	ActiveTextures()
	orders = ReadFile("/dev/stdin")
	Prepare
	order = CreateBank(2 * ORDER_LENGTH)
	home = CurrentDir()
	server_port = 20000
EndIf
Repeat
	Answer
	If ReadBytes(order, orders, 0, 2 * ORDER_LENGTH) = 0 Then Exit
	Select PeekShort(order, 0)
	Case BEGIN_CASE : BeginCase
	Case USE_RESULTS : UseResults
	Default : Obey PeekShort(order, 0)
	End Select
Forever

Function BeginCase()
	For i = 0 To THING_COUNT : made[i] = 0 : Next
	ChangeDir home
	AsyncLoading False : AsyncSaving False : AutoMidHandle False
	TCPTimeouts 1, 0 : UDPTimeouts 0
	StopNetGame : net_player = 0
	While NextHandle(order, KIND_BANK) : FreeBank NextHandle(order, KIND_BANK) : Wend
	While NextHandle(0, KIND_MOVIE) : CloseMovie NextHandle(0, KIND_MOVIE) : Wend
	While NextHandle(0, KIND_SOUND) : FreeSound NextHandle(0, KIND_SOUND) : Wend
	While NextHandle(0, KIND_BUS) : FreeAudioBus NextHandle(0, KIND_BUS) : Wend
	ResumeAudioBus 0
	While NextHandle(0, KIND_FONT) : FreeFont NextHandle(0, KIND_FONT) : Wend
	Graphics3D 32, 32, 0, 2
End Function

; Using the results

Function UseResults()
	UseImages
	UseSounds
	UseLooks
	If NextHandle(0, KIND_ENTITY) Then UseWorld
	font = NextHandle(0, KIND_FONT)
	If font Then SetFont font
	Plot 1, 1 : Line 0, 0, 9, 5 : Rect 1, 1, 5, 5, 0 : Oval 1, 1, 9, 9, 0
	Text 0, 0, "a" : Print "a"
	WritePixel 0, 0, ReadPixel(1, 1)
	Flip
End Function

Function UseImages()
	image = NextHandle(0, KIND_IMAGE)
	While image
		DrawImage image, 0, 0 : TileBlock image
		mode = GetBlend() : SetBlend 1 : DrawImage image, 0, 0 : SetBlend mode
		ImagesCollide image, 0, 0, 0, image, 1, 1, 0
		image = NextHandle(image, KIND_IMAGE)
	Wend
End Function

Function UseSounds()
	sound = NextHandle(0, KIND_SOUND)
	If sound Then ChannelPlaying PlaySound(sound)
End Function

Function UseLooks()
	brush = NextHandle(0, KIND_BRUSH)
	If brush Then PaintEntity Placed(CreateCube()), brush
	texture = NextHandle(0, KIND_TEXTURE)
	While texture
		EntityTexture Placed(CreateCube()), texture
		If TextureBuffer(texture) Then ReadPixel 0, 0, TextureBuffer(texture)
		texture = NextHandle(texture, KIND_TEXTURE)
	Wend
End Function

Function UseWorld()
	camera = TheCamera()
	TheMesh() : Rolled TheBall()
	CaptureWorld
	UpdateWorld
	entity = NextHandle(0, KIND_ENTITY)
	While entity
		MoveEntity entity, 0, -.1, 0
		EntityPick entity, 99 : EntityVisible camera, entity : EntityInView entity, camera
		If EntityClass(entity) = "Mesh" Then UpdateNormals entity : MeshesIntersect entity, TheBall()
		entity = NextHandle(entity, KIND_ENTITY)
	Wend
	UpdateWorld .5
	CameraPick camera, 16, 16 : LinePick 0, 9, 5, 0, -99, 0, 1
	RenderWorld .5
End Function

; Making things

Function Placed(entity)
	PositionEntity entity, 0, -1, 5
	EntityType entity, 1 : EntityPickMode entity, 2
	Return entity
End Function

; Sets the ball on a course through all that is placed.
Function Rolled(ball)
	EntityType ball, 2
	PositionEntity ball, 0, 9, 5 : ResetEntity ball : PositionEntity ball, 0, -9, 5
	Collisions 2, 1, 2, 2 : Collisions 1, 2, 1, 3 : Collisions 1, 1, 3, 1
	Return ball
End Function

Function Collided()
	TheMesh() : Rolled TheBall()
	UpdateWorld
	Return TheBall()
End Function

Function Playing(entity)
	Animate entity
	Return entity
End Function

Function Shading(shader)
	EntityShader TheMesh(), shader
	CameraShader TheCamera(), shader
	Return shader
End Function

Function Sampling(sampler)
	SetTextureSampler TheTexture(), sampler
	Return sampler
End Function

Function Grouping(bus)
	SoundBus TheSound(), bus : MusicBus bus : TheChannel() : TheMusic()
	Return bus
End Function

Function Later()
	AsyncLoading True
End Function

Function Loaded(pending)
	AsyncLoading False
	Return pending
End Function

Function Written$(name$)
	file = WriteFile(name) : WriteLine file, "Neither a picture nor a model." : CloseFile file
	Return name
End Function

Function Serving()
	server_port = server_port + 1
	Return CreateTCPServer(server_port)
End Function

Function ServerPort()
	TheServer()
	Return server_port
End Function

Function Connected(server)
	stream = OpenTCPStream("127.0.0.1", server_port)
	WriteLine AcceptTCPStream(server), "Welcome"
	Return stream
End Function

Function Player()
	If Not net_player Then StopNetGame : HostNetGame "game" : net_player = CreateNetPlayer("one")
	Return net_player
End Function

; Handles of what is gone

Function StaleBank() : h = CreateBank() : FreeBank h : Return h : End Function
Function StaleBrush() : h = CreateBrush() : FreeBrush h : Return h : End Function
Function StaleBuffer() : i = CreateImage(1, 1) : h = ImageBuffer(i) : FreeImage i : Return h : End Function
Function StaleBus() : h = CreateAudioBus() : FreeAudioBus h : Return h : End Function
Function StaleChannel() : h = PlaySound(TheSound()) : StopChannel h : Return h : End Function
Function StaleDir() : h = ReadDir(".") : CloseDir h : Return h : End Function
Function StaleEntity() : h = CreateCube() : FreeEntity h : Return h : End Function
Function StaleFont() : h = LoadFont("Arial") : FreeFont h : Return h : End Function
Function StaleImage() : h = CreateImage(1, 1) : FreeImage h : Return h : End Function
Function StaleMovie() : h = OpenMovie("movie.gif") : CloseMovie h : Return h : End Function
Function StaleSampler() : h = CreateSampler() : FreeSampler h : Return h : End Function
Function StaleShader() : h = LoadShader("shader.wgsl") : FreeShader h : Return h : End Function
Function StaleSound() : h = LoadSound("sound.wav") : FreeSound h : Return h : End Function
Function StaleStream() : h = ReadFile("picture.png") : CloseFile h : Return h : End Function
Function StaleSurface() : m = CreateMesh() : h = CreateSurface(m) : FreeEntity m : Return h : End Function
Function StaleTexture() : h = CreateTexture(1, 1) : FreeTexture h : Return h : End Function
Function StaleTimer() : h = CreateTimer(1) : FreeTimer h : Return h : End Function
