"""What a window does only on Windows. tests/window has the rest."""

import subprocess

import pytest

from harness import Blitz, patched_host
from window.desktops import PATIENCE, answer, eventually, x11

PROGRAM = """
    Graphics3D 200, 150, 0, 2
    CameraClsColor CreateCamera(), 255, 0, 255
    Repeat
        If KeyHit(57) Then Print MouseX() + " " + MouseY()
        RenderWorld : Flip : Delay 1
    Forever
"""


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    return Blitz(tmp_path_factory.mktemp("program")).build(PROGRAM)


@pytest.fixture(scope="module")
def desktop():
    with x11() as started:
        yield started


def test_it_is_minimised_comes_back_and_is_closed(desktop, executable):
    with desktop.start(executable) as process:
        desktop.focus(desktop.await_size(200, 150))
        window = desktop.xdotool("getactivewindow")
        desktop.xdotool("windowminimize", "--sync", window)
        desktop.await_emptiness()
        desktop.xdotool("sleep", 1)
        desktop.xdotool("windowactivate", "--sync", window)
        desktop.await_size(200, 150)
        desktop.xdotool("key", "alt+F4")
        assert process.communicate(timeout=PATIENCE) == ("", "")
        assert process.returncode == 0


def test_an_error_is_shown_even_if_the_host_does_not_start(desktop, executable):
    desktop.await_emptiness()
    with (
        patched_host("raise OSError('broken')", executable.parent),
        desktop.start(executable) as process,
    ):
        assert "did not start: broken" in process.stderr.readline()
        eventually(lambda: desktop.picture().getbbox())
        assert process.poll() is None
        eventually(lambda: desktop.xdotool("key", "Return") or process.poll())
        assert (process.returncode, process.stderr.read()) == (1, "")


def test_a_window_follows_the_scale_of_its_monitor(executable):
    setting = (
        "add",
        r"HKCU\Control Panel\Desktop",
        "/v",
        "LogPixels",
        "/t",
        "REG_DWORD",
        "/d",
        "192",
    )
    with x11() as desktop:
        subprocess.run(desktop.wine.command("reg", *setting, "/f"), check=True)
        with desktop.start(executable) as process:
            desktop.focus(desktop.await_size(400, 300))
            desktop.xdotool("key", "space")
            assert answer(process) == "25 30"
