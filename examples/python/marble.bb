; numpy paints a texture into a bank.
Const SIZE = 256
Graphics3D 640, 480, 0, 2

pixels = CreateBank(4 * SIZE * SIZE)
PaintMarble pixels, SIZE, 4
texture = CreateTexture(SIZE, SIZE, 1 + 8 + 4096)
buffer = TextureBuffer(texture)
LockBuffer buffer
For k = 0 To SIZE * SIZE - 1
    WritePixelFast k Mod SIZE, k / SIZE, PeekInt(pixels, 4 * k), buffer
Next
UnlockBuffer buffer

MoveEntity CreateCamera(), 0, 0, -2.5
TurnEntity CreateLight(), 30, -30, 0
ball = CreateSphere(32)
EntityTexture ball, texture
While Not KeyHit(1)
    TurnEntity ball, 0, 0.3, 0
    RenderWorld
    Flip
Wend
