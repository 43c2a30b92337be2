import numpy as np
import pytest

from scene.expected import near, rotation, source

SHOW_SIZE = "Show MeshWidth(m), MeshHeight(m), MeshDepth(m)"
# Prints each surface of m: its counts, three rows for each vertex, and one for each triangle.
DUMP = """
    For n = 1 To CountSurfaces(m)
        s = GetSurface(m, n) : Show CountVertices(s), CountTriangles(s)
        For v = 0 To CountVertices(s) - 1
            Show VertexX(s, v), VertexY(s, v), VertexZ(s, v)
            Show VertexNX(s, v), VertexNY(s, v), VertexNZ(s, v)
            Show VertexU(s, v), VertexV(s, v), VertexU(s, v, 1), VertexV(s, v, 1)
        Next
        For t = 0 To CountTriangles(s) - 1
            Show TriangleVertex(s, t, 0), TriangleVertex(s, t, 1), TriangleVertex(s, t, 2)
        Next
    Next
"""


class Surface:
    def __init__(self, rows):
        vertex_count, triangle_count = map(int, next(rows))
        fields = [next(rows) for _ in range(3 * vertex_count)]
        self.positions, self.normals, self.uvs = (np.array(fields[at::3]) for at in range(3))
        self.triangles = np.array([next(rows) for _ in range(triangle_count)], int)
        self.counts = vertex_count, triangle_count
        self.corners = self.positions[self.triangles]


def surfaces(rows, count):
    rest = iter(rows)
    found = [Surface(rest) for _ in range(count)]
    assert not list(rest)
    return found


def volume(*parts):
    """Positive if the triangles are clockwise from outside."""
    return sum(np.linalg.det(part.corners).sum() for part in parts) / 6


def close(values):
    return pytest.approx(np.array(values), abs=1e-4)


@source(f"""
    m = CreateCube()
    {DUMP}
""")
def test_cube(rows):
    (cube,) = surfaces(rows, 1)
    assert cube.counts == (24, 12)
    assert volume(cube) == pytest.approx(8)
    faces = [(0, 0, -1), (1, 0, 0), (0, 0, 1), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]
    top_lefts = [(-1, 1, -1), (1, 1, -1), (1, 1, 1), (-1, 1, 1), (-1, 1, 1), (-1, -1, -1)]
    assert cube.normals == close(np.repeat(faces, 4, axis=0))
    assert cube.positions[::4] == close(top_lefts)
    assert cube.uvs == close(np.tile([(0, 0), (1, 0), (1, 1), (0, 1)], (6, 2)))


@source(f"""
    m = CreateSphere()
    {DUMP}
""")
def test_sphere(rows):
    (sphere,) = surfaces(rows, 1)
    assert sphere.counts == (151, 224)  # the help gives 224 polygons for 8 segments
    longitude, colatitude = sphere.uvs[:, 0] * 2 * np.pi, sphere.uvs[:, 1] * np.pi
    ring = np.sin(colatitude)
    wanted = np.transpose([-np.sin(longitude) * ring, np.cos(colatitude), np.cos(longitude) * ring])
    assert sphere.positions == close(wanted)
    assert sphere.normals == close(wanted)
    assert (np.linalg.det(sphere.corners) > 0).all()
    assert 0.93 < volume(sphere) / (4 / 3 * np.pi) < 1


@source(f"""
    m = CreateCylinder(4)
    {DUMP}
    m = CreateCylinder(8, False)
    {DUMP}
""")
def test_cylinder(rows):
    side, lids, tube = surfaces(rows, 3)
    assert [side.counts, lids.counts, tube.counts] == [(10, 8), (8, 4), (18, 16)]
    assert volume(side, lids) == pytest.approx(4)
    assert side.positions[:3] == close([(0, 1, 1), (0, -1, 1), (-1, 1, 0)])
    assert side.uvs[:3, :2] == close([(0, 0), (0, 1), (0.25, 0)])
    assert lids.uvs[:, :2] == close(lids.positions[:, ::2] / 2 + 0.5)
    assert lids.normals == close(lids.positions * [0, 1, 0])


@source(f"""
    m = CreateCone(4)
    {DUMP}
    m = CreateCone(8, False)
    {DUMP}
""")
def test_cone(rows):
    side, base, hollow = surfaces(rows, 3)
    assert [side.counts, base.counts, hollow.counts] == [(9, 4), (4, 2), (17, 8)]
    assert volume(side, base) == pytest.approx(4 / 3)
    assert side.uvs[:4, 0] == close([0.125, 0.375, 0.625, 0.875])


@source("""
    m = CreateMesh() : s = CreateSurface(m) : Show CountSurfaces(m), GetSurface(m, 1) = s
    Show AddTriangle(s, 2, 1, 0), AddVertex(s, 1, 2, 3), AddVertex(s, 0, 0, 0, 0.25, 0.5)
    Show VertexRed(s, 0), VertexGreen(s, 0), VertexBlue(s, 0), VertexAlpha(s, 0)
    VertexColor s, 0, -5, 100.9, 300, 0.2
    Show VertexRed(s, 0), VertexGreen(s, 0), VertexBlue(s, 0), VertexAlpha(s, 0)
    VertexTexCoords s, 1, 7, 8, 9, 1
    Show VertexU(s, 1), VertexU(s, 1, 1), VertexV(s, 1, 1), VertexW(s, 1)
    VertexNormal s, 1, 4, 5, 6 : Show VertexNX(s, 1), VertexNY(s, 1), VertexNZ(s, 1)
    Show MeshWidth(m) : VertexCoords s, 1, -9, 0, 0 : Show MeshWidth(m)
    ClearSurface s, False, True : Show CountVertices(s), CountTriangles(s)
    ClearSurface s : Show CountVertices(s), MeshWidth(m)
""")
def test_editing_a_surface(rows):
    assert rows == near(
        (1, 1), (0, 0, 1), (255, 255, 255, 1), (0, 100, 255, 0.2), (0.25, 7, 8, 1), (4, 5, 6),
        [1], [10], (2, 0), (0, 0),
    )  # fmt: skip


@source("""
    s = GetSurface(CreateCube(), 1)
    VertexCoords s, 24, 9, 9, 9 : VertexColor s, -1, 9, 9, 9 : VertexTexCoords s, 0, 9, 9, 9, 2
    Show VertexX(s, 24), VertexRed(s, -1), TriangleVertex(s, 12, 0), TriangleVertex(s, 1, 3)
    Show VertexX(s, 1), CountVertices(s)
""")
def test_a_release_build_forgives_an_index_past_the_end(rows):
    assert rows == [[0, 0, 0, 0], [1, 24]]


@source(f"""
    m = CreateCube()
    {DUMP}
    ScaleMesh m, 1, 2, 3 : RotateMesh m, 10, 20, 30 : PositionMesh m, 4, 5, 6
    {DUMP}
    FlipMesh m
    {DUMP}
""")
def test_transforming_and_flipping(rows):
    before, after, flipped = surfaces(rows, 3)
    turn = rotation(10, 20, 30)
    assert after.positions == close((before.positions * [1, 2, 3]) @ turn.T + [4, 5, 6])
    unit_normals = after.normals / np.linalg.norm(after.normals, axis=1, keepdims=True)
    assert unit_normals == close(before.normals @ turn.T)
    assert volume(flipped) == pytest.approx(-48, abs=0.01)
    assert flipped.normals == close(-after.normals)


@source(f"""
    m = CreateCube() : FitMesh m, 1, 2, 3, 4, 5, 6
    {SHOW_SIZE}
    s = GetSurface(m, 1) : Show VertexX(s, 3), VertexY(s, 3), VertexZ(s, 3)
    FitMesh m, 0, 0, 0, 100, 10, 100, True : Show VertexX(s, 3), VertexY(s, 3), VertexZ(s, 3)
    m = Square(0, 0, 0) : FitMesh m, 0, 0, 0, 4, 6, 0
    {SHOW_SIZE}
""")
def test_fitting(rows):
    assert rows == near((4, 5, 6), (1, 2, 3), (46, 0, 44), (4, 6, 0))


@source(f"""
    m = CreateCube() : FitMesh m, 0, 0, 0, 4, 4, 10, True
    {SHOW_SIZE}
    m = Square(0, 0, 0) : FitMesh m, 0, 0, 0, 4, 4, 10, True
    {SHOW_SIZE}
""")
def test_a_uniform_fit_follows_the_depth_where_width_and_height_tie(rows):
    assert rows == near((10, 10, 10), (4, 4, 0))


@source("""
    a = CreateCube() : shared = CopyEntity(a) : own = CopyMesh(a) : ScaleMesh a, 3, 1, 1
    FreeEntity a : Show MeshWidth(shared), MeshWidth(own)
""")
def test_copy_entity_shares_the_mesh_and_copy_mesh_does_not(rows):
    assert rows == [[6, 2]]


@source("""
    m = CreateCube() : AddMesh CreateCube(), m : s = GetSurface(m, 1)
    Show CountSurfaces(m), CountVertices(s), CountTriangles(s), TriangleVertex(s, 12, 1)
    red = CreateBrush(255, 0, 0) : Show FindSurface(m, red), FindSurface(m, CreateBrush()) = s
    other = CreateCylinder() : PaintMesh other, red : AddMesh other, m
    Show CountSurfaces(m), FindSurface(m, red) = GetSurface(m, 2), CountTriangles(GetSurface(m, 2))
""")
def test_adding_merges_surfaces_with_equal_brushes(rows):
    assert rows == [[1, 48, 24, 25], [0, 1], [2, 1, 28]]


@source("""
    m = CreateMesh() : b = CreateBrush() : t = CreateTexture(1, 1, 1, 2)
    For change = 0 To 7
        Select change
        Case 1 : BrushColor b, 1, 2, 3
        Case 2 : BrushAlpha b, 0.5
        Case 3 : BrushShininess b, 0.5
        Case 4 : BrushBlend b, 3
        Case 5 : BrushFX b, 1
        Case 6 : BrushTexture b, t, 0, 2
        Case 7 : BrushTexture b, t, 1, 2
        End Select
        Show FindSurface(m, b) : s = CreateSurface(m, b)
    Next
    PaintEntity m, b : FreeBrush b : FreeBrush 0
    Show FindSurface(m, GetSurfaceBrush(s)) = s, FindSurface(m, GetEntityBrush(m)) = s
    e = CreateMesh() : EntityColor e, 1, 2, 3 : EntityAlpha e, 0.5 : EntityShininess e, 0.5
    EntityBlend e, 3 : EntityFX e, 1 : EntityTexture e, t, 1, 2
    Show FindSurface(m, GetEntityBrush(e)) = s
    EntityTexture e, 0, 0, 2 : Show FindSurface(m, GetEntityBrush(e)) = GetSurface(m, 6)
    PaintSurface GetSurface(m, 1), GetSurfaceBrush(s) : Show FindSurface(m, CreateBrush())
""")
def test_every_setting_of_a_brush_is_kept(rows):
    assert rows == [[0]] * 8 + [[1, 1], [1], [1], [0]]


@source(f"""
    m = CreateMesh() : s = CreateSurface(m)
    AddVertex s, 0, 0, 0 : AddVertex s, 0, 0, 1 : AddVertex s, 1, 0, 0 : AddTriangle s, 0, 1, 2
    AddVertex s, -0.0000001, 0, 0 : AddVertex s, 0, 9, 0 : AddVertex s, 0, 0, 1
    AddTriangle s, 3, 4, 5 : AddTriangle s, 0, 0, 1 : AddTriangle s, 0, 1, 99
    AddVertex s, 5, 5, 5 : UpdateNormals m
    {DUMP.replace("CountTriangles(s)", "2")}
""")
def test_normals_are_shared_by_position_whatever_the_areas(rows):
    between = (0.5**0.5, 0.5**0.5, 0)
    wanted = [between, between, (0, 1, 0), between, (1, 0, 0), between, (0, 0, 0)]
    assert surfaces(rows, 1)[0].normals == close(wanted)


@source("""
    m = CreateCube() : s = GetSurface(m, 1)
    LightMesh m, -255, -255, -200 : LightMesh m, 100, 200, 900, 2, -1, 1, -5
    For v = 0 To 8 Step 2 : Show VertexRed(s, v), VertexGreen(s, v), VertexBlue(s, v) : Next
""")
def test_light_mesh_falls_off_with_distance_and_angle(rows):
    slanted = 2 / 24**0.5 * 4 / 24**0.5
    lit = [(50, 100, 255), (100 * slanted, 200 * slanted, 255)]
    assert rows == near(*lit, *[(0, 0, 55)] * 3, within=1)


def test_a_mesh_of_many_surfaces_is_searched_and_measured_rightly_as_it_changes(blitz):
    source = """
        Graphics3D 8, 8 : mesh = CreateMesh() : cube = CreateCube() : Dim brush(99)
        For i = 0 To 99 : brush(i) = CreateBrush(i, 0, 0) : Next
        For i = 0 To 179
            PaintMesh cube, brush(i Mod 90) : AddMesh cube, mesh : PositionMesh cube, 1, 0, 0
            wrong = wrong + (MeshWidth(mesh) <> i + 2)
            wrong = wrong + (FindSurface(mesh, brush(i / 2)) <> GetSurface(mesh, i / 2 + 1))
        Next
        Print wrong + " " + CountSurfaces(mesh) + " " + FindSurface(mesh, brush(95))
        early = GetSurface(mesh, 5) : PaintSurface early, brush(70)
        Print (FindSurface(mesh, brush(70)) = early) + " " + FindSurface(mesh, brush(4))
        added = CreateSurface(mesh) : PaintSurface added, brush(95) : AddVertex added, 0, 9, 0
        Print (FindSurface(mesh, brush(95)) = added) + " " + MeshHeight(mesh)
        VertexCoords added, 0, 0, 0, 0 : Print MeshHeight(mesh)
    """
    assert blitz.lines(source) == ["0 90 0", "1 0", "1 10.0", "2.0"]
