"""What we assume of PySDL2, and what a bundle takes of it."""

import shutil
import subprocess
import sys

import pytest

from blitzc.bundle import layout
from blitzc.cli import main
from window.desktops import DESKTOPS, answer


def test_loading_runs_no_program_and_leaves_no_trace():
    probe = """if True:
        import ctypes.util, os, sys
        sys.addaudithook(lambda event, details: event == "subprocess.Popen" and print(details))
        before = dict(os.environ), ctypes.util.find_library
        from blitzrt.window.library import sdl
        assert (dict(os.environ), ctypes.util.find_library) == before
        assert "/sdl2dll/" in sdl.get_dll_file()
    """
    process = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    assert (process.returncode, process.stdout, process.stderr) == (0, "", "")


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    source = "Graphics 200, 150, 0, 2 : ClsColor 255, 0, 255 : Cls : Flip : Print WaitKey()"
    (folder / "game.bb").write_text(source)
    assert main([str(folder / "game.bb"), "--bundle", "-o", str(folder / "out")]) == 0
    yield folder / "out"
    shutil.rmtree(folder)


def test_a_bundle_holds_sdl_without_its_add_ons(bundle):
    libraries = bundle / layout.PACKAGES / "sdl2dll" / "dll"
    assert [path.name for path in libraries.iterdir()] == ["libSDL2-2.0.so"]
    assert [path.parent for path in bundle.rglob("libSDL*")] == [libraries]
    assert "pysdl2_dll" in (bundle / layout.RUNTIME / "NOTICES.txt").read_text()


@pytest.mark.parametrize("system", ["x11", "wayland"])
def test_a_bundle_opens_a_window(bundle, system):
    with DESKTOPS[system]() as desktop, desktop.start(bundle / "game", PATH="/none") as process:
        desktop.focus(desktop.await_size(200, 150))
        desktop.xdotool("key", "a")
        assert answer(process) == "97"
        assert process.wait(30) == 0
