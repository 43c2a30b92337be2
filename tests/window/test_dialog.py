"""The dialog that tells a player of an error."""

import subprocess
import sys
from contextlib import contextmanager, suppress
from textwrap import dedent

import numpy as np

from window.desktops import PATIENCE, answer, environment, eventually, x11

SHOW = "import blitzrt.window.dialog as d; d.show_error('Trouble', {text!a})"


@contextmanager
def showing(text, **variables):
    command = [sys.executable, "-c", SHOW.format(text=text)]
    with subprocess.Popen(command, env=environment(**variables)) as process:
        try:
            yield process
        finally:
            process.kill()


def active_window(desktop, title):
    # xdotool's search misses a title in UTF-8.
    with suppress(subprocess.CalledProcessError):
        window = desktop.xdotool("getactivewindow")
        return desktop.xdotool("getwindowname", window) == title and window


def geometry(desktop, window):
    place = desktop.xdotool("getwindowgeometry", "--shell", window).split()
    return [int(line.partition("=")[2]) for line in place[1:5]]


def ink_of(desktop, text):
    """Return how many bright pixels the dialog has, and dismiss it."""
    with showing(text, LC_ALL="C", **desktop.variables) as process:
        window = eventually(lambda: active_window(desktop, "Trouble"))
        x, y, width, height = geometry(desktop, window)
        inside = x, y, x + width - 10, y + height // 2
        ink = eventually(lambda: (np.asarray(desktop.picture().crop(inside)) > 150).sum())
        assert process.poll() is None
        desktop.xdotool("key", "Return")
        assert process.wait(PATIENCE) == 0
    return ink


def test_it_shows_letters_beyond_ascii_in_any_locale_until_it_is_dismissed():
    with x11() as desktop:
        assert ink_of(desktop, "\nGröße, Größe, Größe") > 3 * ink_of(desktop, "\nGr")


def test_it_shows_other_scripts():
    """A font that lacked them would draw the same box for each."""
    with x11() as desktop:
        assert ink_of(desktop, "\n" + "龍" * 40) > 2 * ink_of(desktop, "\n" + "一" * 40)


def test_a_game_goes_on_after_a_message_in_another_script(blitz):
    source = """
        AppTitle "Game" : MessageBox "Before", "Привет"
        Graphics 200, 150, 0, 2 : ClsColor 255, 0, 255
        Repeat : Cls : Flip : Until KeyHit(57)
        MessageBox "During", "Привет"
        While Not KeyHit(30) : Cls : Flip : Wend
        Print KeyDown(57) + " " + KeyHit(1) + " " + GetWindowDisplay()
    """
    program = blitz.build(dedent(source).encode("utf-8-sig").decode("latin-1"))
    with x11() as desktop, desktop.start(program) as process:
        window = eventually(lambda: active_window(desktop, "Before"))
        _, _, width, height = geometry(desktop, window)
        desktop.xdotool("mousemove", "--window", window, width // 2, height - 28, "click", 1)
        desktop.focus(desktop.await_size(200, 150))
        desktop.xdotool("key", "space")
        eventually(lambda: active_window(desktop, "During"))
        desktop.xdotool("key", "Escape")
        eventually(lambda: active_window(desktop, "Game"))
        desktop.xdotool("key", "a")
        assert answer(process) == "0 0 1"


def test_it_does_not_wait_without_a_display():
    with showing("Stack overflow", PATH="") as process:
        assert process.wait(PATIENCE) == 0
