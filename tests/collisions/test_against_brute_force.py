"""Seeded picks and walks, checked with numpy against every triangle."""

import numpy as np
import pytest
from tools.media.levels import LevelWriter

from blitzrt.formats.bsp import read_level
from harness import Blitz

PICKS = """
Graphics3D 64, 64, 0, 2
mesh = CreateMesh() : EntityPickMode mesh, 2
PositionEntity mesh, 5, -3, 2 : RotateEntity mesh, 0, 90, 0 : ScaleEntity mesh, 0.5, 2, -1
in = ReadFile("triangles") : surface = CreateSurface(mesh)
While Not Eof(in)
	For corner = 1 To 3
		x# = ReadFloat(in) : y# = ReadFloat(in) : z# = ReadFloat(in)
		v = AddVertex(surface, x, y, z)
	Next
	AddTriangle surface, v - 2, v - 1, v
Wend
in = ReadFile("sweeps") : out = WriteFile("hits")
While Not Eof(in)
	x = ReadFloat(in) : y = ReadFloat(in) : z = ReadFloat(in)
	dx# = ReadFloat(in) : dy# = ReadFloat(in) : dz# = ReadFloat(in)
	WriteFloat out, LinePick(x, y, z, dx, dy, dz, ReadFloat(in)) <> 0
	WriteFloat out, PickedTime() : WriteFloat out, PickedTriangle()
	WriteFloat out, PickedX() : WriteFloat out, PickedY() : WriteFloat out, PickedZ()
Wend
CloseFile out
"""

# Each step is written as its start, its end and its number of collisions.
WALK = """
Graphics3D 64, 64, 0, 2
level = LoadBSP("{path}") : EntityType level, 2
walker = CreatePivot() : EntityRadius walker, 15, 24 : EntityType walker, 1
Collisions 1, 2, 2, {response}
SeedRnd 7 : out = WriteFile("steps")
fall# = 999
For i = 1 To 10000
	If fall > 150 Then PositionEntity walker, {start} : ResetEntity walker : fall = 0
	If Rand(12) = 1 Then RotateEntity walker, 0, Rnd(360), 0
	If Rand(60) = 1 And fall = 0 Then fall = -20
	WritePosition out, walker
	fall = fall + 2 : MoveEntity walker, 0, -fall, Rnd(24) : UpdateWorld
	WritePosition out, walker
	WriteFloat out, CountCollisions(walker)
	For hit = 1 To CountCollisions(walker)
		If CollisionNY(walker, hit) > 0.5 Then fall = 0
	Next
Next
CloseFile out

Function WritePosition(out, e)
	WriteFloat out, EntityX(e) : WriteFloat out, EntityY(e) : WriteFloat out, EntityZ(e)
End Function
"""


def dot(a, b):
    return (a * b).sum(-1)


def crossing_times(triangles, start, along):
    """Return when a line passes each triangle from its front, or infinity (Cramer's rule)."""
    a, b, c = triangles.transpose(1, 0, 2)
    normal, swing = np.cross(b - a, c - a), np.cross(start - a, along)
    with np.errstate(all="ignore"):
        speed = -dot(normal, along)
        time, u, v = (
            dot(normal, start - a) / speed,
            dot(c - a, swing) / speed,
            dot(a - b, swing) / speed,
        )
        crosses = (speed > 0) & (time >= 0) & (time <= 1) & (u >= 0) & (v >= 0) & (u + v <= 1)
    return np.where(crosses, time, np.inf)


def distances(triangles, points):
    """Return the distance from each point to each triangle, indexed [point, triangle]."""
    edges = np.roll(triangles, -1, axis=1) - triangles
    offsets = points[:, None, None] - triangles
    along = np.clip(dot(offsets, edges) / dot(edges, edges), 0, 1)
    to_edges = np.linalg.norm(offsets - along[..., None] * edges, axis=-1).min(-1)
    normals = np.cross(edges[:, 0], edges[:, 1])
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    over = (dot(np.cross(edges, offsets), normals[:, None]) >= 0).all(-1)
    return np.where(over, np.abs(dot(offsets[:, :, 0], normals)), to_edges)


@pytest.fixture(scope="module")
def picks(tmp_path_factory):
    """Return triangles in the world, and rows of start, line and radius with what each hit."""
    random, folder = np.random.default_rng(4), tmp_path_factory.mktemp("picks")
    sizes = random.choice([0.5, 2, 8], (600, 1, 1), p=[0.6, 0.35, 0.05])
    local = random.uniform(-20, 20, (600, 1, 3)) + sizes * random.normal(size=(600, 3, 3))
    sweeps = np.column_stack(
        [random.uniform(-20, 20, (900, 3)), random.normal(0, 20, (900, 3)), random.random(900)]
    )
    sweeps[:600, 6] = 0
    sweeps[::3, 3:6] *= np.eye(3)[random.integers(0, 3, 300)]  # along an axis
    local, sweeps = local.astype(np.float32), sweeps.astype(np.float32)
    local.tofile(folder / "triangles")
    sweeps.tofile(folder / "sweeps")
    Blitz(folder).lines(PICKS)
    hits = np.fromfile(folder / "hits", np.float32).reshape(-1, 6)
    x, y, z = local.astype(float).transpose(2, 0, 1)
    return np.stack([5 + z, 2 * y - 3, 2 + 0.5 * x], axis=-1), sweeps.astype(float), hits


def test_a_ray_picks_the_first_triangle_that_it_crosses(picks):
    triangles, sweeps, hits = picks
    assert 50 < hits[:600, 0].sum() < 550
    for sweep, (hit, time, triangle, *_) in zip(sweeps[:600], hits, strict=False):
        times = crossing_times(triangles, sweep[:3], sweep[3:6])
        assert hit == np.isfinite(times.min())
        if hit:
            assert (time, triangle) == (pytest.approx(times.min(), abs=1e-4), times.argmin())


def test_a_sphere_stops_where_it_first_touches_a_triangle_that_faces_it(picks):
    triangles, sweeps, hits = picks
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    assert 50 < hits[600:, 0].sum() < 250
    for sweep, (hit, time, triangle, *point) in zip(sweeps[600:], hits[600:], strict=True):
        start, along, radius = sweep[:3], sweep[3:6], sweep[6]
        way = start + np.linspace(0, time, 40)[:, None] * along
        near = (triangles.min(1) < way.max(0) + radius) & (triangles.max(1) > way.min(0) - radius)
        gaps = distances(triangles[(normals @ along < 0) & near.all(1)], way) - radius
        assert (gaps[:, gaps[0] > 0] > -1e-3).all()
        if hit:
            points = np.array([start, way[-1], point])
            at_start, at_end, of_point = distances(triangles[[int(triangle)]], points).ravel()
            assert at_start < radius or at_end == pytest.approx(radius, abs=1e-3)
            assert of_point < 1e-3


def walk(blitz, path, start, response):
    """Return the steps, and the numbers of those whose straight line passes through a face."""
    blitz.lines(WALK.format(path=path, start=", ".join(map(str, start)), response=response))
    steps = np.fromfile(blitz.folder / "steps", np.float32).reshape(-1, 7).astype(float)
    surfaces = read_level(path.read_bytes()).surfaces
    triangles = np.concatenate([s.vertices["position"][s.triangles] for s in surfaces]).astype(
        float
    )
    lows, highs = triangles.min(1), triangles.max(1)
    through = []
    for first in range(0, len(steps), 20):
        ends = steps[first : first + 20, :6].reshape(-1, 2, 3)
        near = triangles[((lows <= ends.max((0, 1))) & (highs >= ends.min((0, 1)))).all(1)]
        times = crossing_times(near, ends[:, :1], ends[:, 1:] - ends[:, :1])
        through += (first + np.flatnonzero(np.isfinite(times).any(1))).tolist()
    return steps, through


@pytest.mark.parametrize(("far", "response"), [(0, 2), (60000, 3)])
def test_a_walker_stays_in_a_bumpy_bowl_even_far_from_the_origin(blitz, far, response):
    heights = np.random.default_rng(5).uniform(0, 120, (17, 17))
    heights[[0, -1]] = heights[:, [0, -1]] = 9000
    writer = LevelWriter()
    writer.patch(
        [[(far + 90 * x, far + 90 * y, heights[y, x]) for x in range(17)] for y in range(17)]
    )
    path = blitz.folder / "bowl.bsp"
    path.write_bytes(writer.to_bytes())
    steps, through = walk(blitz, path, (-far - 720, 200, far + 720), response)
    assert through == []
    assert steps[:, 4].min() > 24
    assert np.ptp(steps[:, 3]) > 700


@pytest.mark.parametrize(
    ("level", "start", "response"),
    [
        ("nexuiz/maps/downer.bsp", (-1696, 200, 224), 2),
        ("openarena/maps/fan.bsp", (0, 352, -480), 3),
        ("defrag/maps/De4th_run1.bsp", (0, 840, -1256), 2),
    ],
)
def test_a_walker_never_passes_through_a_real_level(blitz, shared, level, start, response):
    steps, through = walk(blitz, shared / "data/bsp" / level, start, response)
    assert through == []
    assert (steps[:, 6] > 0).sum() > 3000
    assert np.ptp(steps[:, 3]) > 300
