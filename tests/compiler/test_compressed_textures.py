"""Bundles that are made with --compress-textures."""

import os
import subprocess
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

import systems
from blitzc.bundle import layout
from blitzc.cli import main
from harness import read_picture

SIDE = 64
GAME = r"""
Graphics3D 64, 64, 0, 2
Global said = WriteFile("said.txt")
camera = CreateCamera() : CameraProjMode camera, 2
cube = CreateCube() : PositionEntity cube, 0, 0, 5 : EntityFX cube, 1

wall = Load("Art\WALL.png", 1)
EntityTexture cube, wall : RenderWorld : SaveBuffer BackBuffer(), "shown.bmp"
SaveTexture wall, "read.bmp"
WriteLine said, Lower(Right(TextureName(wall), 8))
WritePixel 0, 0, $FF010203, TextureBuffer(wall)
RenderWorld : SaveBuffer BackBuffer(), "drawn on.bmp"
SaveImage LoadImage("art/wall.png"), "image.bmp"
LoadImage "art/logo.png"

ClearTextureFilters
Load "art/wall.png", 1
Load "art/wall.png", 2
Load "art/wall.png", 4
Load "art/modded.bmp", 1
AsyncLoading True : ChangeDir "art"
SaveTexture Load("glass.png", 2), "../glass.png"

Function Load(file$, flags)
    free = AvailVidMem()
    texture = LoadTexture(file, flags)
    WriteLine said, free - AvailVidMem()
    Return texture
End Function
"""


def grainy(seed, channels=3):
    random = np.random.default_rng(seed)
    coarse = Image.fromarray(random.integers(0, 240, (3, 3, channels), np.uint8))
    return np.array(coarse.resize((SIDE, SIDE))) // 2 + random.integers(
        0, 6, (SIDE, SIDE, channels), np.uint8
    )


def play(bundle, **variables):
    game = bundle / "game"
    command = systems.current.wine.command(f"{game}.exe") if systems.on_windows() else [game]
    variables["BLITZLLVM_HEADLESS"] = "1"
    ended = subprocess.run(
        command, env=os.environ | variables, input="", capture_output=True, text=True, timeout=120
    )
    assert ended.returncode == 0, ended.stderr
    return (bundle / "said.txt").read_text().splitlines()


def test_textures_come_from_copies_wherever_only_the_eye_could_tell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("src/art").mkdir(parents=True)
    Path("src/game.bb").write_text(GAME)
    wall, glass = grainy(1), grainy(2, 4)
    pictures = {
        "wall.png": wall,
        "glass.png": glass,
        "logo.png": grainy(3),
        "modded.bmp": grainy(4),
    }
    pictures |= {"odd.png": grainy(5).repeat(2, 0)[:, 1:], "tiny.png": wall[:8]}
    for name, pixels in pictures.items():
        Image.fromarray(pixels).save(f"src/art/{name}")
    Path("src/art/damaged.png").write_bytes(Path("src/art/wall.png").read_bytes()[:-900])
    Path("src/art/notes.txt").write_text("no picture")
    command = ["src/game.bb", "--bundle", "--compress-textures", "-o", "out", "--media", "src/art"]
    assert main([*command, *["--target", "windows"] * systems.on_windows()]) == 0
    assert len(list(Path("out", layout.TEXTURES).iterdir())) == 3

    Image.fromarray(grainy(6)).save("out/art/modded.bmp")
    blocks, plain = SIDE * SIDE, 4 * SIDE * SIDE
    with_mips = sum(16 * max(1, SIDE // 4 >> level) ** 2 for level in range(7))
    expected = [with_mips, "wall.png", blocks, plain, plain, plain, blocks]
    said = play(Path("out").absolute(), BLITZLLVM_TEXTURE_BUDGET_MB="100")
    assert said == list(map(str, expected))
    assert 0 < np.abs(read_picture("out/shown.bmp").astype(int) - wall).mean() < 2
    assert np.array_equal(read_picture("out/read.bmp"), wall)
    assert np.array_equal(read_picture("out/image.bmp"), wall)
    assert np.array_equal(np.array(Image.open("out/glass.png")), glass)
    wall[0, 0] = 1, 2, 3
    assert np.array_equal(read_picture("out/drawn on.bmp"), wall)

    # Without a budget, a software driver shows the picture itself.
    play(Path("out").absolute(), BLITZLLVM_DRIVER="llvmpipe")
    assert np.array_equal(read_picture("out/shown.bmp"), grainy(1))


@pytest.mark.runs_no_program
@pytest.mark.parametrize(
    ("setting", "options", "compresses"),
    [
        ("", [], False),
        ("compress-textures = true", [], True),
        ("compress-textures = true", ["--no-compress-textures"], False),
        ("compress-textures = false", ["--compress-textures"], True),
    ],
)
def test_a_project_may_ask_for_them(tmp_path, setting, options, compresses):
    (tmp_path / "main.bb").write_text("Print 1")
    (tmp_path / "blitz.toml").write_text(setting)
    with patch("blitzc.bundle.write_bundle") as write_bundle:
        assert main([str(tmp_path), "--bundle", *options]) == 0
    assert write_bundle.call_args.kwargs["compress_textures"] is compresses
    assert main([str(tmp_path), "-c"]) == 0


def test_the_option_needs_a_bundle(capsys):
    assert main(["game.bb", "--compress-textures", "-o", "game"]) == 2
    assert "--compress-textures needs --bundle" in capsys.readouterr().err
