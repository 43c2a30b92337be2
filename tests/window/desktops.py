"""Private desktops with a real keyboard and mouse, which xdotool works.

Weston runs in a window of an X server, and passes its input on to Wayland and XWayland programs.
"""

import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from PIL import ImageGrab

import systems
from tools import wine

WIDTH, HEIGHT = 1280, 600
PATIENCE = 30  # seconds
MAGENTA = 255, 0, 255
"""What the programs under test fill their windows with."""
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
WESTON_SETTINGS = """
[core]
idle-time=0
[shell]
panel-position=none
background-color=0xff000000
startup-animation=none
close-animation=none
[input-method]
path=
[keyboard]
keymap_layout={layout}
"""


def require(*tools):
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        pytest.skip(f"needs {' and '.join(missing)}")


def eventually(probe):
    """Return the first true result."""
    deadline = time.monotonic() + PATIENCE
    while not (result := probe()):
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.02)
    return result


def environment(**variables):
    others = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XMODIFIERS"}
    return {name: value for name, value in os.environ.items() if name not in others} | variables


@contextmanager
def server(command, **options):
    with subprocess.Popen(command, **(QUIET | options)) as process:
        try:
            yield process
        finally:
            process.terminate()


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self):
        return self.x + self.width // 2, self.y + self.height // 2


class Desktop:
    def __init__(self, display):
        self.display = display
        self.variables = {"DISPLAY": display}
        """What leads a program to this desktop."""
        self.compositor = None

    def run(self, *command, **options):
        variables = environment(DISPLAY=self.display)
        words = list(map(str, command))
        return subprocess.check_output(words, env=variables, text=True, timeout=PATIENCE, **options)

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments).strip()

    def pointer(self):
        return tuple(map(int, re.findall(r"\d+", self.xdotool("getmouselocation"))[:2]))

    def point_at(self, x, y):
        # Weston's pointer strays from the real one while it is captured. They meet in the corner.
        corners = ("mousemove", WIDTH - 1, HEIGHT - 1, "mousemove", 0, 0)
        self.xdotool(*(corners if self.compositor else ()), "mousemove", x, y)

    def focus(self, box):
        self.point_at(box.x + 50, box.y + 60)
        self.xdotool("click", 1)

    def picture(self):
        return ImageGrab.grab(xdisplay=self.display)

    def box(self):
        """Return the part of the desktop that a program fills, if there is one."""
        matches = (np.asarray(self.picture()) == MAGENTA).all(axis=2)
        columns, rows = (np.flatnonzero(matches.any(axis=axis)).tolist() for axis in (0, 1))
        if not rows:
            return None
        return Box(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)

    def await_size(self, width, height):
        def box():
            found = self.box()
            return found if found and found[2:] == (width, height) else None

        return eventually(box)

    def await_emptiness(self):
        """The picture of a program that was killed stays for a moment."""
        eventually(lambda: not self.box())

    def command(self, executable):
        return [executable]

    @contextmanager
    def start(self, executable, *arguments, **variables):
        with subprocess.Popen(
            [*self.command(executable), *map(str, arguments)],
            cwd=executable.parent,
            env=environment(BLITZLLVM_HEADLESS="0", **self.variables, **variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()


class WindowsDesktop(Desktop):
    def __init__(self, started):
        super().__init__(started.display)
        self.wine = started

    def command(self, executable):
        return self.wine.command(executable.with_suffix(".exe"))


@contextmanager
def bare_x11():
    require("Xvfb", "xdotool")
    if systems.on_windows():
        with wine.started(f"{WIDTH}x{HEIGHT}") as started:
            yield WindowsDesktop(started)
        return
    screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen]
    with server(command, stdout=subprocess.PIPE) as process:
        yield Desktop(f":{int(process.stdout.readline())}")


@contextmanager
def x11(layout="us"):
    require("openbox", "setxkbmap")
    with bare_x11() as desktop, tempfile.TemporaryDirectory() as home:
        desktop.xdotool("key", "Shift_L")  # its first key would reset the layout
        desktop.run("setxkbmap", layout)
        command = ["openbox", "--sm-disable", "--startup", f"touch {home}/ready"]
        with server(command, env=environment(DISPLAY=desktop.display, HOME=home)):
            eventually(Path(home, "ready").exists)
            yield desktop


@contextmanager
def wayland(layout="us", scale=1, monitors=1, through_x11=False):
    require("weston", *(["Xwayland"] if through_x11 else []))
    with ExitStack() as stack:
        desktop = stack.enter_context(bare_x11())
        desktop.xdotool("key", "Shift_L")
        if layout != "us":
            require("setxkbmap")
            desktop.run("setxkbmap", layout)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "weston.ini").write_text(WESTON_SETTINGS.format(layout=layout))
        command = [
            *("weston", "--backend=x11-backend.so", "--use-pixman", "--socket=wayland"),
            *(f"--width={WIDTH // monitors // scale}", f"--height={HEIGHT // scale}"),
            *(f"--scale={scale}", f"--output-count={monitors}"),
            *(f"--config={folder}/weston.ini", f"--log={folder}/log"),
            *(["--xwayland"] if through_x11 else []),
        ]
        variables = environment(DISPLAY=desktop.display, XDG_RUNTIME_DIR=str(folder))
        desktop.compositor = stack.enter_context(server(command, env=variables))
        eventually((folder / "wayland").exists)
        desktop.variables = {"XDG_RUNTIME_DIR": str(folder), "WAYLAND_DISPLAY": "wayland"}
        if through_x11:
            listening = re.compile(r"listening on display (:\d+)")
            found = eventually(lambda: listening.search((folder / "log").read_text()))
            desktop.variables["DISPLAY"] = found[1]
        search = "search", "--sync", "--onlyvisible", "--class", "Weston"
        eventually(lambda: len(desktop.xdotool(*search).split()) == monitors)
        for index, window in enumerate(sorted(desktop.xdotool(*search).split(), key=int)):
            desktop.xdotool("windowmove", window, index * WIDTH // monitors, 0)
            desktop.xdotool("windowfocus", "--sync", window)
        yield desktop


def xwayland(**options):
    return wayland(through_x11=True, **options)


DESKTOPS = {"x11": x11, "xwayland": xwayland, "wayland": wayland}


def answer(process):
    """Return the next line that a program prints."""
    patience = threading.Timer(PATIENCE, process.kill)
    patience.start()
    line = process.stdout.readline()
    patience.cancel()
    assert line, process.stderr.read()
    return line.strip()
