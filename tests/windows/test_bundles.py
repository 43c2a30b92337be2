"""Bundles as a player gets them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import soundfile
from PIL import Image

import systems
from blitzc.cli import main
from harness import read_picture

GAME = """
Graphics3D 64, 48
camera = CreateCamera()
cube = CreateCube() : PositionEntity cube, 0, 0, 3 : EntityFX cube, 1
EntityTexture cube, LoadTexture("Art/green.jpg")
RenderWorld : Text 0, 0, "i" : Flip
Print LoadSound("art/beep.ogg") <> 0 : Print Twice(21)
"""


def test_a_game_runs_from_a_folder_with_spaces_and_other_alphabets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("src/art", "src/userlibs"):
        Path(folder).mkdir(parents=True)
    Path("src/game.bb").write_text(GAME)
    Image.new("RGB", (8, 8), (0, 200, 0)).save("src/art/green.jpg", quality=100)
    soundfile.write("src/art/beep.ogg", [0.0] * 500, 8000)
    Path("src/userlibs/twice.decls").write_text('.lib "Twice.dll"\nTwice%(n%)')
    twice = "int Twice(int n) { return 2 * n; }"
    systems.current.build_library(twice, tmp_path / "src/userlibs/twice")
    flags = ["--bundle", "--target", "windows", "-o", "out", "--media", "src/art"]
    assert main(["src/game.bb", *flags]) == 0
    shutil.rmtree("src")
    moved = Path("out").rename("Моя игра 遊戲 é").absolute()
    # Neither of these may be taken for the bundle's.
    Path("zlib.dll").write_text("a stranger's")
    Path("numpy.py").write_text("raise SystemExit(3)")

    def play():
        variables = {"BLITZLLVM_HEADLESS": "1", "BLITZLLVM_SCREENSHOT": "shot.png"}
        variables |= {"PYTHONPATH": ".", "PYTHONHOME": "."}
        command = systems.current.wine.command(moved / "game.exe")
        pipe = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, env=os.environ | variables, **pipe) as game:
            try:
                status = game.wait(timeout=120)
            finally:
                game.kill()
            # Wine's desktop may have inherited the pipe, which then never ends.
            os.set_blocking(game.stdout.fileno(), False)
            return status, game.stdout.read() or b""

    assert play() == (0, b"1\n42\n")
    assert read_picture("shot.png")[24, 32].tolist() == pytest.approx([0, 200, 0], abs=2)

    shutil.rmtree(moved / "blitz-runtime/lib")
    status, said = play()
    assert (status, b"the whole of the folder" in said) == (1, True)
