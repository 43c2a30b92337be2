"""The dialog that tells a player of an error."""

import subprocess
import sys
from contextlib import contextmanager, suppress

import numpy as np

from window.desktops import PATIENCE, environment, eventually, x11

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


def ink_of(desktop, text):
    """Return how many bright pixels the dialog has, and dismiss it."""
    with showing(text, LC_ALL="C", **desktop.variables) as process:
        window = eventually(lambda: active_window(desktop, "Trouble"))
        place = desktop.xdotool("getwindowgeometry", "--shell", window).split()
        _, x, y, width, height, _ = (int(line.partition("=")[2]) for line in place)
        inside = x, y, x + width - 10, y + height // 2
        ink = eventually(lambda: (np.asarray(desktop.picture().crop(inside)) > 200).sum())
        assert process.poll() is None
        desktop.xdotool("key", "Return")
        assert process.wait(PATIENCE) == 0
    return ink


def test_it_shows_letters_beyond_ascii_in_any_locale_until_it_is_dismissed():
    with x11() as desktop:
        assert ink_of(desktop, "\nGröße, Größe, Größe") > 3 * ink_of(desktop, "\nGr")


def test_it_does_not_wait_without_a_display():
    with showing("Stack overflow", PATH="") as process:
        assert process.wait(PATIENCE) == 0
