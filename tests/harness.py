"""Compiles Blitz source with the real compiler and runs the executable, headless."""

import os
import subprocess
import textwrap

import numpy as np
from PIL import Image

import systems


class Blitz:
    def __init__(self, folder):
        self.folder = folder

    def build(self, source, *, debug=False):
        """Return the executable. The source's first line is the first that is not blank."""
        path = self.folder / "program.bb"
        path.write_bytes(textwrap.dedent(source).lstrip("\n").encode("latin-1"))
        executable = self.folder / "program"
        assert systems.current.build(path, executable, *(["-d"] if debug else [])) == 0
        return executable

    def run(self, source, *, debug=False, stdin="", **settings):
        """Return the finished process. `frames=3` stands for BLITZLLVM_FRAMES=3."""
        variables = {f"BLITZLLVM_{name.upper()}": str(value) for name, value in settings.items()}
        return subprocess.run(
            [self.build(source, debug=debug)],
            cwd=self.folder,
            env={**os.environ, "BLITZLLVM_HEADLESS": "1", **variables},
            input=stdin,
            capture_output=True,
            encoding="latin-1",
            timeout=120,
            check=False,
        )

    def lines(self, source, **options):
        """Return what a program prints, which must end without an error."""
        process = self.run(source, **options)
        assert process.returncode == 0, process.stderr
        return process.stdout.splitlines()

    def error(self, source, **options):
        """Return the stderr of a program that must stop with a runtime error."""
        process = self.run(source, **options)
        assert process.returncode == 1, process.stdout + process.stderr
        return process.stderr

    def picture(self, source, **options):
        """Return the screen as a program leaves it: RGB ints, indexed [y, x]."""
        screenshot = self.folder / "screenshot.png"
        self.lines(source, screenshot=screenshot, **options)
        return read_picture(screenshot)


def patched_host(code, folder):
    """Make programs run this Python as their host starts."""
    return systems.current.patched_host(code, folder)


def read_picture(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)
