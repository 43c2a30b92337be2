"""Times the cases of run_time.toml: every command that takes or walks a collection.

All cases are in one program, which is run for each. It takes the two sizes in turn, and reads the
processor time of all its threads from the C library. The first round is a warm-up, and the best of
the others counts. Freed memory stays with the program, or only the larger size would have to get
its pages from the system again. A case that outgrows a cache of the processor can still miss its
target by a little.

`python -m bench.growth.run_time WORD...` times the cases with one of the words in their names.
"""

import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from bench.framework import Session, build_blitz, declare_clock, execute
from bench.growth.media import write_media

FACTOR, MOST_GROWTH = 10, 12
KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(1 << 30), "MALLOC_MMAP_THRESHOLD_": str(1 << 25)}

PROGRAM = """
Type Thing : Field number, name$ : End Type
Dim item(0) : Dim thing.Thing(0) : Dim word$(0)
Global camera, started, round

Graphics3D 128, 128, 0, 2
chosen = Int(CommandLine())
For round = 0 To Int(GetEnv("ROUNDS"))
    For large = 0 To 1
        SeedRnd 1 : SetBuffer BackBuffer() : camera = CreateCamera()
        Select chosen
{choices}
        End Select
        Delete Each Thing : ClearCollisions : ClearWorld
    Next
Next

Function Prepare(n)
    Dim item(n) : Dim thing.Thing(n) : Dim word$(n)
End Function

; Puts an entity somewhere in a field, or a space, that is as dense whatever n is.
Function InField(entity, n)
    side# = 3 * Sqr(n) : PositionEntity entity, Rnd(side), 0, Rnd(side) : Return entity
End Function

Function InSpace(entity, n)
    side# = 3 * n ^ 0.3333 : PositionEntity entity, Rnd(side), Rnd(side), Rnd(side) : Return entity
End Function

Function InView(entity)
    PositionEntity entity, Rnd(-90, 90), Rnd(-90, 90), Rnd(200, 300) : Return entity
End Function

Function Grid(n)
    mesh = CreateMesh() : surface = CreateSurface(mesh) : side = Sqr(n)
    For i = 0 To n - 1
        x = i Mod side : z = i / side : v = AddVertex(surface, x, 0, z)
        AddVertex surface, x, 0, z + 1 : AddVertex surface, x + 1, 0, z
        AddTriangle surface, v, v + 1, v + 2
    Next
    Return mesh
End Function

Function Frame()
    RenderWorld : Flip False : ReadPixel 0, 0
End Function
"""

FUNCTION = """
Function Case{number}(n)
    Prepare n
    {before}
    started = ProcessorTime()
    {work}
    Print ProcessorTime() - started
    {after}
End Function
"""


@dataclass(frozen=True)
class Case:
    name: str
    size: int
    work: str
    before: str = ""
    after: str = ""
    growth: float = MOST_GROWTH


def read_cases() -> list[Case]:
    cases = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    return [Case(name, **fields) for name, fields in cases.items()]


def build(folder: Path, cases: list[Case]) -> Path:
    declare_clock(folder)
    write_media(folder)
    choices = "\n".join(
        f"Case {number} : Case{number} {case.size} * (1 + {FACTOR - 1} * large)"
        for number, case in enumerate(cases)
    )
    functions = (FUNCTION.format(number=number, **vars(case)) for number, case in enumerate(cases))
    return build_blitz(folder, "run_time", PROGRAM.format(choices=choices) + "".join(functions))


def run(session: Session, words: list[str] | None = None) -> None:
    cases = [case for case in read_cases() if any(word in case.name for word in words or [""])]
    program, table = build(session.folder, cases), session.table("Growth at run time")
    settings = {"ROUNDS": "2" if session.quick else "5", **KEEP_MEMORY}
    for number, case in enumerate(cases):
        output = execute(program, str(number), cwd=session.folder, env=settings).stdout
        times = [int(line) / 1000 for line in output.split()]
        few, many = min(times[2::2]), min(times[3::2])
        figures = {"Size": FACTOR * case.size, "Milliseconds": many}
        table.cost(case.name, many, few, against="a tenth", at_most=case.growth, figures=figures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        alone = Session(quick=False, folder=Path(scratch))
        run(alone, sys.argv[1:])
    print(alone.tables[0].render())
