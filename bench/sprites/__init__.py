"""10,000 turned, tinted and blended sprites of 32 x 32 pixels, against raylib called from C.

Both filter bilinearly, and each sprite has its own angle and tint. Frames are timed and compared
as in the benchmark `frames`.
"""

import sys
from pathlib import Path

from bench.frames import Command, best_frames, check_alike, media, play
from bench.framework import Session, build_blitz, build_c

FOLDER = Path(__file__).parent
COUNT = 10_000


def run(session: Session) -> None:
    folder = session.folder
    media.disc().save(folder / "disc.png")
    program = build_blitz(folder, "sprites", (FOLDER / "sprites.bb").read_text())
    loop = build_c(folder, "loop", (FOLDER / "sprites.c").read_text(), "-shared", "-fPIC")
    commands: dict[str, Command] = {
        "ours": [program, str(COUNT)],
        "raylib": [sys.executable, "-m", f"{__name__}.with_raylib", loop, str(COUNT)],
    }
    ours, theirs = best_frames(session, commands, play).values()
    check_alike(ours, theirs, "sprites")
    table = session.table("Blended 2D")
    for work, our_time, their_time in [
        ("10,000 sprites, the frame", ours.seconds, theirs.seconds),
        ("10,000 sprites, the program's thread", ours.own_seconds, theirs.own_seconds),
    ]:
        figures = {"Ours, ms": 1e3 * our_time, "Peer, ms": 1e3 * their_time}
        table.speedup(work, our_time, their_time, against="raylib", at_least=1, figures=figures)
