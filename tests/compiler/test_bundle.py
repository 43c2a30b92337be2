"""Folders that run without Python or blitzc."""

import os
import platform
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile
from PIL import Image

from blitzc import installation
from blitzc.bundle import layout
from blitzc.cli import main
from blitzc.kits import pins
from harness import read_picture
from sound_files import protracker_module

JPEG_XL_SIGNATURE = b"\xff\x0a"
GAME = """
Graphics3D 64, 48
camera = CreateCamera()
cube = CreateCube() : PositionEntity cube, 0, 0, 3 : EntityFX cube, 1
EntityTexture cube, LoadTexture("Art\\green.jpg")
RenderWorld : Text 0, 0, "i" : Flip
same = StringWidth("iii") = StringWidth("WWW")
music = PlayMusic("art/song.mod")
Print same : Print music <> 0 : Print LoadImage("art/unexpected.dat")
maps = ReadFile("/proc/self/maps")
copy = WriteFile("maps.txt")
For i = 1 To 2000 : WriteLine copy, ReadLine(maps) : Next
"""


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("src/art").mkdir(parents=True)
    Image.new("RGB", (8, 8), (0, 200, 0)).save("src/art/green.jpg", quality=100)
    Path("src/game.bb").write_text('Print FileType("art/green.jpg")')


@pytest.fixture
def without_kit(monkeypatch):
    monkeypatch.setattr(pins, "parts", lambda *_: {})


@pytest.fixture
def offline(tmp_path_factory, monkeypatch):
    """Nothing is in the cache, and nothing answers."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("BLITZLLVM_CONDA_CHANNEL", address)
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("BLITZLLVM_KITS", str(tmp_path_factory.mktemp("kits")))
        yield


def bundle(output="out", *more):
    return main(["src/game.bb", "--bundle", "-o", output, *more])


@pytest.mark.parametrize("is_offline", [False, True])
def test_a_3d_bundle_runs_where_it_is_moved_on_what_it_holds(is_offline, tmp_path, request, capsys):
    if is_offline:
        request.getfixturevalue("offline")
    Path("src/game.bb").write_text(GAME)
    Path("src/art/song.mod").write_bytes(protracker_module())
    Path("src/art/unexpected.dat").write_bytes(JPEG_XL_SIGNATURE + bytes(20))
    assert bundle("out", "--media", "src/art") == 0
    reach = f"this machine's parts, so players need glibc {platform.libc_ver()[1]} or newer"
    assert (reach in capsys.readouterr().err) == is_offline
    shutil.rmtree("src")
    moved = Path("out").rename("moved: é*").absolute()
    Path("numpy.py").write_text("raise SystemExit(3)")
    # With no PATH there is no fontconfig, so a monospaced font can only be the bundle's.
    variables = {"BLITZLLVM_HEADLESS": "1", "BLITZLLVM_SCREENSHOT": "shot.png", "PATH": "/none"}
    variables |= {"PYTHONPATH": str(tmp_path), "PYTHONHOME": str(tmp_path)}
    played = subprocess.run([moved / "game"], env=variables, capture_output=True, timeout=120)
    assert (played.returncode, played.stdout) == (0, b"1\n1\n0\n")
    assert b"pillow-jxl-plugin" in played.stderr

    assert read_picture("shot.png")[24, 32].tolist() == pytest.approx([0, 200, 0], abs=2)
    files = re.findall(r" (/.*)", (moved / "maps.txt").read_text())
    assert any("libpython" in file for file in files)
    of_python = [file for file in files if re.search("python|numpy|wgpu", file, re.I)]
    assert [file for file in of_python if not file.startswith(str(moved))] == []
    assert not any(file.startswith(f"{sys.prefix}/lib/python") for file in files)

    assert sum(path.stat().st_size for path in moved.rglob("*")) < 120e6
    packages = {path.name.partition("-")[0] for path in (moved / layout.PACKAGES).iterdir()}
    assert not packages & {"llvmlite", "blitzc", "av", "pillow_jxl"}
    order = (moved / layout.LIBRARIES / "order.txt").read_text().split()
    assert (
        order.index("libogg.so.0") < order.index("libvorbis.so.0") < order.index("libopenmpt.so.0")
    )
    assert not {"libfluidsynth.so.3", "libc.so.6"} & set(order)
    notices = (moved / layout.RUNTIME / "NOTICES.txt").read_text()
    assert all(
        name in notices for name in ("numpy", "pillow", "wgpu", "python/", "openmpt", "fonts")
    )
    assert notices.startswith("No part of this program puts conditions on selling it")
    covered, cited = notices.split("\n\n")[3:6:2]
    assert re.search(r"libsndfile.*: LGPL", covered)
    assert re.search(r"libmpg123.so.0: LGPL", covered)
    assert not re.search("libopenmpt|libogg", covered)
    assert re.search(r"libopenmpt0.*: .*build-aux/", cited)

    shutil.rmtree(moved / layout.PACKAGES / "wgpu")
    broken = subprocess.run([moved / "game"], env=variables, capture_output=True, text=True)
    assert (broken.returncode, "is missing (No module named 'wgpu')" in broken.stderr) == (1, True)
    shutil.rmtree(moved / layout.RUNTIME)
    broken = subprocess.run([moved / "game"], env=variables, capture_output=True, text=True)
    assert (broken.returncode, "the whole of the folder" in broken.stderr) == (1, True)


def test_only_a_bundle_for_this_system_can_do_without_a_kit(without_kit, capsys):
    assert bundle() == 0
    assert subprocess.check_output(["out/game"]) == b"0\n"
    assert "warning: blitzc knows of no ziglang" in capsys.readouterr().err
    assert bundle("dist", "--target", "windows") == 1
    assert not Path("dist").exists()


def test_a_cache_that_cannot_be_written_stops_no_bundle(monkeypatch, capsys):
    monkeypatch.setenv("BLITZLLVM_KITS", "src/game.bb/kits")
    assert bundle() == 0
    assert subprocess.check_output(["out/game"]) == b"0\n"
    assert "game.bb/kits: Not a directory" in capsys.readouterr().err


def test_a_bundle_runs_in_a_folder_whose_name_is_not_utf_8():
    Path("src/game.bb").write_text(
        'Graphics3D 8, 8 : CameraClsColor CreateCamera(), 0, 0, 9 : RenderWorld : Text 0, 9, "i"\n'
        'Print Hex(ReadPixel(1, 1)) : Print ImageWidth(LoadImage("art/green.jpg"))\n'
        'Print LoadSound("art/beep.ogg") <> 0'
    )
    soundfile.write("src/art/beep.ogg", [0.0] * 500, 8000)
    folder = Path(os.fsdecode(b"Spiele f\xfcr dich")).absolute()
    assert bundle(str(folder), "--media", "src/art") == 0
    variables = {"BLITZLLVM_HEADLESS": "1"}
    played = subprocess.run([folder / "game"], env=variables, capture_output=True, timeout=120)
    assert played.stdout == b"FF000009\n8\n1\n", played.stderr


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
@pytest.mark.parametrize("flags", [["--bundle", "-o", "out"], ["-o", "game"], []])
def test_a_signal_during_a_build_leaves_all_as_it_was(number, flags, tmp_path):
    """The C compiler is the last step of a build. This one signals blitzc, and then links."""
    assert bundle() == 0
    without_kit = "from blitzc.kits import pins; pins.parts = lambda *_: {}"
    blitzc = f"{without_kit}; from blitzc.__main__ import console; console()"
    Path("game").write_text("older")
    Path("tools").mkdir()
    for name in ("cc", "gcc"):
        script = f'#!/bin/sh\nkill -{number.value} $PPID\nexec {shutil.which(name)} "$@"\n'
        Path("tools", name).write_text(script)
        Path("tools", name).chmod(0o755)
    Path("src/game.bb").write_text("Print 2")

    def everything():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    before = everything()
    variables = {"PATH": f"{tmp_path}/tools:{os.environ['PATH']}", "TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", blitzc, "src/game.bb", *flags]
    built = subprocess.run(command, env=os.environ | variables, capture_output=True, timeout=120)
    assert built.returncode in (-number, 128 + number)
    assert (built.stdout, built.stderr) == (b"", b"")
    assert everything() == before


def test_a_console_bundle_has_no_python_and_replaces_the_one_before():
    assert bundle() == 0
    assert subprocess.check_output(["out/game"]) == b"0\n"
    assert bundle("out", "--media", "src/art/green.jpg") == 0
    assert subprocess.check_output(["out/game"]) == b"1\n"
    files = sorted(path.name for path in Path().rglob("*") if path.is_file())
    assert files == ["contents.txt", "game", "game.bb", "green.jpg", "green.jpg"]


def test_the_executable_gives_way_to_media_of_its_name():
    Path("src/game.bb").rename("src/art.bb")
    assert main(["src/art.bb", "--bundle", "-o", "out", "--media", "src/art"]) == 0
    assert subprocess.check_output(["out/art.run"]) == b"1\n"


def test_a_new_bundle_keeps_saved_games_and_drops_old_media():
    assert bundle("out", "--media", "src/art") == 0
    Path("out/art/save.dat").write_text("level 9")
    assert bundle() == 0
    assert [path.name for path in Path("out/art").iterdir()] == ["save.dat"]
    assert bundle() == 0
    assert Path("out/art/save.dat").read_text() == "level 9"


def test_the_libraries_that_calldll_may_name_come_along():
    Path("src/userlibs").mkdir()
    Path("demo.c").write_text("int answer(void) { return 42; }")
    subprocess.run(["gcc", "-shared", "-fPIC", "demo.c", "-o", "src/userlibs/demo.so"], check=True)
    Path("src/game.bb").write_text('Print CallDLL("demo.dll", "answer")')
    assert bundle() == 0
    shutil.rmtree("src/userlibs")
    assert subprocess.check_output(["out/game"]) == b"42\n"


def test_the_libraries_behind_decls_come_along():
    Path("libs").mkdir()
    Path("libs/twice.decls").write_text('.lib "Twice.dll"\nTwice%(n%)')
    compile_library = ["cc", "-shared", "-fPIC", "-o", "libs/libtwice.so", "-x", "c", "-"]
    subprocess.run(compile_library, input=b"int Twice(int n) { return 2 * n; }", check=True)
    Path("src/game.bb").write_text("Print Twice(21)")
    assert bundle("out", "--userlibs", "libs") == 0
    shutil.rmtree("libs")
    assert subprocess.check_output(["out/game"]) == b"42\n"


@pytest.mark.parametrize("shared", ["called", "imported"])
def test_libraries_of_one_name_must_be_the_same(shared, capsys):
    def build(library, text, *more):
        command = ["cc", "-shared", "-fPIC", "-o", library, "-x", "c", "-", *more]
        subprocess.run(command, input=text, text=True, check=True)

    for folder in ("a", "b"):
        Path(folder).mkdir()
        build(f"{folder}/libcommon.so", f"int Value(void) {{ return '{folder}'; }}")
        text = "int Value(void); int Twice(void) { return 2 * Value(); }"
        build(f"{folder}/lib{folder}.so", text, f"-L{folder}", "-lcommon")
        library, symbol = ("common", "Value") if shared == "called" else (folder, "Twice")
        Path(folder, "lib.decls").write_text(f'.lib "{library}"\nOf_{folder}%() : "{symbol}"')
    Path("src/game.bb").write_text("Print Of_a() + Of_b()")
    assert bundle("out", "--userlibs", "a", "--userlibs", "b") == 1
    assert "have different libraries named libcommon.so" in capsys.readouterr().err
    shutil.copy("a/libcommon.so", "b")
    assert bundle("out", "--userlibs", "a", "--userlibs", "b") == 0


@pytest.mark.parametrize(("target", "words"), [(".", "above itself"), ("gone", "neither a file")])
def test_bad_links_among_the_media(target, words, capsys):
    Path("src/art/link").symlink_to(target)
    assert bundle("out", "--media", "src/art") == 1
    assert words in capsys.readouterr().err


def test_a_failed_build_leaves_the_older_bundle_whole(without_kit, monkeypatch):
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


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"native_folder": "/nowhere/blitznative"}, "installation that built this program is gone"),
        ({"fingerprint": "older"}, "installation that built this program has changed"),
        ({"libpython": "/nowhere/libpython.so"}, "Install that Python again"),
    ],
)
def test_a_plain_executable_misses_its_installation(change, words, blitz, monkeypatch):
    other = installation.this_installation()._replace(**change)
    monkeypatch.setattr(installation, "this_installation", lambda: other)
    assert words in blitz.error("CountGfxDrivers")


@pytest.mark.skipif(
    platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs qemu on x86-64"
)
def test_the_oldest_processor_runs_a_program_or_is_named_as_the_cause():
    def run(source):
        Path("src/game.bb").write_text(source)
        assert main(["src/game.bb", "-o", "game"]) == 0
        command = ["qemu-x86_64", "-cpu", "qemu64", "game"]
        return subprocess.run(command, capture_output=True, text=True, timeout=120)

    assert run("x# = Len(CommandLine()) + 2.5 : Print Floor(x) + Sqr(x * 10)").stdout == "7.0\n"
    hosted = run('Print LoadSound("none")')
    assert hosted.stdout == "0\n" or "lacks SSE4.2" in hosted.stderr
