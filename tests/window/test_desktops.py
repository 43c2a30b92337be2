"""Layouts, scales and monitors, and desktops that go away."""

import subprocess
import sys
from contextlib import closing

import pytest
from Xlib import Xatom
from Xlib.display import Display
from Xlib.ext import randr

import systems
from harness import Blitz
from window.desktops import (
    DESKTOPS,
    HEIGHT,
    WIDTH,
    answer,
    environment,
    eventually,
    wayland,
    x11,
    xwayland,
)

# F1 fills the screen, F2 returns to a window, and F3 prints where the pointer is.
PROGRAM = """
    Graphics 200, 150, 0, 2
    Repeat
        If KeyHit(59) Then Graphics 200, 150, 0, 1
        If KeyHit(60) Then Graphics 200, 150, 0, 2
        If KeyHit(61) Then Print MouseX() + " " + MouseY()
        key = GetKey()
        If key Then Print key
        ClsColor 255, 0, 255 : Cls : Flip : Delay 1
    Forever
"""


@pytest.fixture(scope="module")
def executable(tmp_path_factory):
    return Blitz(tmp_path_factory.mktemp("program")).build(PROGRAM)


def test_from_a_window_to_the_full_screen_and_back(desktop, executable):
    with desktop.start(executable):
        desktop.focus(desktop.await_size(200, 150))
        desktop.xdotool("key", "F1")
        assert desktop.await_size(HEIGHT * 4 // 3, HEIGHT).middle[0] == WIDTH // 2
        desktop.xdotool("key", "F2")
        desktop.await_size(200, 150)


def test_a_full_screen_keeps_the_mode_of_the_desktop(executable):
    with x11() as desktop, closing(Display(desktop.display)) as connection:
        root = connection.screen().root
        resources = root.xrandr_get_screen_resources()
        (output,), (crtc,), stamp = resources.outputs, resources.crtcs, resources.config_timestamp

        def add_mode(width, height, hertz):
            name, clock = f"{width}x{height}@{hertz}", width * height * hertz
            timings = clock, width, width, width, 0, height, height, height
            mode = root.xrandr_create_mode((0, width, height, *timings, len(name), 0), name).mode
            connection.xrandr_add_output_mode(output, mode)
            return mode

        usual = add_mode(WIDTH, HEIGHT, 60)
        add_mode(WIDTH, HEIGHT, 144)
        add_mode(200, 150, 60)
        connection.xrandr_set_crtc_config(crtc, stamp, 0, 0, usual, randr.Rotate_0, [output])
        with desktop.start(executable):
            desktop.focus(desktop.await_size(200, 150))
            desktop.xdotool("key", "F1")
            desktop.await_size(HEIGHT * 4 // 3, HEIGHT)
            assert connection.xrandr_get_crtc_info(crtc, stamp).mode == usual


def test_the_locale_and_the_signals_are_left_alone(desktop):
    probe = """if True:
        import locale, re
        from blitzrt.window.platform import window_system
        def state():
            status = open("/proc/self/status").read()
            handlers = int(re.search(r"SigCgt:(.*)", status)[1], 16) % 2**31
            return locale.setlocale(locale.LC_ALL), handlers
        locale.setlocale(locale.LC_ALL, "C")
        before = state()
        assert window_system()
        assert state() == before
    """
    variables = environment(LC_ALL="C.UTF-8", **desktop.variables)
    subprocess.run([sys.executable, "-c", probe], env=variables, check=True, timeout=60)


@pytest.mark.parametrize("system", DESKTOPS)
def test_a_german_keyboard(system, executable):
    # X11's numbers for the keys that bear Z, Ö, Q, the acute accent and E.
    z, o_umlaut, q, acute, e, control, alt_gr = 29, 47, 24, 21, 26, 37, 108
    strokes = [z, f"{control}+{z}", o_umlaut, f"{alt_gr}+{q}", f"{alt_gr}+{e}", acute, e]
    pace = 500 if systems.on_windows() else 12  # Wine reads AltGr as it is by then
    with (
        DESKTOPS[system](layout="de") as desktop,
        desktop.start(executable, LC_ALL="C.UTF-8") as process,
    ):
        desktop.focus(desktop.await_size(200, 150))
        desktop.xdotool("key", "--delay", pace, *strokes)
        typed = bytes(int(answer(process)) for _ in range(6))
    assert typed.decode("cp1252") == "z\x1aö@€é"


def assert_is_doubled(desktop, executable):
    with desktop.start(executable) as process:
        box = desktop.await_size(400, 300)
        desktop.focus(box)
        desktop.xdotool("key", "F3")
        assert answer(process) == "25 30"


def test_the_scale_of_an_x11_desktop(executable):
    with x11() as desktop:
        with closing(Display(desktop.display)) as connection:
            root = connection.screen().root
            root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi:\t192\n")
            connection.sync()
        assert_is_doubled(desktop, executable)


def test_the_scale_of_a_wayland_desktop(executable):
    with wayland(scale=2) as desktop:
        assert_is_doubled(desktop, executable)


@pytest.mark.parametrize("system", [wayland, xwayland])
def test_the_monitor_that_the_window_was_dragged_to_is_filled(system, executable):
    with system(monitors=2) as desktop:
        desktop.point_at(10, 10)
        with desktop.start(executable):
            box = desktop.await_size(200, 150)
            assert box.x < WIDTH // 2
            desktop.focus(box)
            drag = "mousedown", 1, "mousemove", WIDTH * 3 // 4, HEIGHT // 2, "mouseup", 1
            desktop.xdotool("keydown", "Super_L", *drag, "keyup", "Super_L")
            eventually(lambda: desktop.await_size(200, 150).x > WIDTH // 2)
            desktop.xdotool("key", "F1")
            assert desktop.await_size(WIDTH // 2, WIDTH * 3 // 8).x == WIDTH // 2
            desktop.xdotool("key", "F2")
            assert desktop.await_size(200, 150).x > WIDTH // 2


@pytest.mark.parametrize("system", [wayland, xwayland])
def test_a_compositor_that_dies_ends_the_program(system, executable):
    with system() as desktop, desktop.start(executable, RUST_BACKTRACE="0") as process:
        desktop.await_size(200, 150)
        desktop.compositor.terminate()
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 1, errors
    assert "Traceback" not in errors and "Memory" not in errors
