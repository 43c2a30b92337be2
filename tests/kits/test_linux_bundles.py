"""Bundles start on any distribution with glibc 2.28."""

import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import soundfile
from PIL import Image

from blitzc.bundle import layout
from blitzc.kits import conda, store
from blitzc.kits.pins import Pin
from blitzc.platform import machine
from blitzc.platform.linux import bundling
from harness import read_picture
from sound_files import midi_file, protracker_module

# From the policy manylinux_2_28, less the libraries that a server lacks.
NEWEST = {"GLIBC": (2, 28), "GLIBCXX": (3, 4, 24), "CXXABI": (1, 3, 11), "GCC": (7, 0, 0)}
EVERYWHERE = {"libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1", "libpthread.so.0"}
EVERYWHERE |= {"libutil.so.1", "libresolv.so.2", "libmvec.so.1", "libgcc_s.so.1", "libstdc++.so.6"}
# The C and C++ libraries of Red Hat 8.
OLD_SYSTEM = {
    "noarch/sysroot_linux-64-2.28-h4ee821c_9.conda": (
        "c47299fe37aebb0fcf674b3be588e67e4afb86225be4b0d452c7eb75c086b851"
    ),
    "linux-64/libstdcxx-ng-8.5.0-hb70a093_19.tar.bz2": (
        "14d6612d172c899bc808378ed06fadf2d0b159283348ca267cbca26e4b7f329c"
    ),
    "linux-64/libgcc-ng-8.5.0-h9698f3f_19.tar.bz2": (
        "6f45713d91001c321676ee3c5ce6f9ef6fdd1220a2c3b9fc57a6edd8abe9e86b"
    ),
}


def is_elf(path):
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def test_no_binary_asks_for_more_than_glibc_2_28_has(project):
    project.bundle('Graphics3D 8, 8 : LoadTexture "a.jxl" : OpenMovie "a.avi"', "linux")
    binaries = [path for path in project.dist.rglob("*") if path.is_file() and is_elf(path)]
    assert {"game", "libpython.so", "libblitzkernels.so"} <= {path.name for path in binaries}
    held = {path.name for path in binaries}
    for path in binaries:
        told = subprocess.run(["readelf", "-dVW", path], capture_output=True, text=True, check=True)
        needed = set(re.findall(r"\(NEEDED\).*\[(?!ld-linux)(.*)\]", told.stdout))
        assert needed <= held | EVERYWHERE, path
        asked = told.stdout.partition("Version needs section")[2]
        for family, version in re.findall(r"Name: ([A-Z]+)_([\d.]+)", asked):
            if family in NEWEST:
                assert tuple(map(int, version.split("."))) <= NEWEST[family], (path, family)
        assert "GLIBC_" in asked or "libc.so.6" not in needed, path


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the old libraries are for x86-64")
def test_a_game_runs_on_glibc_2_28(project, tmp_path):
    def fetch(folder):
        for file, checksum in OLD_SYSTEM.items():
            conda.fetch(Pin(file, checksum, 0), folder, lambda _: None)

    old = store.entry("old-system", str(OLD_SYSTEM), fetch)
    [glibc] = old.glob("*/sysroot/lib64")
    Image.new("RGB", (8, 8), (0, 200, 0)).save(project.source / "green.jpg", quality=100)
    soundfile.write(project.source / "beep.ogg", [0.0] * 500, 8000)
    (project.source / "song.mod").write_bytes(protracker_module())
    (project.source / "song.mid").write_bytes(midi_file())
    game = """
        Graphics 64, 200 : DrawImage LoadImage("green.jpg"), 50, 0 : Text 20, 20, "i" : Flip
        Print LoadSound("beep.ogg") <> 0 : Print Sin(30)
        Print PlayMusic("song.mod") <> 0 : Print PlayMusic("song.mid") <> 0
        CopyFile "/proc/self/maps", "maps.txt"
    """
    media = [
        word
        for name in ("green.jpg", "beep.ogg", "song.mod", "song.mid")
        for word in ("--media", project.source / name)
    ]
    project.bundle(game, "linux", *media)
    assert (project.dist / "blitz-runtime/NOTICES.txt").read_text().startswith("No part")
    # A program looks for its bundle beside what the kernel has started.
    loader = shutil.copy(glibc / "ld-2.28.so", project.dist)
    command = [loader, "--inhibit-cache", "--library-path", f"{glibc}:{old}/lib", "./game"]
    variables = {"BLITZLLVM_HEADLESS": "1", "BLITZLLVM_SCREENSHOT": str(tmp_path / "shot.png")}
    variables["GCONV_PATH"] = str(glibc.parent / "usr/lib64/gconv")
    played = subprocess.run(command, cwd=project.dist, env=variables, capture_output=True)
    assert (played.returncode, played.stdout) == (0, b"1\n0.5\n1\n1\n"), played.stderr
    assert read_picture(tmp_path / "shot.png")[4, 54].tolist() == pytest.approx([0, 200, 0], abs=2)
    loaded = re.findall(r" (/.*\.so.*)", (project.dist / "maps.txt").read_text())
    assert str(glibc / "libc-2.28.so") in loaded
    assert all(file.startswith((str(old), str(project.dist))) for file in loaded)


def test_a_bundle_does_not_name_the_folders_of_its_author(project):
    project.bundle("Graphics 8, 8", "linux")
    private = [str(store.folder()).encode(), str(Path(layout.__file__).parents[3]).encode()]
    for file in project.files():
        content = (project.dist / file).read_bytes()
        assert not any(name in content for name in private), file


def test_a_userlib_that_needs_a_newer_system_is_named(project, capsys):
    source = b"#include <dlfcn.h>\nint Answer(void) { return !dlerror(); }"
    command = ["cc", "-shared", "-fPIC", "-o", project.source / "new.so", "-x", "c", "-"]
    subprocess.run(command, input=source, check=True)
    project.bundle('Print CallDLL("new", "Answer")', "linux")
    is_new = tuple(map(int, platform.libc_ver()[1].split("."))) >= (2, 34)  # which moved dlerror
    assert ("new.so needs glibc 2.34" in capsys.readouterr().err) == is_new


@pytest.mark.parametrize(
    "linking",
    [
        "--as-needed",
        "-rpath,/opt/lib",
        "-rpath,$ORIGIN",
        "--disable-new-dtags,-rpath,/a:${ORIGIN}/",
    ],
)
def test_a_userlib_that_will_not_find_its_imports_is_named(project, capsys, linking):
    def build(name, text, *more):
        command = ["cc", "-shared", "-fPIC", "-o", name, "-x", "c", "-", *more]
        subprocess.run(command, input=text, text=True, cwd=project.source / "userlibs", check=True)

    build("libbase.so", "int Half(void) { return 21; }")
    text = "int Half(void); int Answer(void) { return 2 * Half(); }"
    build("libtop.so", text, "-L.", "-lbase", f"-Wl,{linking}")
    (project.source / "userlibs/top.decls").write_text('.lib "top"\nAnswer%()')
    project.bundle("Print Answer()", "linux")
    is_warned = "libtop.so does not look beside itself" in capsys.readouterr().err
    played = subprocess.run([project.dist / "game"], capture_output=True, check=False)
    assert (played.stdout == b"42\n") == (not is_warned) == ("ORIGIN" in linking)


def test_a_library_is_read_as_the_loader_reads_it(tmp_path):
    target, path = machine.native_target(), tmp_path / "a.so"
    command = ["cc", "-shared", "-xc", os.devnull, "-o", path, "-Wl,--no-as-needed", "-lm"]
    subprocess.run(command, check=True)
    content = bytearray(path.read_bytes())
    content[40:48], content[60:64] = bytes(8), bytes(4)  # e_shoff, e_shnum and e_shstrndx
    path.write_bytes(content)
    assert "libm.so.6" in bundling.imports_of(path)
    assert bundling.shortcoming(path, target) is None
    content[18] = 243  # RISC-V
    path.write_bytes(content)
    assert bundling.shortcoming(path, target) == "is a library for another processor"
