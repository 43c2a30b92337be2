"""Single pixels from a Blitz program, against an empty Python function call.

The program sweeps a 640 x 480 back buffer, with a colour that differs from pixel to pixel, and
times itself with MilliSecs; its loops are part of our time. The peer is the call alone: the time
of its loop is taken off. Each figure is the best of several rounds, and the picture is checked.
"""

import timeit

import numpy as np

from bench.framework import Session, build_blitz, execute

WIDTH, HEIGHT = 640, 480
ROUNDS = 15

PROGRAM = """
    Graphics {width}, {height}, 0, 2
    SetBuffer BackBuffer()
    times = WriteFile("times")
    For round = 1 To {rounds}
        start = MilliSecs()
        Sweep()
        WriteLine times, MilliSecs() - start
    Next
    file = WriteFile("picture")
    For y = 0 To {height} - 1 : For x = 0 To {width} - 1
        WriteInt file, ReadPixel(x, y)
    Next : Next

    Function Sweep()
        For sweep = 1 To {sweeps}
            For y = 0 To {height} - 1 : For x = 0 To {width} - 1
                {statement}
            Next : Next
        Next
    End Function
"""

# The statement, and the share of an empty call that it may cost.
WORK = {
    "Color and Plot": ("Color 0, y And 255, x And 255 : Plot x, y", 0.3),
    "WritePixelFast": ("WritePixelFast x, y, (y And 255) Shl 8 Or (x And 255)", 0.05),
    "WritePixel": ("WritePixel x, y, (y And 255) Shl 8 Or (x And 255)", None),
}


def empty_call_seconds(calls: int) -> float:
    def best(statement: str) -> float:
        return min(timeit.repeat(statement, "def f(): pass", number=calls, repeat=ROUNDS))

    return (best("f()") - best("pass")) / calls


def pixel_seconds(session: Session, statement: str, sweeps: int) -> float:
    source = PROGRAM.format(
        width=WIDTH, height=HEIGHT, rounds=ROUNDS, sweeps=sweeps, statement=statement
    )
    execute(build_blitz(session.folder, "pixels", source), cwd=session.folder)
    y, x = np.mgrid[:HEIGHT, :WIDTH] & 255
    picture = np.fromfile(session.folder / "picture", np.uint32).reshape(HEIGHT, WIDTH)
    if not np.array_equal(picture, 0xFF000000 | y << 8 | x):
        raise AssertionError(f"{statement} drew the wrong picture")
    milliseconds = min(map(int, (session.folder / "times").read_text().split()))
    return milliseconds / 1000 / (sweeps * WIDTH * HEIGHT)


def run(session: Session) -> None:
    table = session.table("2D drawing")
    call = empty_call_seconds(500_000 if session.quick else 3_000_000)
    for work, (statement, target) in WORK.items():
        ours = pixel_seconds(session, statement, 60 if session.quick else 300)
        figures = {"Ours, ns": ours * 1e9, "Peer, ns": call * 1e9}
        table.cost(work, ours, call, against="empty Python call", at_most=target, figures=figures)
