"""Folders that run without Python or blitzc."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from blitzc import linker
from blitzc.bundle import host
from blitzc.cli import main
from blitzc.commands import Commands
from harness import read_picture

GAME = """
Graphics3D 64, 48
camera = CreateCamera()
cube = CreateCube() : PositionEntity cube, 0, 0, 3 : EntityFX cube, 1
EntityTexture cube, LoadTexture("Art\\green.png")
RenderWorld : Flip
maps = ReadFile("/proc/self/maps")
copy = WriteFile("maps.txt")
For i = 1 To 2000 : WriteLine copy, ReadLine(maps) : Next
"""


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("src/art").mkdir(parents=True)
    Image.new("RGB", (8, 8), (0, 200, 0)).save("src/art/green.png")
    Path("src/game.bb").write_text('Print FileType("art/green.png")')


def bundle(output="out", *more):
    return main(["src/game.bb", "--bundle", "-o", output, *more])


def test_a_3d_bundle_runs_where_it_is_moved_on_what_it_holds(tmp_path):
    Path("src/game.bb").write_text(GAME)
    assert bundle("out", "--media", "src/art") == 0
    shutil.rmtree("src")
    moved = Path("out").rename("moved é*").absolute()
    variables = {"BLITZLLVM_HEADLESS": "1", "BLITZLLVM_SCREENSHOT": "shot.png", "PYTHONPATH": "."}
    subprocess.run([moved / "game"], env=variables, timeout=120, check=True)

    assert read_picture("shot.png")[24, 32].tolist() == [0, 200, 0]
    files = re.findall(r" (/.*)", (moved / "maps.txt").read_text())
    assert any("libpython" in file for file in files)
    of_python = [file for file in files if re.search("python|numpy|wgpu|libffi", file, re.I)]
    assert [file for file in of_python if not file.startswith(str(moved))] == []
    assert not any(file.startswith(f"{sys.prefix}/lib/python") for file in files)

    assert sum(path.stat().st_size for path in moved.rglob("*")) < 150e6
    packages = {path.name.partition("-")[0] for path in (moved / host.PACKAGES).iterdir()}
    assert not packages & {"llvmlite", "blitzc", "miniaudio", "av"}
    notices = (moved / host.RUNTIME / "NOTICES.txt").read_text()
    assert all(name in notices for name in ("numpy", "pillow", "wgpu", "python3"))

    shutil.rmtree(moved / host.RUNTIME)
    broken = subprocess.run([moved / "game"], env=variables, capture_output=True, text=True)
    assert (broken.returncode, "the whole of the folder" in broken.stderr) == (1, True)


def test_a_console_bundle_has_no_python_and_replaces_the_one_before():
    assert bundle() == 0
    assert subprocess.check_output(["out/game"]) == b"0\n"
    assert bundle("out", "--media", "src/art/green.png") == 0
    assert subprocess.check_output(["out/game"]) == b"1\n"
    files = sorted(path.name for path in Path().rglob("*") if path.is_file())
    assert files == ["README.txt", "game", "game.bb", "green.png", "green.png"]


def test_a_failed_build_leaves_the_older_bundle_whole(monkeypatch):
    assert bundle() == 0
    before = sorted(Path().rglob("*"))
    monkeypatch.setenv("PATH", "")
    assert bundle() == 1
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["src"], "is not a bundle"),
        (["src/game.bb"], "is not a bundle"),
        (["src/art/out", "--media", "src/art"], "inside the media folder"),
        (["out", "--media", "missing"], "does not exist"),
        (["out", "--media", "src"], "inside the source's folder"),
        (["old", "--media", "old/game"], "would be lost"),
    ],
)
def test_refusals(arguments, words, capsys):
    assert bundle("old") == 0
    before = sorted(Path().rglob("*"))
    assert bundle(*arguments) == 1
    assert words in capsys.readouterr().err
    assert sorted(Path().rglob("*")) == before


def test_every_dependency_of_the_host_has_its_commands():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    required = {re.split(r"[^\w-]", item)[0] for item in project["dependencies"]}
    bundled = host.ALWAYS.union(host.GRAPHICS, *host.PACKAGES_OF_GROUP.values())
    assert required - bundled == {"find-libpython", "llvmlite", "platformdirs"}
    assert set(host.PACKAGES_OF_GROUP) <= {command.group for command in Commands().values()}


def test_a_plain_executable_says_that_its_installation_has_gone(blitz, monkeypatch):
    gone = linker.this_installation()._replace(native_folder="/nowhere/blitznative")
    monkeypatch.setattr(linker, "this_installation", lambda: gone)
    assert "installation that built this program is gone" in blitz.error("CountGfxDrivers")
