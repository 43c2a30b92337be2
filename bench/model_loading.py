"""Loading a model of each format, against assimp reading the same file.

Ours is LoadMesh or LoadMD2 and then FreeEntity, in a compiled program: it includes reading the
file, making normals where there are none and filling the entity. The peer is aiImportFile, without
any post-processing, and aiReleaseImport. Both must find the same number of triangles. Each time is
the best of several batches. Growth compares the time per triangle of a large and a small file.
"""

import ctypes
import ctypes.util
from collections.abc import Callable
from pathlib import Path

from tools.media import models
from tools.media.models import Mesh

from bench.framework import Session, best_times, build_blitz, execute

WRITERS: dict[str, Callable[[Mesh], bytes]] = {
    "mesh.b3d": models.b3d_file,
    "mesh.3ds": models.studio_file,
    "text.x": models.x_text_file,
    "binary.x": models.x_binary_file,
    "compressed.x": lambda mesh: models.x_compressed(models.x_binary_file(mesh)),
    "mesh.glb": models.glb_file,
    "mesh.md2": lambda mesh: models.md2_file(mesh, [(0, 0, frame) for frame in range(40)]),
}
PARTS = 100
SMALL, LARGE = 5_000, 50_000
MD2_SHARE = 4_000 / LARGE  # the format allows 4,096 triangles

PROGRAM = """
    Function Load(file$)
        If Right(file, 3) = "md2" Then Return LoadMD2(file) Else Return LoadMesh(file)
    End Function

    Graphics3D 16, 16, 0, 2
    MoveEntity CreateCamera(), 0, 0, -100
    list = ReadFile("files.txt")
    While Not Eof(list)
        file$ = ReadLine(list)
        model = Load(file) : RenderWorld : FreeEntity model
        best# = 1000000
        For batch = 1 To {batches}
            start = MilliSecs()
            Repeat : Until MilliSecs() > start
            count = 0
            Repeat
                FreeEntity Load(file)
                count = count + 1
            Until MilliSecs() > start + 60
            taken# = (MilliSecs() - start - 0.5) / count
            If taken < best Then best = taken
        Next
        Print TrisRendered() + " " + best
    Wend
"""


class AssimpMesh(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint) for name in ("primitive_types", "vertex_count", "face_count")]


class AssimpScene(ctypes.Structure):
    _fields_ = (
        ("flags", ctypes.c_uint),
        ("root", ctypes.c_void_p),
        ("mesh_count", ctypes.c_uint),
        ("meshes", ctypes.POINTER(ctypes.POINTER(AssimpMesh))),
    )


def assimp_seconds(path: Path, triangle_count: int, seconds: float) -> float:
    assimp = ctypes.CDLL(ctypes.util.find_library("assimp"))
    assimp.aiImportFile.restype = ctypes.POINTER(AssimpScene)

    def load() -> None:
        scene = assimp.aiImportFile(bytes(path), 0)
        assert (
            sum(m[0].face_count for m in scene[0].meshes[: scene[0].mesh_count]) == triangle_count
        )
        assimp.aiReleaseImport(scene)

    return best_times({"assimp": load}, seconds=seconds)["assimp"]


def run(session: Session) -> None:
    cases = {}
    for name, write in WRITERS.items():
        for size in (SMALL, LARGE):
            count = round(size * MD2_SHARE) if name.endswith("md2") else size
            path = session.folder / f"{size}-{name}"
            path.write_bytes(write(models.hills(count)))
            cases[name, size] = path, count
    part = models.b3d_node(b"part", models.b3d_mesh(models.hills(SMALL // PARTS)))
    path = session.folder / "parts.b3d"
    path.write_bytes(models.b3d_of(models.b3d_node(b"top", *[part] * PARTS)))
    cases[f"{PARTS} small parts.b3d", SMALL] = path, SMALL
    (session.folder / "files.txt").write_text("".join(f"{p.name}\n" for p, _ in cases.values()))
    source = PROGRAM.format(batches=3 if session.quick else 15)
    lines = execute(build_blitz(session.folder, "load", source), cwd=session.folder).stdout

    table, ours = session.table("Loading models"), {}
    for (case, (path, count)), line in zip(cases.items(), lines.splitlines(), strict=True):
        triangles, milliseconds = line.split()
        assert int(triangles) == count
        ours[case] = float(milliseconds) / 1000
        theirs = assimp_seconds(path, count, 0.2 if session.quick else 1)
        work, figures = f"{case[0]}, {count:,} triangles", {"ms": float(milliseconds)}
        table.speedup(work, ours[case], theirs, against="assimp", at_least=1, figures=figures)

    growth = session.table("Time per triangle of a model ten times as large")
    for name in WRITERS:
        large, small = ours[name, LARGE] / LARGE, ours[name, SMALL] / SMALL
        growth.cost(name, large, small, against="the small one", at_most=1.5)
