; Boxes tumble under the physics of Pymunk: pip install pymunk
Type Crate
    Field body, mesh
End Type

Graphics3D 640, 480, 0, 2
MoveEntity CreateCamera(), 0, 7, -16
TurnEntity CreateLight(), 40, -30, 0
EntityColor CreatePlane(), 60, 70, 80

world = NewWorld(20)
For k = 1 To 12
    crate.Crate = New Crate
    crate\body = NewBox(world, Rnd(-2, 2), 3 * k, Rnd(90))
    crate\mesh = CreateCube()
    EntityColor crate\mesh, 255, Rand(80, 220), 60
Next

While Not KeyHit(1)
    StepWorld world, 1.0 / 60
    For crate = Each Crate
        PositionEntity crate\mesh, BoxX(crate\body), BoxY(crate\body), 0
        RotateEntity crate\mesh, 0, 0, BoxRoll(crate\body)
    Next
    RenderWorld
    Flip
Wend
