; A glTF model's clips by name and its morph targets, and the commands for a whole model.
;
; So that it needs no files, the program first writes its model in the folder for temporary files.
; 1, 2: play a clip. Left, Right: squash. Space: flash red. Down: fade. Escape: quit.

Const KEY_ESCAPE = 1, KEY_1 = 2, KEY_SPACE = 57, KEY_LEFT = 203, KEY_RIGHT = 205, KEY_DOWN = 208

Graphics3D 640, 480, 0, 2
camera = CreateCamera() : PositionEntity camera, 0, 2, -5
TurnEntity CreateLight(), 45, 45, 0
EntityColor CreatePlane(), 40, 80, 60

file$ = "blitzc-gem-" + MilliSecs()
WriteGem SystemProperty("tempdir"), file
file = SystemProperty("tempdir") + file
gem = LoadModel(file + ".gltf")
DeleteFile file + ".gltf" : DeleteFile file + ".bin"

; Whatever its author's units and origin, make it 3 units tall and stand it on the ground.
size# = 3 / ModelHeight(gem)
ScaleEntity gem, size, size, size
MoveEntity gem, 0, -ModelMinY(gem, True), 0
Animate gem, 2, 1, FindAnimSeq(gem, "Stretch")

While Not KeyHit(KEY_ESCAPE)
	For clip = 1 To CountAnimSeqs(gem) - 1
		If KeyHit(KEY_1 + clip - 1) Then Animate gem, 2, 1, clip, 15
	Next

	; No clip moves this target, so it is the program's.
	squash# = GetModelMorph(gem, "squash") + .03 * (KeyDown(KEY_RIGHT) - KeyDown(KEY_LEFT))
	If squash >= 0 And squash <= 1 Then ModelMorph gem, "squash", squash

	If KeyHit(KEY_SPACE) Then hurt# = 1 Else hurt = hurt * .95
	ModelColor gem, 255, 255 * (1 - hurt), 255 * (1 - hurt)
	ModelAlpha gem, GetModelAlpha(gem) + .02 - .04 * KeyDown(KEY_DOWN)

	TurnEntity gem, 0, .5, 0
	UpdateWorld
	RenderWorld
	Text 10, 10, "Clip: " + AnimSeqName(gem, AnimSeq(gem))
	For target = 0 To CountMorphs(gem) - 1
		Text 10, 30 + 20 * target, MorphName(gem, target) + ": " + Int(100 * GetMorphWeight(gem, target)) + "%"
	Next
	Flip
Wend
End

; What a modelling program would export.
Function WriteGem(folder$, name$)
	file = WriteFile(folder + name + ".bin")
	Restore Numbers
	For i = 1 To 86 : Read number# : WriteFloat file, number : Next
	For i = 1 To 24 : Read corner : WriteByte file, corner : Next
	CloseFile file

	file = WriteFile(folder + name + ".gltf")
	Read row$
	While row <> ""
		WriteLine file, Replace(Replace(row, "'", Chr(34)), "NAME", name)
		Read row
	Wend
	CloseFile file
End Function

.Numbers
Data 0,9,0, 0,-9,0, 6,0,0, 0,0,6, -6,0,0, 0,0,-6 ; the corners
Data 0,8,0, 0,0,0, -2,4,0, 0,4,-2, 2,4,0, 0,4,2 ; how each target moves them
Data 8,0,0, 0,0,0, 3,0,0, 3,0,0, 3,0,0, 3,0,0
Data 0,-9,0, 0,0,0, 4,-5,0, 0,-5,4, -4,-5,0, 0,-5,-4
Data 0, 1 ; the times of the keys
Data 0,0,0, 1,0,0, 0,-1,0, 0,1,0 ; the weights in each clip
Data 0,3,2, 0,4,3, 0,5,4, 0,2,5, 1,2,3, 1,3,4, 1,4,5, 1,5,2 ; the triangles

Data "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
Data "'meshes': [{'extras': {'targetNames': ['stretch', 'lean', 'squash']}, 'primitives': [{"
Data " 'attributes': {'POSITION': 0}, 'indices': 7,"
Data " 'targets': [{'POSITION': 1}, {'POSITION': 2}, {'POSITION': 3}]}]}],"
Data "'animations': ["
Data " {'name': 'Stretch', 'samplers': [{'input': 4, 'output': 5}],"
Data "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}]},"
Data " {'name': 'Sway', 'samplers': [{'input': 4, 'output': 6}],"
Data "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}]}],"
Data "'buffers': [{'uri': 'NAME.bin', 'byteLength': 368}],"
Data "'bufferViews': [{'buffer': 0, 'byteLength': 368}],"
Data "'accessors': ["
Data " {'bufferView': 0, 'byteOffset': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 6},"
Data " {'bufferView': 0, 'byteOffset': 72, 'componentType': 5126, 'type': 'VEC3', 'count': 6},"
Data " {'bufferView': 0, 'byteOffset': 144, 'componentType': 5126, 'type': 'VEC3', 'count': 6},"
Data " {'bufferView': 0, 'byteOffset': 216, 'componentType': 5126, 'type': 'VEC3', 'count': 6},"
Data " {'bufferView': 0, 'byteOffset': 288, 'componentType': 5126, 'type': 'SCALAR', 'count': 2},"
Data " {'bufferView': 0, 'byteOffset': 296, 'componentType': 5126, 'type': 'SCALAR', 'count': 6},"
Data " {'bufferView': 0, 'byteOffset': 320, 'componentType': 5126, 'type': 'SCALAR', 'count': 6},"
Data " {'bufferView': 0, 'byteOffset': 344, 'componentType': 5121, 'type': 'SCALAR', 'count': 24}]}"
Data ""
