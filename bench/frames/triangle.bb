Graphics3D 640, 480, 0, 2
CreateCamera()
mesh = CreateMesh()
surface = CreateSurface(mesh)
AddTriangle surface, AddVertex(surface, -4, -3, 4), AddVertex(surface, 0, 3, 4), AddVertex(surface, 4, -3, 4)
EntityFX mesh, 1
RenderWorld
Flip
Print ReadPixel(320, 240, FrontBuffer()) Shr 16 And 255
