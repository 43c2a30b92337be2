"""LoadBSP against Pillow decoding one 2048 x 2048 photograph from PNG.

The levels are synthetic towns with the proportions of real levels, whose 40 textures are looked
for and not found. A program times LoadBSP itself, from the file to the finished entity with its
lightmap and lights; the two sizes take turns, and each time is the best of several. A surface is
one draw, so the draws are counted by CountSurfaces.
"""

import io

from PIL import Image
from tools.media.levels import TOWN_TEXTURES, town
from tools.media.pictures import photograph

from bench.framework import Session, best_times, build_blitz, execute

SMALL, LARGE = 5_000, 50_000

PROGRAM = """
Graphics3D 64, 64, 0, 2
level = LoadBSP("{small}.bsp") : Print CountSurfaces(level) : FreeEntity level
For round = 1 To {rounds}
	Print Time("{small}.bsp", 10)
	Print Time("{large}.bsp", 1)
Next

Function Time#(file$, loads)
	start = MilliSecs()
	For i = 1 To loads
		FreeEntity LoadBSP(file)
	Next
	Return (MilliSecs() - start) / 1000.0 / loads
End Function
"""


def run(session: Session) -> None:
    for faces in (SMALL, LARGE):
        (session.folder / f"{faces}.bsp").write_bytes(town(faces).to_bytes())
    source = PROGRAM.format(small=SMALL, large=LARGE, rounds=5 if session.quick else 25)
    program = build_blitz(session.folder, "load", source)
    draws, *times = map(float, execute(program, cwd=session.folder).stdout.split())
    small, large = min(times[::2]), min(times[1::2])

    png = io.BytesIO()
    Image.fromarray(photograph(2048)).convert("RGB").save(png, "PNG")
    pillow = best_times({"": lambda: Image.open(png).load()}, seconds=1)[""]

    table = session.table("Loading levels")
    for faces, time, peer, against, limit in [
        (SMALL, small, pillow, "Pillow decoding a PNG", 1),
        (LARGE, large, small, f"{SMALL:,} faces", 11),
    ]:
        figures = {"ms": 1000 * time}
        table.cost(f"{faces:,} faces", time, peer, against=against, at_most=limit, figures=figures)
    table.cost("Draws", draws, TOWN_TEXTURES, against="its textures", at_most=1.1)
