"""Picks and collisions: how their cost grows with the triangles, and against testing them all.

A program makes seeded LinePicks of 2,000 units in any direction, and walking steps: a sphere of
radius 15 starts 1 above the ground, moves 10 ahead and 5 down, and slides. The time is the best of
several rounds and includes the program's own loop; building the index does not count.

Triangles grow tenfold in two ways: a town ten times as large, and the same hills cut ten times as
finely, where each sphere also lies over more of them.

The peer is a C loop that gives every triangle to the engine's own test, and slides in the same
way, and it must find the same hits. Its level is downer.bsp from ../shared or, where that is
missing, a town.
"""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tools.media.levels import LevelWriter, floor, town

from bench.framework import Session, build_blitz, build_c, execute
from blitzrt.formats.bsp import read_level

ROOT = Path(__file__).parents[1]
REAL_LEVEL = ROOT.parent / "shared/data/bsp/nexuiz/maps/downer.bsp"
SWEEPS, CHECKED, RADIUS = 20_000, 300, 15

# Reads rows of a start, a pick's line and a step. Prints the seconds for a pick and for a step,
# and then when the first of each hit something.
PROGRAM = f"""
Graphics3D 64, 64, 0, 2
level = LoadBSP("level.bsp") : EntityType level, 2 : EntityPickMode level, 2
walker = CreatePivot() : EntityType walker, 1 : EntityRadius walker, {RADIUS}
Collisions 1, 2, 2, 2
Dim s#({SWEEPS}, 8)
file = ReadFile("sweeps")
For i = 1 To {SWEEPS} : For j = 0 To 8 : s(i, j) = ReadFloat(file) : Next : Next

For round = 1 To Int(CommandLine())
	start = MilliSecs()
	For again = 1 To 5 : For i = 1 To {SWEEPS} : Pick i : Next : Next
	Print (MilliSecs() - start) / 5000.0 / {SWEEPS}
	start = MilliSecs()
	For again = 1 To 2 : For i = 1 To {SWEEPS} : Walk walker, i : Next : Next
	Print (MilliSecs() - start) / 2000.0 / {SWEEPS}
Next
For i = 1 To {CHECKED}
	Pick i : Print PickedTime()
	Walk walker, i
	If CountCollisions(walker) Then Print CollisionTime(walker, 1) Else Print 1
Next

Function Pick(i)
	LinePick s(i, 0), s(i, 1), s(i, 2), s(i, 3), s(i, 4), s(i, 5)
End Function

Function Walk(walker, i)
	PositionEntity walker, s(i, 0), s(i, 1), s(i, 2) : ResetEntity walker
	TranslateEntity walker, s(i, 6), s(i, 7), s(i, 8) : UpdateWorld
End Function
"""

# Prints the same, for the sweeps that are checked.
EVERY_TRIANGLE = r"""
#include <stdio.h>
#include <time.h>
#include "collision/slide.c"
#include "collision/sweep.c"

static DVec triangles[1 << 20][3];
static size_t count;

static bool sweep_all(BBSweep *sweep) {
    bool hit = false;
    for (size_t t = 0; t < count; t++) hit |= bb_sweep_triangle(sweep, triangles[t]);
    return hit;
}

static double pick(DVec from, DVec along) {
    BBSweep sweep = bb_sweep_begin(from, along, 0);
    sweep_all(&sweep);
    return sweep.hit.time;
}

static double walk(DVec from, DVec along) {
    BBMove move = bb_move_begin(from, dvec_step(from, along, 1));
    double first_hit = 1;
    for (int hits = 0; hits < 10; hits++) {
        BBSweep sweep = bb_sweep_begin(move.position, dvec_minus(move.goal, move.position), RADIUS);
        sweep.guards_centre = true;
        if (!sweep_all(&sweep)) break;
        if (hits == 0) first_hit = sweep.hit.time;
        if (bb_move_respond(&move, &sweep.hit, BB_RESPONSE_SLIDE) != BB_MOVE_GOES_ON) break;
    }
    return first_hit;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(void) {
    static BBVec3 rows[CHECKED][3];
    static double hits[CHECKED][2];
    count = fread(triangles, sizeof *triangles, 1 << 20, fopen("triangles", "rb"));
    if (!fread(rows, sizeof rows, 1, fopen("sweeps", "rb"))) return 1;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        int work = round % 2;
        double start = now();
        for (int i = 0; i < CHECKED; i++) {
            DVec from = dvec_widen(rows[i][0]), along = dvec_widen(rows[i][1 + work]);
            hits[i][work] = work ? walk(from, along) : pick(from, along);
        }
        printf("%g\n", (now() - start) / CHECKED);
    }
    for (int i = 0; i < CHECKED; i++) printf("%g %g\n", hits[i][0], hits[i][1]);
}
"""


@dataclass(frozen=True)
class Result:
    triangles: int
    seconds: dict[str, float]
    hit_times: NDArray[np.float64]


def hills(side: int) -> LevelWriter:
    """Return 4,096 units square of rolling ground, in side x side quads."""
    writer, size = LevelWriter(), 4096 / side
    for x, y in np.ndindex(side, side):
        square = floor(x * size, y * size, size)
        writer.quad([(a, b, 150 * math.sin(a / 300) * math.cos(b / 400)) for a, b, _ in square])
    return writer


def prepare(folder: Path, level: bytes) -> int:
    """Write the level, its triangles and sweeps from its ground. Return the number of triangles."""
    surfaces = read_level(level).surfaces
    triangles = np.concatenate([s.vertices["position"][s.triangles] for s in surfaces])
    a, b, c = triangles.astype(float).transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    areas = np.linalg.norm(normals, axis=1)
    weights = areas * (normals[:, 1] > 0.7 * areas)

    random = np.random.default_rng(0)
    under = random.choice(len(triangles), SWEEPS, p=weights / weights.sum())
    starts = np.einsum("sc,scx->sx", random.dirichlet([1, 1, 1], SWEEPS), triangles[under])
    starts += (RADIUS + 1) * normals[under] / areas[under, None]
    lines = random.normal(size=(SWEEPS, 3))
    lines *= 2000 / np.linalg.norm(lines, axis=1, keepdims=True)
    turns = random.uniform(0, math.tau, SWEEPS)
    steps = np.column_stack([10 * np.cos(turns), np.full(SWEEPS, -5), 10 * np.sin(turns)])

    (folder / "level.bsp").write_bytes(level)
    triangles.astype(float).tofile(folder / "triangles")
    np.hstack([starts, lines, steps]).astype(np.float32).tofile(folder / "sweeps")
    return len(triangles)


def run(session: Session) -> None:
    folder, rounds = session.folder, 3 if session.quick else 12
    ours = build_blitz(folder, "indexed", PROGRAM)
    includes = [f"-I{ROOT}/include", f"-I{ROOT}/runtime/engine"]
    constants = [f"-DCHECKED={CHECKED}", f"-DROUNDS={rounds}", f"-DRADIUS={RADIUS}"]
    peer = build_c(folder, "all", EVERY_TRIANGLE, "-O3", "-fno-math-errno", *includes, *constants)

    def measure(program: Path, level: bytes) -> Result:
        triangles = prepare(folder, level)
        output = np.array(execute(program, str(rounds), cwd=folder).stdout.split(), float)
        pick, step = output[: 2 * rounds].reshape(-1, 2).min(axis=0)
        return Result(triangles, {"Pick": pick, "Step": step}, output[2 * rounds :])

    def figures(result: Result, work: str) -> dict[str, float]:
        return {"Triangles": result.triangles, "Microseconds": 1e6 * result.seconds[work]}

    table = session.table("Picks and collisions")
    for name, levels in {
        "larger town": (town(1_000), town(10_000)),
        "finer hills": (hills(60), hills(190)),
    }.items():
        few, many = (measure(ours, level.to_bytes()) for level in levels)
        for work, seconds in many.seconds.items():
            table.cost(
                f"{work}, {name}",
                seconds,
                few.seconds[work],
                against=f"{few.triangles:,} triangles",
                at_most=2,
                figures=figures(many, work),
            )

    is_real = REAL_LEVEL.is_file()
    level = REAL_LEVEL.read_bytes() if is_real else town(2_000).to_bytes()
    indexed, plain = measure(ours, level), measure(peer, level)
    np.testing.assert_allclose(indexed.hit_times, plain.hit_times, atol=1e-3)
    for work, seconds in indexed.seconds.items():
        table.speedup(
            f"{work}, {REAL_LEVEL.name if is_real else 'town'}",
            seconds,
            plain.seconds[work],
            against="testing every triangle",
            at_least=50,
            figures=figures(indexed, work),
        )
