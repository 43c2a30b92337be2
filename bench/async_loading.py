"""Asynchronous loading, against the same program with the switch off.

A round loads 24 PNGs of 1024 x 1024, or 50 models of 50,000 triangles, and then asks each for its
size, which waits for it. The sizes must be the same both ways. Each time is the best of the rounds.

For frame times, a loop draws a turning scene and flips, first idle and then while everything
above loads, with the models below a hidden pivot. Only frames with loads in flight count; the load
calls are made between two frames, and are timed above. The loop is timed in whole milliseconds.
"""

import numpy as np
from PIL import Image
from tools.media import models
from tools.media.pictures import photograph

from bench.framework import Session, build_blitz, execute

PICTURES, MODELS = 24, 50

SHARED = f"""
    Dim handles({PICTURES + MODELS})
    Graphics3D 640, 480, 0, 2
    Global holder = CreatePivot()
    HideEntity holder

    Function Load(kind$, index)
        If kind = "textures" Then Return LoadTexture(index + ".png")
        If kind = "images" Then Return LoadImage(index + ".png")
        Return LoadMesh("model." + kind, holder)
    End Function

    Function Size(kind$, loaded)
        If kind = "textures" Then Return TextureWidth(loaded)
        If kind = "images" Then Return ImageWidth(loaded)
        Return CountTriangles(GetSurface(loaded, 1))
    End Function

    Function Free(kind$, loaded)
        Select kind
            Case "textures" : FreeTexture loaded
            Case "images" : FreeImage loaded
            Default : FreeEntity loaded
        End Select
    End Function
"""

THROUGHPUT = """
    Function Round(kind$, count, threads)
        AsyncLoading threads
        start = MilliSecs()
        For index = 0 To count - 1 : handles(index) = Load(kind, index) : Next
        called = MilliSecs()
        For index = 0 To count - 1 : total = total + Size(kind, handles(index)) : Next
        times$ = (called - start) + " " + (MilliSecs() - start)
        Print kind + " " + threads + " " + times + " " + total
        For index = 0 To count - 1 : Free(kind, handles(index)) : Next
        RenderWorld : Flip False
    End Function
"""

FRAMES = f"""
    MoveEntity CreateCamera(), 0, 0, -4
    CreateLight()
    Global ball = CreateSphere(32)
    ScaleEntity ball, 3, 3, 3
    EntityTexture ball, LoadTexture("0.png")
    AsyncLoading True

    Function Frame(label$)
        start = MilliSecs()
        TurnEntity ball, 1, 2, 0
        RenderWorld
        Text 10, 10, "Loading"
        Flip False
        ReadPixel(0, 0, FrontBuffer()) ; a headless Flip would not wait for the GPU
        WriteLine log, label + " " + (MilliSecs() - start)
    End Function

    Global log = WriteFile("frames.txt")
    For count = 1 To 20 : Frame("warm") : Next
    For round = 1 To Int(CommandLine())
        For count = 1 To 100 : Frame("idle") : Next
        For index = 0 To {PICTURES - 1} : handles(index) = Load("textures", index) : Next
        For index = {PICTURES} To {PICTURES + MODELS - 1} : handles(index) = Load("b3d", 0) : Next
        Repeat
            Frame("loading")
            done = TextureReady(handles({PICTURES - 1}))
        Until done And EntityReady(handles({PICTURES + MODELS - 1}))
        ClearHandles()
    Next
    CloseFile log

    Function ClearHandles()
        For index = 0 To {PICTURES - 1} : FreeTexture handles(index) : Next
        For index = {PICTURES} To {PICTURES + MODELS - 1} : FreeEntity handles(index) : Next
    End Function
"""


def write_media(session: Session) -> None:
    first = session.folder / "0.png"
    Image.fromarray(photograph(1024)[..., :3]).save(first)
    for index in range(1, PICTURES):
        (session.folder / f"{index}.png").write_bytes(first.read_bytes())
    mesh = models.hills(50_000)
    for ending, write in (("b3d", models.b3d_file), ("3ds", models.studio_file)):
        (session.folder / f"model.{ending}").write_bytes(write(mesh))


def measure_throughput(session: Session) -> None:
    kinds = {"textures": PICTURES, "images": PICTURES, "b3d": MODELS, "3ds": MODELS}
    calls = [
        f'Round("{k}", {count}, {threads})' for k, count in kinds.items() for threads in (0, 1)
    ]
    source = (
        SHARED + THROUGHPUT + "".join(f"    {c}\n" for c in calls * (2 if session.quick else 7))
    )
    output = execute(build_blitz(session.folder, "rounds", source), cwd=session.folder).stdout
    rounds: dict[tuple[str, str], list[list[int]]] = {}
    for kind, threads, *numbers in map(str.split, output.splitlines()):
        rounds.setdefault((kind, threads), []).append(list(map(int, numbers)))

    table = session.table("Asynchronous loading")
    for kind, count in kinds.items():
        off, on = (np.min(rounds[kind, threads], axis=0).tolist() for threads in "01")
        assert off[2] == on[2] == count * (1024 if count == PICTURES else 50_000)
        rows = (
            [("are ready", 1, 1.6), ("return", 0, 15)]
            if count == PICTURES
            else [("are ready", 1, 1.5)]
        )
        for what, column, target in rows:
            name = kind if count == PICTURES else f"{kind} models"
            figures = {"ms": on[column]}
            table.speedup(
                f"{count} {name} {what}",
                on[column],
                off[column],
                against="switch off",
                at_least=target,
                figures=figures,
            )


def measure_frames(session: Session) -> None:
    program = build_blitz(session.folder, "frames", SHARED + FRAMES)
    execute(program, "2" if session.quick else "30", cwd=session.folder)
    times: dict[str, list[int]] = {}
    for label, taken in map(str.split, (session.folder / "frames.txt").read_text().splitlines()):
        times.setdefault(label, []).append(int(taken))
    loading, idle = (float(np.percentile(times[label], 99)) for label in ("loading", "idle"))
    figures = {
        "ms": loading,
        "Median ms": float(np.median(times["loading"])),
        "Frames": len(times["loading"]),
    }
    session.table("A frame loop while loads run").cost(
        "99th-percentile frame", loading, idle, against="idle", at_most=2, figures=figures
    )


def run(session: Session) -> None:
    write_media(session)
    measure_throughput(session)
    measure_frames(session)
