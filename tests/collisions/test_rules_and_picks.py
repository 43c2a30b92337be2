"""Small scenes whose results are worked out by geometry, and by Blitz3D's gap of 0.001."""

import math
import textwrap

import pytest

from harness import Blitz

GAP = 0.001
HALF = math.sqrt(0.5)

PRELUDE = """
Graphics3D 200, 100, 0, 2
Global mover, wall

Function Say(a#)
	Write " " + a
End Function

Function Say3(a#, b#, c#)
	Say a : Say b : Say c
End Function

Function Where(e)
	Say3 EntityX(e, 1), EntityY(e, 1), EntityZ(e, 1)
End Function

Function Contact(e, i)
	Say3 CollisionX(e, i), CollisionY(e, i), CollisionZ(e, i)
	Say3 CollisionNX(e, i), CollisionNY(e, i), CollisionNZ(e, i)
	Say CollisionTime(e, i)
End Function

Function Picked()
	Say3 PickedX(), PickedY(), PickedZ()
	Say3 PickedNX(), PickedNY(), PickedNZ()
	Say PickedTime()
End Function

; A square of type 2 that faces up, 20 units wide.
Function Square(x# = 0, y# = 0, z# = 0, pitch# = 0, roll# = 0)
	m = CreateMesh() : s = CreateSurface(m)
	AddVertex s, -10, 0, -10 : AddVertex s, -10, 0, 10
	AddVertex s, 10, 0, 10 : AddVertex s, 10, 0, -10
	AddTriangle s, 0, 1, 2 : AddTriangle s, 0, 2, 3
	PositionEntity m, x, y, z : RotateEntity m, pitch, 0, roll
	EntityType m, 2 : EntityPickMode m, 2
	Return m
End Function

Function Ball(x#, y#, z#, kind = 1)
	e = CreatePivot() : PositionEntity e, x, y, z : EntityType e, kind
	Return e
End Function

Function Go(x#, y#, z#)
	PositionEntity mover, x, y, z, True : UpdateWorld
End Function
"""

# Each scene: its source, and the numbers that it says.
SCENES = {
    "stop on a floor": (
        """wall = Square() : mover = Ball(0, 5, 3) : Collisions 1, 2, 2, 1 : Go 8, -3, 3
        Where mover : Say CountCollisions(mover) : Contact mover, 1""",
        [4 - GAP, 1 + GAP, 3, 1, 4, 0, 3, 0, 1, 0, 0.5],
    ),
    "slide on a floor": (
        """wall = Square() : mover = Ball(0, 5, 0) : Collisions 1, 2, 2, 2 : Go 8, -3, 0
        Where mover""",
        [8, 1 + GAP, 0],
    ),
    "the entity, surface and triangle that were hit": (
        """wall = Square() : mover = Ball(5, 5, -5) : Collisions 1, 2, 2, 1 : Go 5, 0, -5
        Say CollisionEntity(mover, 1) = wall : Say CollisionSurface(mover, 1) = GetSurface(wall, 1)
        Say CollisionTriangle(mover, 1) : Say EntityCollided(mover, 2) = wall
        Say EntityCollided(mover, 1) : Say EntityCollided(wall, 1) = mover
        UpdateWorld : Say CountCollisions(mover) : Say CountCollisions(wall)""",
        [1, 1, 1, 1, 0, 1, 0, 0],
    ),
    "an entity with a later turn forgets being hit": (
        """mover = Ball(0, 5, 0) : wall = Square() : Collisions 1, 2, 2, 1 : Go 0, 0, 0
        Say CountCollisions(mover) : Say CountCollisions(wall)""",
        [1, 0],
    ),
    "response 2 slips down a slope": (
        """wall = Square(0, 0, 0, 0, 45) : mover = Ball(0, 4, 0) : Collisions 1, 2, 2, 2
        Go 0, 0, 0 : Where mover""",
        [-(1 + GAP) * HALF, (1 + GAP) * HALF, 0],
    ),
    "response 3 does not": (
        """wall = Square(0, 0, 0, 0, 45) : mover = Ball(0, 4, 0) : Collisions 1, 2, 2, 3
        Go 0, 0, 0 : Where mover""",
        [0, (1 + GAP) / HALF, 0],
    ),
    "two walls leave their crease": (
        """wall = Square() : Square 5, 0, 0, 0, 90 : mover = Ball(0, 2, 0) : Collisions 1, 2, 2, 2
        Go 8, -6, 3 : Where mover : Say CountCollisions(mover)""",
        [4 - GAP, 1 + GAP, 3, 2],
    ),
    "three walls leave a corner": (
        """wall = Square() : Square 5, 0, 0, 0, 90 : Square 0, 0, 5, -90 : mover = Ball(0, 2, 0)
        Collisions 1, 2, 2, 2 : Go 9, -6, 6 : Where mover : Say CountCollisions(mover)""",
        [4 - GAP, 1 + GAP, 4 - GAP, 3],
    ),
    "an edge": (
        """wall = Square() : mover = Ball(10.6, 5, 0) : Collisions 1, 2, 2, 1 : Go 10.6, -5, 0
        Contact mover, 1""",
        [10, 0, 0, 0.6, 0.8, 0, 0.42],
    ),
    "a corner": (
        """wall = Square() : mover = Ball(10.36, 5, 10.48) : Collisions 1, 2, 2, 1
        Go 10.36, -5, 10.48 : Contact mover, 1""",
        [10, 0, 10, 0.36, 0.8, 0.48, 0.42],
    ),
    "faces have one side": (
        """wall = Square() : mover = Ball(0, -5, 0) : Collisions 1, 2, 2, 1 : Go 0, 5, 0
        Where mover""",
        [0, 5, 0],
    ),
    "the centre of a sphere that starts in a face does not get through": (
        """wall = Square() : mover = Ball(3, 0.5, -3) : Collisions 1, 2, 2, 2 : Go 3, 0.25, -3
        Where mover : Go 3, -5, -3 : Where mover""",
        [3, 0.25, -3, 3, GAP, -3],
    ),
    "an ellipsoid": (
        """wall = Square() : mover = Ball(0, 9, 0) : EntityRadius mover, 0.5, 3
        Collisions 1, 2, 2, 2 : Go 1, -3, 0 : Where mover : Contact mover, 1""",
        [1, 3 + 6 * GAP, 0, 0.5, 0, 0, 0, 1, 0, 0.5],
    ),
    "spheres": (
        """wall = Ball(0, 0, 10, 2) : EntityRadius wall, 3 : mover = Ball(0, 0, 0)
        Collisions 1, 2, 1, 1 : Go 0, 0, 20 : Where mover : Contact mover, 1
        Say CollisionSurface(mover, 1)""",
        [0, 0, 6 - GAP, 0, 0, 7, 0, 0, -1, 0.3, 0],
    ),
    "spheres that start in each other part freely": (
        """wall = Ball(0, 0, 1, 2) : mover = Ball(0, 0, 0) : Collisions 1, 2, 1, 1 : Go 0, 0, 5
        Where mover""",
        [0, 0, 5],
    ),
    "a box turns with its entity but is not scaled": (
        """wall = Ball(0, 0, 10, 2) : EntityBox wall, -4, -1, -1, 6, 2, 2
        ScaleEntity wall, 5, 5, 5 : RotateEntity wall, 0, 90, 0 : ResetEntity wall
        mover = Ball(0, 0, 0) : Collisions 1, 2, 3, 1 : Go 0, 0, 10 : Contact mover, 1""",
        [0, 0, 6, 0, 0, -1, 0.5],
    ),
    "every side of a box": (
        """wall = CreatePivot() : EntityPickMode wall, 3 : EntityBox wall, 4, 5, 6, -5, -7, -9
        For s = -1 To 1 Step 2
        LinePick 9 * s, 0, 0, -9 * s, 0, 0 : Say PickedX()
        LinePick 0, 9 * s, 0, 0, -9 * s, 0 : Say PickedY()
        LinePick 0, 0, 9 * s, 0, 0, -9 * s : Say PickedZ()
        Next""",
        [-1, -2, -3, 4, 5, 6],
    ),
    "a plane": (
        """wall = CreatePlane() : PositionEntity wall, 0, -2, 0 : EntityType wall, 2
        mover = Ball(500, 5, 0) : Collisions 1, 2, 2, 2 : Go 501, -9, 0 : Where mover""",
        [501, -1 + GAP, 0],
    ),
    "a moved, turned and scaled mesh": (
        """wall = CreateCube() : ScaleEntity wall, 2, 3, 4 : RotateEntity wall, 0, 90, 0
        PositionEntity wall, 20, 0, 0 : EntityType wall, 2 : mover = Ball(0, 2, 1)
        Collisions 1, 2, 2, 1 : Go 30, 2, 1 : Contact mover, 1""",
        [16, 2, 1, -1, 0, 0, 0.5],
    ),
    "a mesh that is scaled flat": (
        """wall = Square() : ScaleEntity wall, 1, 0, 1 : Say LinePick(1, 4, 2, 0, -8, 0) = wall
        Say PickedTime()""",
        [1, 0.5],
    ),
    "a mesh that changes": (
        """wall = Square() : LinePick 0, 9, 0, 0, -20, 0 : Say PickedY()
        PositionMesh wall, 0, 2, 0 : LinePick 0, 9, 0, 0, -20, 0 : Say PickedY()
        VertexCoords GetSurface(wall, 1), 2, 10, 6, 10 : LinePick 0, 9, 0, 0, -20, 0 : Say PickedY()
        AddTriangle GetSurface(wall, 1), 0, 1, 99 : Say LinePick(0, 9, 0, 0, -20, 0) = wall
        FlipMesh wall : Say LinePick(0, 9, 0, 0, -20, 0)
        ClearSurface GetSurface(wall, 1) : Say LinePick(0, -9, 0, 0, 20, 0)""",
        [0, 2, 4, 1, 0, 0],
    ),
    "a mover with a parent": (
        """wall = Square() : p = CreatePivot() : PositionEntity p, 0, 4, 0 : ScaleEntity p, 2, 2, 2
        mover = CreatePivot(p) : EntityType mover, 1 : Collisions 1, 2, 2, 1
        PositionEntity p, 0, -4, 0 : UpdateWorld : Where mover : Say EntityY(mover)""",
        [0, 1 + GAP, 0, (5 + GAP) / 2],
    ),
    "ResetEntity and ShowEntity forget the move": (
        """wall = Square() : mover = Ball(0, 5, 0) : Collisions 1, 2, 2, 1
        PositionEntity mover, 0, -5, 0 : ResetEntity mover : UpdateWorld : Say EntityY(mover)
        Go 0, 5, 0 : PositionEntity mover, 0, -6, 0 : ShowEntity mover : UpdateWorld
        Say EntityY(mover)""",
        [-5, -6],
    ),
    "what is hidden is neither hit nor picked": (
        """p = CreatePivot() : wall = Square() : EntityParent wall, p : HideEntity p
        mover = Ball(0, 5, 0) : Collisions 1, 2, 2, 1 : Go 0, -5, 0 : Say EntityY(mover)
        Say LinePick(0, 5, 0, 0, -9, 0)""",
        [-5, 0],
    ),
    "the first rule for a pair stays until ClearCollisions": (
        """wall = Square() : mover = Ball(0, 2, 0) : Collisions 1, 2, 2, 2 : Collisions 1, 2, 2, 1
        Go 4, 0, 0 : Say EntityX(mover) : ClearCollisions : Go 4, -3, 0 : Say EntityY(mover)""",
        [4, -3],
    ),
    "types pass to children on request, and to copies": (
        """a = CreatePivot() : b = CreatePivot(a) : c = CreatePivot(b) : d = CreatePivot()
        EntityType a, 7 : Say GetEntityType(c) : EntityType a, 999, True : Say GetEntityType(c)
        Say GetEntityType(d) : Say GetEntityType(GetChild(CopyEntity(a), 1))
        wall = Square() : twin = CopyEntity(wall) : FreeEntity wall
        Say LinePick(0, 5, 0, 0, -9, 0) = twin""",
        [0, 999, 0, 999, 1],
    ),
    "a freed entity can still be recognised": (
        """wall = Square() : mover = Ball(0, 5, 0) : Collisions 1, 2, 2, 1 : Go 0, 0, 0
        LinePick 0, 5, 0, 0, -9, 0 : FreeEntity wall : Say EntityCollided(mover, 2) = wall
        Say PickedEntity() = wall : Go 0, -2, 0 : Say EntityY(mover)""",
        [1, 1, -2],
    ),
    "LinePick takes the nearest": (
        """Square 0, -1, 0 : wall = Square(0, 1, 0) : Square 0, 0, 0
        Say LinePick(-2, 5, 3, 2, -8, 0) = wall : Picked
        Say PickedSurface() = GetSurface(wall, 1) : Say PickedTriangle()""",
        [1, -1, 1, 3, 0, 1, 0, 0.5, 1, 0],
    ),
    "of two triangles at once the later is picked": (
        "wall = Square() : LinePick 2, 5, 2, 0, -9, 0 : Say PickedTriangle()",
        [1],
    ),
    "a miss keeps the last point": (
        """wall = Square() : LinePick 1, 5, 2, 0, -9, 0 : Say LinePick(1, 5, 2, 0, -4.9, 0)
        Say PickedEntity() : Picked""",
        [0, 0, 1, 0, 2, 0, 1, 0, 1],
    ),
    "LinePick with a radius": (
        """wall = Ball(0, 3, 10) : EntityPickMode wall, 1 : EntityRadius wall, 2
        Say LinePick(0, 0, 0, 0, 0, 12) : LinePick 0, 0, 0, 0, 0, 12, 3 : Picked""",
        [0, 0, 1.8, 8.4, 0, -0.6, -0.8, 0.5],
    ),
    "CameraPick": (
        """c = CreateCamera() : CameraRange c, 1, 100 : wall = Square(0, 0, 10, -90)
        Say CameraPick(c, 150, 25) = wall : Picked
        CameraViewport c, 50, 0, 100, 100 : CameraZoom c, 2 : CameraPick c, 0, 100 : Picked
        CameraProjMode c, 2 : CameraZoom c, 0.25 : CameraPick c, 75, 50 : Say PickedX()""",
        [1, 5, 2.5, 10, 0, 0, -1, 0.1, -5, -5, 10, 0, 0, -1, 0.1, 2],
    ),
    "EntityPick measures in the entity's own units": (
        """wall = Square() : e = Ball(1, 8, 2) : RotateEntity e, 90, 0, 0 : Say EntityPick(e, 5)
        ScaleEntity e, 2, 2, 2 : Say EntityPick(e, 5) = wall : Picked""",
        [0, 1, 1, 0, 2, 0, 1, 0, 0.8],
    ),
    "EntityVisible": (
        """a = Ball(0, 5, 0) : b = Ball(0, -5, 0) : EntityPickMode a, 1 : EntityPickMode b, 1
        Say EntityVisible(a, b) : wall = Square() : Say EntityVisible(a, b)
        Say EntityVisible(b, a) : EntityPickMode wall, 2, False : Say EntityVisible(a, b)
        EntityPickMode wall, 0 : Say EntityVisible(a, b)""",
        [1, 0, 1, 1, 1],
    ),
    "MeshesIntersect": (
        """a = CreateCube() : b = CreateCube() : Say MeshesIntersect(a, b)
        PositionEntity b, 2.2, 0, 0 : Say MeshesIntersect(a, b)
        RotateEntity b, 0, 45, 0 : Say MeshesIntersect(a, b) : Say MeshesIntersect(b, a)
        PositionEntity b, 1.8, 0, 1.8 : Say MeshesIntersect(a, b)
        ScaleEntity a, 9, 9, 9 : Say MeshesIntersect(a, b) : Say MeshesIntersect(a, CreateMesh())
        a = Square() : Say MeshesIntersect(a, Square(5)) : Say MeshesIntersect(a, Square(21))""",
        [1, 0, 1, 1, 0, 0, 0, 1, 0],
    ),
    "numbers that are none hit nothing": (
        """zero# = 0 : nan# = zero / zero : huge# = 1 / zero : wall = Square()
        b = Ball(0, 0, 0, 2) : EntityPickMode b, 1 : EntityPickMode CopyEntity(b), 3
        Say LinePick(nan, 5, 0, 0, -9, 0) : Say LinePick(0, 5, 0, 0, nan, 0)
        Say LinePick(0, 5, 0, 0, 0, 0) : Say LinePick(0, 5, 0, 0, -9, 0, nan)
        Say LinePick(huge, 5, 0, 0, -9, 0) : mover = Ball(0, 5, 0) : Collisions 1, 2, 2, 2
        Go nan, 0, 0 : Say CountCollisions(mover)""",
        [0] * 6,
    ),
}


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    functions = calls = ""
    for number, (source, _) in enumerate(SCENES.values()):
        functions += f"Function Scene{number}()\n{source}\nEnd Function\n"
        calls += f'Scene{number} : Print "" : ClearWorld : ClearCollisions\n'
    program = textwrap.dedent(PRELUDE) + functions + calls
    lines = Blitz(tmp_path_factory.mktemp("scenes")).lines(program)
    return {name: list(map(float, line.split())) for name, line in zip(SCENES, lines, strict=True)}


@pytest.mark.parametrize("name", SCENES)
def test_scene(said, name):
    assert said[name] == pytest.approx(SCENES[name][1], abs=5e-5)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("Collisions -1, 1, 2, 2", "Collisions: a collision type must be from 0 to 999, not -1"),
        ("Print CollisionX(e, 1)", "CollisionX: there is no collision 1: the entity has 0"),
        ("CameraPick e, 0, 0", "CameraPick: the entity is a pivot, not a camera"),
        ("MeshesIntersect CreateCube(), e", "MeshesIntersect: the entity is a pivot, not a mesh"),
    ],
)
def test_errors(blitz, statement, message):
    assert message in blitz.error(f"Graphics3D 64, 64, 0, 2 : e = CreatePivot() : {statement}")
