"""Smooth text against Pillow with Raqm, which also shapes with HarfBuzz.

Both work on a line of 20 pixels whose number, or whose letters, differ from call to call, and both
draw with the processor. Each figure is the best of several rounds, and the widths are compared.
"""

import timeit
from collections.abc import Callable

from PIL import Image, ImageDraw, ImageFont

from bench.framework import Session, build_blitz, execute
from blitzrt.fonts.faces import find_face

ROUNDS = 5
EM = 20
SAMPLE = "Your score is 20345 points"

PROGRAM = """
    Graphics 64, 64, 0, 2 : SetBuffer ImageBuffer(CreateImage(400, 40))
    SetFont LoadFont("{file}", -{em}) : SetBlend 1
    results = WriteFile("results")
    WriteLine results, StringWidth("{sample}")
    For round = 1 To {rounds}
        start = MilliSecs()
        For call = 1 To {calls}
            n = n + 1
            score$ = "Your score is " + n + " points"
            unseen$ = "Your score is " + Chr(65 + n Mod 26) + Chr(65 + n / 26 Mod 26)
            unseen = unseen + Chr(65 + n / 676 Mod 26) + Chr(65 + round) + " points"
            {statement}
        Next
        WriteLine results, MilliSecs() - start
    Next
"""


def run(session: Session) -> None:
    face = find_face("Arial", bold=False, italic=False)
    assert face and isinstance(face.file, str)
    font = ImageFont.truetype(face.file, EM, layout_engine=ImageFont.Layout.RAQM)
    pen = ImageDraw.Draw(Image.new("RGB", (400, 40)))
    works: dict[str, tuple[str, int, Callable[[], object]]] = {
        "Drawing a changing score": (
            "Text 0, 0, score",
            20_000,
            lambda: pen.text((0, 0), SAMPLE, font=font),
        ),
        "Measuring it": ("StringWidth score", 200_000, lambda: font.getlength(SAMPLE)),
        "Measuring a new line": ("StringWidth unseen", 2_000, lambda: font.getlength(SAMPLE)),
    }
    table = session.table("Smooth text")
    for work, (statement, calls, peer) in works.items():
        calls //= 4 if session.quick else 1
        source = PROGRAM.format(
            file=face.file, em=EM, sample=SAMPLE, rounds=ROUNDS, calls=calls, statement=statement
        )
        execute(build_blitz(session.folder, "text", source), cwd=session.folder)
        width, *milliseconds = map(int, (session.folder / "results").read_text().split())
        if abs(width - font.getlength(SAMPLE)) > 2:
            raise AssertionError(f"the line is {width} pixels wide, not {font.getlength(SAMPLE)}")
        ours = min(milliseconds) / 1000 / calls
        theirs = min(timeit.repeat(peer, number=200, repeat=ROUNDS)) / 200
        figures = {"Ours, µs": ours * 1e6, "Peer, µs": theirs * 1e6}
        table.speedup(work, ours, theirs, against="Pillow", figures=figures)
