"""The game in examples/lamplighter, played by a script."""

import math
import os
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import systems
from harness import read_picture

GAME = Path(__file__).parents[1] / "examples/lamplighter"
START = (-11, -21)
LANTERNS = [(-5, -12), (12, -18), (22, -3), (9, 2), (17, 16)]  # the path beside each
DOOR = (8, 26)
UNITS_A_FRAME, KINDLING_FRAMES, RETRY_FRAME = 0.48, 11, 75
ENTER, DOWN, RIGHT, ESCAPE = 28, 208, 205, 1


@pytest.fixture
def play(tmp_path):
    """Runs the game, with its save beside it, and returns what is saved then."""
    folder = shutil.copytree(
        GAME, tmp_path / "game", ignore=shutil.ignore_patterns("media", "dist")
    )
    subprocess.run([sys.executable, folder / "make_media"], check=True)
    saves = folder / "source/saves.bb"
    saves.write_text(saves.read_text().replace('SaveFolder("Lamplighter") + ', ""))
    assert systems.current.build(folder / "main.bb", folder / "game", "-d", "-Werror") == 0
    (folder / "save.txt").write_text("quality=0\nrows=36\n")

    def run(script, frames):
        settings = {"HEADLESS": 1, "KEYS": ",".join(script), "FRAMES": frames}
        settings["SCREENSHOT"] = tmp_path / "screen.png"
        variables = {f"BLITZLLVM_{name}": str(value) for name, value in settings.items()}
        process = subprocess.run(
            [folder / "game"], cwd=folder, env=os.environ | variables, capture_output=True
        )
        assert process.returncode == 0, process.stderr
        assert b".wgsl" not in process.stderr
        lines = (line.split("=") for line in (folder / "save.txt").read_text().splitlines())
        return {name: int(value) for name, value in lines}

    return run


def steer(places, frame):
    """Return a script for the left stick that stops at each place, and the frame after it."""
    script = []
    for (x0, z0), (x1, z1) in pairwise(places):
        count = math.ceil(math.dist((x0, z0), (x1, z1)) / UNITS_A_FRAME)
        push = math.dist((x0, z0), (x1, z1)) / (count * UNITS_A_FRAME)
        lean = (0.2 + 0.8 * push) / math.dist((x0, z0), (x1, z1))  # beyond the dead zone
        frames = f"{frame}-{frame + count - 1}"
        script += [f"jx={(x1 - x0) * lean:.4f}@{frames}", f"jy={(z0 - z1) * lean:.4f}@{frames}"]
        script.append(f"j1@{frame + count - 2}")  # scares the shades
        frame += count + KINDLING_FRAMES
    return script, frame


def test_the_game_is_saved_continued_lost_and_won(play, tmp_path):
    in_russian = [f"{key}@{2 + i}" for i, key in enumerate([DOWN, ENTER, RIGHT, ESCAPE, ENTER])]
    script, frames = steer([START, *LANTERNS[:2]], 7)
    saved = play(in_russian + script, frames)
    assert (saved["language"], saved["lanterns"], saved["best"]) == (1, 0b11, 0)

    beside_second = (11.6, -17.1)
    # She waits among the shades. Only if that loses the game does Enter take her back.
    lose_and_retry = ["j1@2", "jx=0.6@3-18", "jy=-0.8@3-18", f"{ENTER}@{RETRY_FRAME}"]
    script, frames = steer([beside_second, *LANTERNS[2:], DOOR], RETRY_FRAME + 1)
    won = play(lose_and_retry + script, frames)
    assert won["lanterns"] == 0
    assert won["best"] == pytest.approx(saved["seconds"] + (frames - RETRY_FRAME) / 10, abs=1.5)
    assert read_picture(tmp_path / "screen.png").shape == (36, 64, 3)
