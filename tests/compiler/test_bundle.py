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
from blitzc.bundle import host, needs
from blitzc.cli import main
from blitzc.commands import Commands
from harness import read_picture
from sound_files import protracker_module

GAME = """
Graphics3D 64, 48
camera = CreateCamera()
cube = CreateCube() : PositionEntity cube, 0, 0, 3 : EntityFX cube, 1
EntityTexture cube, LoadTexture("Art\\green.png")
RenderWorld : Text 0, 0, "i" : Flip
same = StringWidth("iii") = StringWidth("WWW")
music = PlayMusic("art/song.mod")
Print same : Print music <> 0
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
    Path("src/art/song.mod").write_bytes(protracker_module())
    assert bundle("out", "--media", "src/art") == 0
    shutil.rmtree("src")
    moved = Path("out").rename("moved: é*").absolute()
    Path("numpy.py").write_text("raise SystemExit(3)")
    # With no PATH there is no fontconfig, so a monospaced font can only be the bundle's.
    variables = {"BLITZLLVM_HEADLESS": "1", "BLITZLLVM_SCREENSHOT": "shot.png", "PATH": "/none"}
    variables |= {"PYTHONPATH": str(tmp_path), "PYTHONHOME": str(tmp_path)}
    assert subprocess.check_output([moved / "game"], env=variables, timeout=120) == b"1\n1\n"

    assert read_picture("shot.png")[24, 32].tolist() == [0, 200, 0]
    files = re.findall(r" (/.*)", (moved / "maps.txt").read_text())
    assert any("libpython" in file for file in files)
    of_python = [file for file in files if re.search("python|numpy|wgpu", file, re.I)]
    assert [file for file in of_python if not file.startswith(str(moved))] == []
    assert not any(file.startswith(f"{sys.prefix}/lib/python") for file in files)

    assert sum(path.stat().st_size for path in moved.rglob("*")) < 150e6
    packages = {path.name.partition("-")[0] for path in (moved / host.PACKAGES).iterdir()}
    assert not packages & {"llvmlite", "blitzc", "av"}
    order = (moved / host.LIBRARIES / "order.txt").read_text().split()
    assert (
        order.index("libogg.so.0") < order.index("libvorbis.so.0") < order.index("libopenmpt.so.0")
    )
    assert not {"libfluidsynth.so.3", "libc.so.6"} & set(order)
    notices = (moved / host.RUNTIME / "NOTICES.txt").read_text()
    assert all(
        name in notices for name in ("numpy", "pillow", "wgpu", "python/", "openmpt", "fonts")
    )

    shutil.rmtree(moved / host.RUNTIME)
    broken = subprocess.run([moved / "game"], env=variables, capture_output=True, text=True)
    assert (broken.returncode, "the whole of the folder" in broken.stderr) == (1, True)


def test_a_console_bundle_has_no_python_and_replaces_the_one_before():
    assert bundle() == 0
    assert subprocess.check_output(["out/game"]) == b"0\n"
    assert bundle("out", "--media", "src/art/green.png") == 0
    assert subprocess.check_output(["out/game"]) == b"1\n"
    files = sorted(path.name for path in Path().rglob("*") if path.is_file())
    assert files == ["contents.txt", "game", "game.bb", "green.png", "green.png"]


def test_a_new_bundle_keeps_saved_games_and_drops_old_media():
    assert bundle("out", "--media", "src/art") == 0
    Path("out/art/save.dat").write_text("level 9")
    assert bundle() == 0
    assert [path.name for path in Path("out/art").iterdir()] == ["save.dat"]
    assert bundle() == 0
    assert Path("out/art/save.dat").read_text() == "level 9"


def test_the_libraries_behind_decls_come_along():
    Path("libs").mkdir()
    Path("libs/twice.decls").write_text('.lib "Twice.dll"\nTwice%(n%)')
    compile_library = ["cc", "-shared", "-fPIC", "-o", "libs/libtwice.so", "-x", "c", "-"]
    subprocess.run(compile_library, input=b"int Twice(int n) { return 2 * n; }", check=True)
    Path("src/game.bb").write_text("Print Twice(21)")
    assert bundle("out", "--userlibs", "libs") == 0
    shutil.rmtree("libs")
    assert subprocess.check_output(["out/game"]) == b"42\n"


@pytest.mark.parametrize(("target", "words"), [(".", "above itself"), ("gone", "neither a file")])
def test_bad_links_among_the_media(target, words, capsys):
    Path("src/art/link").symlink_to(target)
    assert bundle("out", "--media", "src/art") == 1
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("commands", "media", "wanted", "unwanted"),
    [
        ("opentcpstream", "", "cffi", "numpy"),
        ("graphics rect", "", "wgpu", "pillow-jxl-plugin"),
        ("loadmesh", "", "pillow-jxl-plugin", "miniaudio"),
        ("loadsound", "a.mid", "soundfile", "wgpu"),
        ("playmusic", "a.ogg", "libopenmpt.so.0", "libfluidsynth.so.3"),
        ("playmusic", "A.MID", "libfluidsynth.so.3", "pillow"),
        ("openmovie", "a.gif", "pillow", "av"),
        ("openmovie", "a.avi", "av", "libopenmpt.so.0"),
    ],
)
def test_only_what_the_commands_need(commands, media, wanted, unwanted):
    found = needs.needs_of(map(Commands().get, commands.split()), [Path(media)])
    names = found.packages | set(found.libraries)
    assert wanted in names
    assert unwanted not in names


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
    bundled = needs.ALWAYS | needs.GRAPHICS | needs.SOUND | needs.RARE_PICTURES
    assert required - bundled == {"find-libpython", "llvmlite", "platformdirs"}
    assert set(needs.PACKAGES_OF_GROUP) <= {command.group for command in Commands().values()}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"native_folder": "/nowhere/blitznative"}, "installation that built this program is gone"),
        ({"fingerprint": "older"}, "installation that built this program has changed"),
        ({"libpython": "/nowhere/libpython.so"}, "apt install libpython"),
    ],
)
def test_a_plain_executable_misses_its_installation(change, words, blitz, monkeypatch):
    other = linker.this_installation()._replace(**change)
    monkeypatch.setattr(linker, "this_installation", lambda: other)
    assert words in blitz.error("CountGfxDrivers")
